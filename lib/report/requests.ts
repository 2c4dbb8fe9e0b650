/** Reading model requests back from the index: each once, with its price. */

import type { UsageEvent } from "../base/event.ts";
import { billingIn, causeIn, FIELD, FIELDS, mergeMessage } from "../learn/history/usage.ts";
import type { Filter } from "../learn/mining/overview.ts";
import type { Store } from "../store/store.ts";
import { type Price, priceAt, type PriceList } from "./prices.ts";

/** One request to a model, at the largest figures that any record gave for it. */
export interface Request
  extends Omit<UsageEvent, "type" | "id" | "session" | "agent" | "cwd" | "wholeReads"> {
  /** The number that stands for its id in the index. */
  id: number;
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

interface RequestBatch extends Pick<Conversation, "session" | "agentType"> {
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

/** The conversations that made a request inside `filter`, one at a time to keep memory small. */
export function* readConversations(
  store: Store,
  filter: Filter,
  prices: PriceList,
): Generator<Conversation> {
  const { since = 0, project } = filter;
  const runs = store.all<RequestBatch>(RUNS, since);
  const { numbers, starts } = joinNumbers(runs);
  const copies = mergeCopies(numbers);
  const priceOf = new Map<string, Price | undefined>();
  const wanted = runs.filter((run) => (project ?? run.project) === run.project);
  for (const own of Map.groupBy(wanted, ({ session, agent }) => `${session} ${agent}`).values()) {
    const requests: Request[] = [];
    for (const run of own) {
      const price = priceOf.getOrInsertComputed(run.model, prices);
      const start = starts.get(run)!;
      const end = start + run.messages.length / numbers.BYTES_PER_ELEMENT;
      for (let at = start; at < end; at += FIELDS) {
        if (copies.has(at) || numbers[at + FIELD.at]! < since) continue;
        const request = requestAt(numbers, at, run, price);
        // The host writes its own notices as messages with no tokens.
        if (request.context + request.output > 0) requests.push(request);
      }
    }
    if (requests.length === 0) continue;
    const { session, agent } = own[0]!;
    // A subagent's first run may be a copy in its parent's transcript, which has no type.
    const agentType = own.find((run) => run.agentType)?.agentType ?? null;
    yield {
      session,
      isMain: agent === "",
      agentType,
      requests: requests.sort((a, b) => a.at - b.at),
    };
  }
}

/** The numbers of all the runs in one array, and where those of each start. */
function joinNumbers(
  runs: readonly RequestBatch[],
): { numbers: Float64Array; starts: Map<RequestBatch, number> } {
  const bytes = new Uint8Array(runs.reduce((size, run) => size + run.messages.length, 0));
  const starts = new Map<RequestBatch, number>();
  let offset = 0;
  for (const run of runs) {
    starts.set(run, offset / Float64Array.BYTES_PER_ELEMENT);
    bytes.set(run.messages, offset);
    offset += run.messages.length;
  }
  return { numbers: new Float64Array(bytes.buffer), starts };
}

/** Merges every copy of a message into the first, and returns where the copies start. */
function mergeCopies(numbers: Float64Array): Set<number> {
  const repeated = repeatedIds(numbers);
  const firsts = new Map<number, number>();
  const copies = new Set<number>();
  for (let at = 0; at < numbers.length; at += FIELDS) {
    const id = numbers[at + FIELD.id]!;
    const first = repeated.has(id) ? firsts.getOrInsert(id, at) : at;
    if (first === at) continue;
    mergeMessage(numbers, first, at);
    copies.add(at);
  }
  return copies;
}

/** Few ids repeat, and sorting finds them much faster than a map of all the ids would. */
function repeatedIds(numbers: Float64Array): Set<number> {
  const ids = new Float64Array(numbers.length / FIELDS);
  for (let index = 0; index < ids.length; index++) ids[index] = numbers[index * FIELDS + FIELD.id]!;
  ids.sort();
  const repeated = new Set<number>();
  for (let index = 1; index < ids.length; index++) {
    if (ids[index] === ids[index - 1]) repeated.add(ids[index]!);
  }
  return repeated;
}

/** A number that is known to be whole is kept inside its object, where a double is allocated apart. */
function countAt(numbers: Float64Array, index: number): number {
  return Math.trunc(numbers[index]!);
}

function requestAt(numbers: Float64Array, at: number, run: RequestBatch, price?: Price): Request {
  const input = countAt(numbers, at + FIELD.input);
  const cacheRead = countAt(numbers, at + FIELD.cacheRead);
  const cacheWrite = countAt(numbers, at + FIELD.cacheWrite);
  const context = input + cacheRead + cacheWrite;
  const marks = numbers[at + FIELD.marks]!;
  const billing = billingIn(marks);
  return {
    id: numbers[at + FIELD.id]!,
    at: numbers[at + FIELD.at]!,
    model: run.model,
    project: run.project,
    input,
    output: countAt(numbers, at + FIELD.output),
    cacheRead,
    cacheWrite,
    cacheWriteHour: Math.min(countAt(numbers, at + FIELD.cacheWriteHour), cacheWrite),
    resultBytes: countAt(numbers, at + FIELD.resultBytes),
    spur: causeIn(marks),
    billing,
    context,
    price: price && priceAt(price, context, billing),
  };
}
