/**
 * What happens in a session. Weights are occurrences per MB, and sizes a median and a mean, both
 * fitted to 38 MB of published transcripts.
 */

import type { Transcript } from "../../support/transcripts.ts";
import { everydayCommand, failure } from "./commands.ts";
import { addPrompt } from "./prompts.ts";
import type { Random } from "./random.ts";
import { code, file, log, name, prose } from "./text.ts";

type Step = (told: Transcript, r: Random) => void;

function edit(told: Transcript, r: Random): void {
  const change = (): string => code(r, r.size(330, 560));
  told.edit(file(r), { before: change(), after: change(), file: code(r, r.size(7000, 10_000)) });
}

function bash(told: Transcript, r: Random): void {
  told.bash(everydayCommand(r), log(r, Math.min(r.size(220, 950), 30_000)));
  progress(told, r, { type: "bash_progress", fullOutput: log(r, r.size(150, 750)) });
}

function fail(told: Transcript, r: Random): void {
  const { command, error, code, fix } = failure(r);
  told.fails(command, error, code);
  if (!fix) edit(told, r);
  if (fix || r.chance(0.5)) told.bash(fix ?? command, log(r, r.size(220, 950)));
}

function read(told: Transcript, r: Random): void {
  const [filePath, content] = [file(r), code(r, r.size(1900, 4400))];
  const lines = content.split("\n").map((line, index) => `${`${index + 1}`.padStart(6)}→${line}`);
  told.tool("Read", { file_path: filePath }, {
    content: lines.join("\n"),
    details: { type: "text", file: { filePath, content, numLines: lines.length, startLine: 1 } },
  });
}

function write(told: Transcript, r: Random): void {
  const [filePath, content] = [file(r), code(r, r.size(2700, 4500))];
  told.tool("Write", { file_path: filePath, content }, {
    content: `File created successfully at: ${filePath}`,
    details: { type: "create", filePath, content, structuredPatch: [] },
  });
}

function search(told: Transcript, r: Random): void {
  told.tool("Grep", { pattern: name(r), output_mode: "content" }, log(r, r.size(250, 1400)));
}

function plan(told: Transcript, r: Random): void {
  const todos = Array.from({ length: 5 }, () => ({ content: prose(r, 70), status: "pending" }));
  told.tool("TodoWrite", { todos }, {
    content: "The list has been updated.",
    details: { oldTodos: todos, newTodos: todos },
  });
}

function endTurn(told: Transcript, r: Random): void {
  // Most long sessions make a claim somewhere, and a replay must then parse all their lines.
  const claim = r.chance(0.2) ? `\nAll ${10 + r.below(900)} tests pass.` : "";
  told.say(prose(r, r.size(600, 900)) + claim);
  told.raw({ type: "file-history-snapshot", messageId: r.uuid(), snapshot: log(r, 600) });
  addPrompt(told, r, r.size(90, 900));
}

function pasteImage(told: Transcript, r: Random): void {
  const data = r.hex(1000).repeat(r.size(520, 590));
  const image = { type: "image", source: { type: "base64", media_type: "image/png", data } };
  told.record({ type: "user", message: { role: "user", content: [image] } });
}

/** A subagent's message, repeated in its parent's transcript. */
function echoSubagent(told: Transcript, r: Random): void {
  const content = [{ type: "tool_result", content: code(r, r.size(1700, 3300)) }];
  const message = { type: "user", message: { role: "user", content } };
  progress(told, r, { type: "agent_progress", message });
}

function progress(told: Transcript, r: Random, data: object): void {
  told.record({ type: "progress", data, toolUseID: r.uuid(), parentToolUseID: r.uuid() });
}

const STEPS: [weight: number, Step][] = [
  [20, bash],
  [5, fail],
  [18, read],
  [13, edit],
  [3, write],
  [9, search],
  [7, plan],
  [9, endTurn],
  [6, echoSubagent],
  [0.08, pasteImage],
];

/** The steps between one prompt and the next, on average. */
export const STEPS_PER_TURN = 10;

/** Adds steps to a transcript, with the talk and the bookkeeping that come between them. */
export function work(told: Transcript, r: Random, steps: number): Transcript {
  for (let step = 0; step < steps; step++) {
    if (r.chance(0.08)) told.think(prose(r, r.size(600, 1100)));
    if (r.chance(0.45)) told.say(prose(r, r.size(100, 200)));
    r.weighted(STEPS)(told, r);
    for (let hooks = r.pick([0, 1, 2, 2, 3]); hooks > 0; hooks--) {
      const hook = { hookEvent: "PostToolUse", hookName: "PostToolUse:Bash", command: "notify.sh" };
      progress(told, r, { type: "hook_progress", ...hook });
    }
  }
  return told;
}
