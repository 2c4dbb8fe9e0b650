/**
 * Token usage in the index. A history has twice as many messages as calls, and they are only ever
 * read in bulk, so each row holds a run of them as JSON. Copies are merged when they are read.
 */

import type { Origin, UsageEvent } from "../event.ts";

/** One message: id, time, model, then input, output, cache read, cache write and its hour part. */
export type PackedMessage = [string, number, string, number, number, number, number, number];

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
  ];
  const last = run.messages.at(-1);
  if (last?.[0] === id) mergeMessage(last, message);
  else run.messages.push(message);
}

/** Raises each figure of a message to the largest that was reported for it. */
export function mergeMessage(message: PackedMessage, copy: PackedMessage): void {
  for (let index = FIRST_FIGURE; index < copy.length; index++) {
    if (copy[index]! > message[index]!) message[index] = copy[index]!;
  }
}
