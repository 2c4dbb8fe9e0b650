/** One question to a model through the host, with nothing of the person's setup around it. */

import { type Ended, runChild } from "../child.ts";
import { UserError } from "../errors.ts";
import { unlessRefused } from "../files/entries.ts";
import { readSession, STREAM } from "./event_stream.ts";
import { findProgram } from "./program.ts";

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

const ISOLATION = [
  "--tools=",
  "--setting-sources=",
  "--safe-mode",
  "--strict-mcp-config",
  "--disable-slash-commands",
  "--no-session-persistence",
  "--max-turns=1",
];

/** Asks once, in an empty folder. Throws if the host is missing, interrupted or too slow. */
export async function askModel(prompt: Prompt, bounds: Bounds): Promise<Reply> {
  const command: [string, ...string[]] = [
    findHost(),
    "--print",
    ...STREAM,
    ...ISOLATION,
    `--model=${bounds.model}`,
    `--max-budget-usd=${bounds.dollars}`,
    `--system-prompt=${prompt.instructions}`,
  ];
  const env = {
    COMPOUND_DISABLE: "1",
    CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(bounds.answerTokens),
    // Even with no tools, the host would send along any file that the material names as `@path`.
    CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
  };
  const cwd = Deno.makeTempDirSync({ prefix: "compound-" });
  try {
    const options = { cwd, env, input: prompt.material, timeoutMs: bounds.timeoutMs };
    return replyOf(await runChild("Claude Code", command, options));
  } finally {
    unlessRefused(() => Deno.removeSync(cwd, { recursive: true }));
  }
}

function findHost(): string {
  const found = findProgram("claude");
  if (found) return found;
  throw new UserError("`claude` is not on PATH", "Add Claude Code's folder to PATH");
}

function replyOf(ended: Ended): Reply {
  const { words, dollars, problem } = readSession(ended);
  return { text: words.join("\n"), dollars, ...problem && { problem } };
}
