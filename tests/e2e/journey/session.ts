/** One session of the real host in a journey, with a scripted model or a real one. */

import { join } from "node:path";
import { readUserFile } from "../../../lib/base/files/user_file.ts";
import { shellWord } from "../../../lib/host/wiring.ts";
import { type ModelRequest, runWithModel, type Turn } from "../../support/host/mod.ts";
import type { Finished } from "../../support/process.ts";
import type { Stage } from "./stage.ts";

export interface Session {
  /** The model's last words. Undefined if the session failed. */
  answer?: string;
  /** The skills that a Skill call loaded. */
  skills: string[];
  /** All that hooks said to the model. */
  hookText: string[];
  /** What reached the model. Only a scripted one can tell. */
  requests?: ModelRequest[];
}

const FLAGS = [
  "--print",
  "--output-format=stream-json",
  "--verbose",
  "--include-hook-events",
  "--max-turns=4",
  "--allowedTools=Skill,Bash(cksum *)",
];

export const LIVE_DOLLARS = 0.25;

/** What signs a session in with no directory of the person's. */
const SIGN_IN = /^(?:ANTHROPIC_|CLAUDE_CODE_(?:OAUTH_TOKEN|USE_|DISABLE_NONESSENTIAL)|AWS_)/;

export async function runSession(stage: Stage, prompt: string, script: Turn[]): Promise<Session> {
  const run: Finished & Pick<Session, "requests"> = stage.options.model === "live"
    ? await live(stage, prompt)
    : await scripted(stage, prompt, script);
  const records = run.stdout.split("\n").filter((line) => line.startsWith("{"))
    .map((line) => JSON.parse(line));
  const result = records.findLast(({ type }) => type === "result");
  stage.note(`claude -p ${shellWord(prompt)}`, run, result?.result ?? run.stderr);
  return {
    answer: result?.is_error === false ? result.result : undefined,
    skills: records.flatMap((record) => record.tool_use_result?.commandName ?? []),
    hookText: records.filter(({ subtype }) => subtype === "hook_response")
      .map(({ stdout }) => stdout).filter((said) => /additionalContext|"block"|"deny"/.test(said)),
    requests: run.requests,
  };
}

async function scripted({ box, claude, options }: Stage, prompt: string, script: Turn[]) {
  // The model listens on a socket in the root, and a socket's path must be short.
  await using cleanUp = new AsyncDisposableStack();
  const root = cleanUp.adopt(
    Deno.makeTempDirSync(),
    (path) => Deno.remove(path, { recursive: true }),
  );
  const signal = AbortSignal.timeout(options.timeoutSeconds * 1000);
  return await runWithModel({ ...box, root }, script, [claude!, ...FLAGS], {
    stdin: prompt,
    signal,
  });
}

function live({ box, claude, options, ambientLogin }: Stage, prompt: string): Promise<Finished> {
  const own = Deno.env.toObject();
  const model = [`--model=${options.modelName ?? "haiku"}`, `--max-budget-usd=${LIVE_DOLLARS}`];
  const settings = join(box.root, "borrowed-settings.json");
  const borrowed = ["--setting-sources=project", "--strict-mcp-config", `--settings=${settings}`];
  if (ambientLogin) {
    // The wired lines look for their script in the person's own directory, which is not under test.
    const wired = readUserFile(join(box.host, "settings.json")) ?? "{}";
    const here = JSON.stringify(shellWord(box.host)).slice(1, -1);
    Deno.writeTextFileSync(
      settings,
      wired.replaceAll(/\\"\$CLAUDE_CONFIG_DIR\\" ~\/\.claude/g, () => here),
    );
  }
  const env = ambientLogin
    ? own
    : Object.fromEntries(Object.entries(own).filter(([name]) => SIGN_IN.test(name)));
  return box.run(claude!, [...FLAGS, ...model, ...ambientLogin ? borrowed : []], {
    // The person's PATH may be what finds the runtime that starts their `claude`.
    env: { ...env, PATH: `${box.env.PATH}:${own.PATH}`, COMPOUND_DISABLE: undefined },
    stdin: prompt,
    signal: AbortSignal.timeout(options.timeoutSeconds * 1000),
  });
}
