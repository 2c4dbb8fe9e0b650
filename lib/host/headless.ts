/** One question to a model through the host, with nothing of the person's setup around it. */

import { join } from "node:path";
import { runChild } from "../base/child.ts";
import { UserError } from "../base/errors.ts";
import { scratchFolder } from "../base/files/scratch.ts";
import { readSession } from "./event_stream.ts";
import { HEADLESS } from "./isolated.ts";
import { findProgram } from "./program.ts";
import { currentSignIn } from "./sign_in.ts";

export interface Prompt {
  /** Takes the place of the host's own system prompt. */
  instructions: string;
  material: string;
}

export interface Bounds {
  model: string;
  /** The host looks at this between requests, so it cannot stop the first. */
  dollars: number;
  answerTokens: number;
  timeoutMs: number;
}

export interface Reply {
  /** What the model wrote, even if the run failed afterwards. */
  text: string;
  /** The host's estimate of the cost. */
  dollars: number | null;
  /** Why the run failed, if it did. */
  problem?: string;
}

const ONE_ANSWER = ["--tools=", "--safe-mode", "--disable-slash-commands", "--max-turns=1"];

/** Asks once, in an empty folder. Throws if the host is missing, interrupted or too slow. */
export async function askModel(prompt: Prompt, bounds: Bounds): Promise<Reply> {
  using scratch = scratchFolder();
  const [cwd, settingsFile] = [join(scratch.path, "empty"), join(scratch.path, "settings.json")];
  const signIn = currentSignIn();
  Deno.mkdirSync(cwd);
  Deno.writeTextFileSync(settingsFile, JSON.stringify(signIn.settings));
  const program = findProgram("claude");
  if (!program) throw new UserError("`claude` is not on PATH", "Add Claude Code's folder to PATH");
  const flags = [
    ...HEADLESS,
    ...ONE_ANSWER,
    `--settings=${settingsFile}`,
    `--model=${bounds.model}`,
    `--max-budget-usd=${bounds.dollars}`,
    `--system-prompt=${prompt.instructions}`,
  ];
  const env = {
    ...signIn.env,
    COMPOUND_DISABLE: "1",
    CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(bounds.answerTokens),
    // Even with no tools, the host would send along any file that the material names as `@path`.
    CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
  };
  const options = { cwd, env, input: prompt.material, timeoutMs: bounds.timeoutMs };
  const ended = await runChild("Claude Code", [program, ...flags], options);
  const { words, dollars, problem } = readSession(ended);
  return { text: words.join("\n"), dollars, ...problem && { problem } };
}
