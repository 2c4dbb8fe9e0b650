/** Reading model requests back from the index: each once, with its price. */

import type { UsageEvent } from "../base/event.ts";
import { billingIn, causeIn, FIELD, FIELDS } from "../learn/history/usage.ts";
import type { Filter } from "../learn/mining/overview.ts";
import type { Store } from "../store/store.ts";
import { mergeCopies } from "./copies.ts";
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
  numbers: Float64Array;
}

interface StoredBatch extends Omit<RequestBatch, "numbers"> {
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
  const runs = store.all<StoredBatch>(RUNS, since).map(unpackBatch);
  mergeCopies(runs.map(({ numbers }) => numbers));
  const priceOf = new Map<string, Price | undefined>();
  const wanted = runs.filter((run) => (project ?? run.project) === run.project);
  for (const own of Map.groupBy(wanted, ({ session, agent }) => `${session} ${agent}`).values()) {
    const requests: Request[] = [];
    for (const run of own) {
      addRequests(requests, run, since, priceOf.getOrInsertComputed(run.model, prices));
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

function unpackBatch(stored: StoredBatch): RequestBatch {
  const { session, agent, agentType, project, model, messages } = stored;
  const { buffer, byteOffset, length } = messages;
  const numbers = new Float64Array(buffer, byteOffset, length / Float64Array.BYTES_PER_ELEMENT);
  return { session, agent, agentType, project, model, numbers };
}

function addRequests(requests: Request[], run: RequestBatch, since: number, price?: Price): void {
  const { numbers } = run;
  for (let at = 0; at < numbers.length; at += FIELDS) {
    if (numbers[at + FIELD.at]! < since) continue;
    const request = requestAt(numbers, at, run, price);
    // The host writes its own notices as messages with no tokens.
    if (request.context + request.output > 0) requests.push(request);
  }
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
