/**
 * Token usage in the index. A history has twice as many messages as calls, and they are only ever
 * read in bulk, so each row holds a run of them as JSON. Copies are merged when they are read.
 */

import type { Origin, Spur, UsageEvent } from "../event.ts";

/** One message, with the fields of its `UsageEvent`. */
export type PackedMessage = [
  id: string,
  at: number,
  model: string,
  input: number,
  output: number,
  cacheRead: number,
  cacheWrite: number,
  cacheWriteHour: number,
  resultBytes: number,
  spur: Spur,
];

/** Messages that one agent got one after another in one directory. */
export interface UsageRun extends Origin {
  /** The time of the latest message. */
  until: number;
  messages: PackedMessage[];
}

const FIRST_FIGURE = 3;

/** Adds a message to the last run, or starts another. */
export function addUsage(runs: UsageRun[], event: UsageEvent): void {
  const { session, agent, cwd, at, id, model } = event;
  let run = runs.at(-1);
  if (run?.session !== session || run.agent !== agent || run.cwd !== cwd) {
    runs.push(run = { session, agent, cwd, at, until: at, messages: [] });
  }
  run.until = Math.max(run.until, at);
  const { input, output, cacheRead, cacheWrite, cacheWriteHour } = event;
  const message: PackedMessage = [
    id,
    at,
    model,
    input,
    output,
    cacheRead,
    cacheWrite,
    cacheWriteHour,
    event.resultBytes,
    event.spur,
  ];
  const last = run.messages.at(-1);
  if (last?.[0] === id) mergeMessage(last, message);
  else run.messages.push(message);
}

/** Raises each figure of a message to the largest that was reported for it. Any spur beats "". */
export function mergeMessage(message: PackedMessage, copy: PackedMessage): void {
  for (let index = FIRST_FIGURE; index < copy.length; index++) {
    if (copy[index]! > message[index]!) message[index] = copy[index]!;
  }
}
