import assert from "node:assert/strict";
import type { Payload } from "./payloads.ts";
import type { Finished, RunOptions } from "./process.ts";
import type { Sandbox } from "./sandbox.ts";
import { commandLine, wiredHooks } from "./wired.ts";

/** With `stdin`, the payload only selects the hooks, and they get those bytes in its place. */
export type FireOptions = RunOptions;

/** What the host would take from a hook's output. */
export interface Answer {
  /** `deny`, `allow` or `ask` before a call; `block` elsewhere. */
  decision?: string;
  reason?: string;
  /** Text for the model. */
  context?: string;
  /** Text for the person. */
  systemMessage?: string;
}

/** The hooks of one event taken together: the highest exit code, and all of their output. */
export interface Fired extends Finished, Answer {
  processes: number;
}

interface HookOutput {
  decision?: string;
  reason?: string;
  systemMessage?: string;
  hookSpecificOutput?: {
    hookEventName?: string;
    permissionDecision?: string;
    permissionDecisionReason?: string;
    additionalContext?: string;
  };
}

/** Runs the hooks that a sandbox's settings wire for a payload, all at once as the host does. */
export async function fireHooks(
  box: Sandbox,
  payload: Payload,
  options: FireOptions = {},
): Promise<Fired> {
  const env = { ...hookEnvironment(payload), ...options.env };
  const stdin = options.stdin ?? JSON.stringify(payload);
  const runs = await Promise.all(
    wiredHooks(box.host, payload)
      .map((hook) => box.run(...commandLine(hook), { ...options, env, stdin })),
  );
  const answers = runs.map((run) => decodeAnswer(run.stdout, payload.hook_event_name));
  const all = (field: keyof Answer) =>
    answers.flatMap((answer) => answer[field] ?? []).join("\n") || undefined;
  return {
    processes: runs.length,
    code: Math.max(0, ...runs.map((run) => run.code)),
    stdout: runs.map((run) => run.stdout).join(""),
    stderr: runs.map((run) => run.stderr).join(""),
    decision: answers.find((answer) => answer.decision)?.decision,
    reason: all("reason"),
    context: all("context"),
    systemMessage: all("systemMessage"),
  };
}

/** The variables that the host adds for a hook. */
export function hookEnvironment(payload: Payload): Record<string, string> {
  return {
    CLAUDECODE: "1",
    CLAUDE_CODE_ENTRYPOINT: "cli",
    CLAUDE_CODE_SESSION_ATTENDED: "1",
    CLAUDE_CODE_SESSION_ID: payload.session_id,
    CLAUDE_PROJECT_DIR: payload.cwd,
  };
}

/** Reads a hook's output, and fails on output that the host would silently drop. */
export function decodeAnswer(stdout: string, event: string): Answer {
  if (stdout.trim() === "") return {};
  assert.match(stdout, /^\s*\{/, `A ${event} hook printed something other than JSON: ${stdout}`);
  const { hookSpecificOutput: specific, ...output }: HookOutput = JSON.parse(stdout);
  if (specific) assert.equal(specific.hookEventName, event, "The answer names another event");
  return {
    decision: specific?.permissionDecision ?? output.decision,
    reason: specific?.permissionDecisionReason ?? output.reason,
    context: specific?.additionalContext,
    systemMessage: output.systemMessage,
  };
}
