/** What `codex exec --json` prints: one event on each line. */

import { type Ended, outputTail } from "../../../../base/child.ts";
import { asCount, asObject, asText, parseObject } from "../../../../base/json.ts";
import type { Answer } from "../host.ts";

/** How the sandbox's own program says that it could not start a command. */
const NO_SANDBOX = /^(?:bwrap|sandbox-exec): .*/;

/** Codex names neither the model nor the cost, and counts a whole session as one turn. */
export function answerOf(ran: Ended): Answer {
  const events = ran.stdout.split("\n").map((line) => parseObject(line) ?? {});
  const last = (wanted: string) => events.findLast(({ type }) => type === wanted);
  const items = events.filter(({ type }) => type === "item.completed")
    .map(({ item }) => asObject(item));
  const completed = last("turn.completed");
  const usage = asObject(completed?.usage);
  const error = asText(asObject(last("turn.failed")?.error ?? last("error")).message);
  const [unconfined] = items.flatMap(({ aggregated_output: output }) =>
    NO_SANDBOX.exec(asText(output) ?? "") ?? []
  );
  const failure = error
    ? `Codex failed: ${error}`
    : `Codex exited with ${ran.code}${outputTail({ ...ran, stdout: "" })}`;
  return {
    stdout: asText(items.findLast(({ type }) => type === "agent_message")?.text) ?? "",
    stderr: ran.stderr,
    exit_code: ran.code,
    skills: null,
    commands: items.flatMap(({ command }) => asText(command) ?? []),
    model: null,
    turns: null,
    tokens: completed
      ? { input: asCount(usage.input_tokens), output: asCount(usage.output_tokens) }
      : null,
    cost_usd: null,
    problem: !completed || ran.code !== 0
      ? failure
      : unconfined && `Codex's sandbox failed: ${unconfined}`,
  };
}
