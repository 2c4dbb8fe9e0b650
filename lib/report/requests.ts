/** Reading model requests back from the index: each once, with its price. */

import type { UsageEvent } from "../event.ts";
import { FIELD, FIELDS, mergeMessage, SPURS } from "../history/usage.ts";
import type { Filter } from "../mining/overview.ts";
import type { Store } from "../store/store.ts";
import { CACHE_WRITE, type Price, priceAt, type PriceList } from "./prices.ts";

/** One request to a model, at the largest figures that any record gave for it. */
export interface Request extends Omit<UsageEvent, "type" | "id" | "session" | "agent" | "cwd"> {
  project: string;
  /** All the tokens that were sent. */
  context: number;
  price: Price | undefined;
}

/** The requests of one agent in one session, oldest first. */
export interface Conversation {
  session: number;
  isMain: boolean;
  /** Of a subagent, where the host noted it. */
  agentType: string | null;
  requests: Request[];
}

export const PARTS = ["input", "cacheRead", "cacheWrite", "output"] as const;
export type Part = typeof PARTS[number];

interface Run extends Pick<Conversation, "session" | "agentType"> {
  agent: string;
  project: string;
  model: string;
  messages: Uint8Array;
}

// Transcripts are numbered oldest first, so a message is met in its own before any fork's copy.
const RUNS = `
  SELECT session, agent, agent_type AS agentType, project, model, messages
  FROM usage JOIN places ON places.id = place JOIN transcripts ON transcripts.id = transcript
  WHERE until >= ? ORDER BY transcript, usage.rowid`;

/** The conversations that made a request inside `filter`. */
export function readConversations(store: Store, filter: Filter, prices: PriceList): Conversation[] {
  const { since = 0, project } = filter;
  const runs = store.all<Run>(RUNS, since);
  const numbers = joined(runs);
  const copies = mergeCopies(numbers);
  const conversations = new Map<string, Conversation>();
  let end = 0;
  for (const run of runs) {
    const start = end;
    end += run.messages.length / numbers.BYTES_PER_ELEMENT;
    if (project !== undefined && run.project !== project) continue;
    const { session, agent, agentType } = run;
    const { requests } = conversations.getOrInsert(`${session} ${agent}`, {
      session,
      isMain: agent === "",
      agentType,
      requests: [],
    });
    const price = prices(run.model);
    for (let at = start; at < end; at += FIELDS) {
      if (copies.has(at) || numbers[at + FIELD.at]! < since) continue;
      const request = requestAt(numbers, at, run, price);
      // The host writes its own notices as messages with no tokens.
      if (request.context + request.output > 0) requests.push(request);
    }
  }
  for (const { requests } of conversations.values()) requests.sort((a, b) => a.at - b.at);
  return [...conversations.values()].filter(({ requests }) => requests.length > 0);
}

function joined(runs: readonly Run[]): Float64Array {
  const bytes = new Uint8Array(runs.reduce((size, run) => size + run.messages.length, 0));
  let offset = 0;
  for (const { messages } of runs) {
    bytes.set(messages, offset);
    offset += messages.length;
  }
  return new Float64Array(bytes.buffer);
}

/** Merges every copy of a message into the first, and returns where the copies start. */
function mergeCopies(numbers: Float64Array): Set<number> {
  const firsts = new Map<number, number>();
  const copies = new Set<number>();
  for (let at = 0; at < numbers.length; at += FIELDS) {
    const first = firsts.getOrInsert(numbers[at + FIELD.id]!, at);
    if (first === at) continue;
    mergeMessage(numbers, first, at);
    copies.add(at);
  }
  return copies;
}

function requestAt(numbers: Float64Array, at: number, run: Run, price?: Price): Request {
  const input = numbers[at + FIELD.input]!;
  const cacheRead = numbers[at + FIELD.cacheRead]!;
  const cacheWrite = numbers[at + FIELD.cacheWrite]!;
  const context = input + cacheRead + cacheWrite;
  return {
    at: numbers[at + FIELD.at]!,
    model: run.model,
    project: run.project,
    input,
    output: numbers[at + FIELD.output]!,
    cacheRead,
    cacheWrite,
    cacheWriteHour: Math.min(numbers[at + FIELD.cacheWriteHour]!, cacheWrite),
    resultBytes: numbers[at + FIELD.resultBytes]!,
    spur: SPURS[numbers[at + FIELD.spur]!]!,
    context,
    price: price && priceAt(price, context),
  };
}

/** What one part of a request cost, in dollars. With no price it adds nothing to a sum. */
export function costOfPart(request: Request, part: Part): number {
  const { price, cacheWrite, cacheWriteHour: hour } = request;
  if (!price) return 0;
  if (part === "input") return request.input * price.input / 1e6;
  if (part === "output") return request.output * price.output / 1e6;
  if (part === "cacheRead") return request.cacheRead * price.cacheRead / 1e6;
  return ((cacheWrite - hour) * CACHE_WRITE["5m"] + hour * CACHE_WRITE["1h"]) * price.input / 1e6;
}

export function costOf(request: Request): number {
  return costOfPart(request, "input") + costOfPart(request, "cacheRead") +
    costOfPart(request, "cacheWrite") + costOfPart(request, "output");
}
