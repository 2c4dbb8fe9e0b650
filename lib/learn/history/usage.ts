/**
 * Token usage in the index. A history has twice as many messages as calls, and they are only ever
 * read in bulk, so each row holds a run of them as an array of doubles, which needs no parsing.
 * Copies are merged when they are read.
 */

import type { Billing, Origin, RequestCause, UsageEvent } from "../../base/event.ts";
import { maskSecrets } from "../../base/secrets.ts";

/** Where each of a message's numbers stands among them. All from `input` on are its figures. */
export const FIELD = {
  id: 0,
  at: 1,
  input: 2,
  output: 3,
  cacheRead: 4,
  cacheWrite: 5,
  cacheWriteHour: 6,
  resultBytes: 7,
  /** The cause of the request and its billing, as `packMarks` joins them. */
  marks: 8,
} as const;
export const FIELDS = 9;

/** A cause is stored as its place in this list. */
const CAUSES: readonly RequestCause[] = ["", "turn", "woken", "failure"];
/** The marks: two bits for the cause, one for each flag, and the count of web searches above. */
const MARK = { fast: 4, usOnly: 8, advice: 16, webSearch: 32 } as const;
const FLAGS = MARK.fast | MARK.usOnly | MARK.advice;

/** The message that was first sent a whole file, the file's path, and its size in that message. */
export type StoredRead = [message: number, path: string, bytes: number];

/** Messages that one agent got one after another, from one model, in one directory. */
export interface UsageRun extends Origin {
  /** The time of the latest message. */
  until: number;
  model: string;
  /** `FIELDS` numbers for each message. */
  messages: number[];
  reads: StoredRead[];
}

/** Adds a message to the last run, or starts another. */
export function addUsage(runs: UsageRun[], event: UsageEvent): void {
  const { session, agent, cwd, at, model } = event;
  let run = runs.at(-1);
  if (run?.session !== session || run.agent !== agent || run.cwd !== cwd || run.model !== model) {
    runs.push(run = { session, agent, cwd, at, until: at, model, messages: [], reads: [] });
  }
  run.until = Math.max(run.until, at);
  const { messages } = run;
  const { input, output, cacheRead, cacheWrite, cacheWriteHour, resultBytes } = event;
  const id = numberFor(event.id);
  const marks = packMarks(event);
  for (const { path, bytes } of event.wholeReads ?? []) {
    run.reads.push([id, maskSecrets(path), bytes]);
  }
  const added = messages.length;
  messages.push(id, at, input, output, cacheRead, cacheWrite, cacheWriteHour, resultBytes, marks);
  if (added === 0 || messages[added - FIELDS] !== id) return;
  mergeMessage(messages, added - FIELDS, added);
  messages.length = added;
}

/** Raises each figure of the message that starts at `kept` to that of its copy, if that is larger. */
export function mergeMessage(
  messages: number[] | Float64Array,
  kept: number,
  copy: number,
  copies = messages,
): void {
  for (let field: number = FIELD.input; field < FIELD.marks; field++) {
    messages[kept + field] = Math.max(messages[kept + field]!, copies[copy + field]!);
  }
  const [a, b] = [messages[kept + FIELD.marks]!, copies[copy + FIELD.marks]!];
  const searches = Math.max(a - a % MARK.webSearch, b - b % MARK.webSearch);
  messages[kept + FIELD.marks] = searches + ((a | b) & FLAGS) + Math.max(a & 3, b & 3);
}

function packMarks({ spur, billing }: UsageEvent): number {
  const cause = CAUSES.indexOf(spur);
  if (!billing) return cause;
  const { fast, usOnly, advice, webSearches } = billing;
  return cause + +fast * MARK.fast + +usOnly * MARK.usOnly + +advice * MARK.advice +
    webSearches * MARK.webSearch;
}

export function causeIn(marks: number): RequestCause {
  return CAUSES[marks & 3]!;
}

export function billingIn(marks: number): Billing | undefined {
  return marks < MARK.fast ? undefined : {
    fast: !!(marks & MARK.fast),
    usOnly: !!(marks & MARK.usOnly),
    advice: !!(marks & MARK.advice),
    webSearches: Math.floor(marks / MARK.webSearch),
  };
}

/** The messages of a run as the store holds them. */
export function packMessages({ messages }: UsageRun): Uint8Array {
  return new Uint8Array(new Float64Array(messages).buffer);
}

/**
 * A message's id as 53 bits, all that a double holds. These are stored, so they must never change.
 * Among a million messages, the odds that any two get the same number are 1 in 18,000.
 */
function numberFor(id: string): number {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let index = 0; index < id.length; index++) {
    low = Math.imul(low ^ (low >>> 13) ^ id.charCodeAt(index), 0x9e3779b1);
    high = Math.imul(high ^ (high >>> 15) ^ low, 0x85ebca6b);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
