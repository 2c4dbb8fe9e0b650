/** The ways of working that drive cost. */

import type { RequestCause } from "../base/event.ts";
import { type Rate, type Spread, spreadOf } from "../base/statistics.ts";
import type { Conversation } from "./requests.ts";
import { type Bill, charge, emptyBill, type Tally, tally } from "./tally.ts";

/** A request with more context than this is a large one. */
export const LARGE_CONTEXT = 150_000;

export interface Drivers {
  /** The tokens that a request sends. */
  context: Spread;
  largeRequests: Tally;
  /** Against the turns of main conversations. */
  subagentRuns: Rate;
  /** Turns that began because a background agent had finished. */
  wokenTurns: Rate;
  /** The tool results of a session, with its subagents'. */
  resultBytes: Spread;
  /** Requests that made a call that failed, and the retries: those that came next. */
  failures: Tally & { retries: number };
}

/** What the drivers are worked out from, as it adds up over conversations. */
export interface DriverCounts {
  contexts: number[];
  /** By session. */
  resultBytes: Map<number, number>;
  large: Bill;
  failed: Bill;
  spurs: Record<Exclude<RequestCause, "">, number>;
  subagents: number;
}

export function emptyDriverCounts(): DriverCounts {
  return {
    contexts: [],
    resultBytes: new Map(),
    large: emptyBill(),
    failed: emptyBill(),
    spurs: { turn: 0, woken: 0, failure: 0 },
    subagents: 0,
  };
}

export function countDrivers(
  counts: DriverCounts,
  { session, isMain, requests }: Conversation,
): void {
  let bytes = counts.resultBytes.get(session) ?? 0;
  requests.forEach((request, index) => {
    const { spur, context } = request;
    bytes += request.resultBytes;
    counts.contexts.push(context);
    if (spur) counts.spurs[spur]++;
    if (context > LARGE_CONTEXT) charge(counts.large, request);
    if (spur === "failure" || requests[index + 1]?.spur === "failure") {
      charge(counts.failed, request);
    }
  });
  counts.resultBytes.set(session, bytes);
  if (!isMain) counts.subagents++;
}

/** Null if no request was counted. */
export function driversOf(counts: DriverCounts): Drivers | null {
  const { contexts, resultBytes, large, failed, spurs, subagents } = counts;
  if (contexts.length === 0) return null;
  const turns = spurs.turn + spurs.woken;
  return {
    context: spreadOf(contexts),
    largeRequests: tally(large),
    subagentRuns: { count: subagents, of: turns },
    wokenTurns: { count: spurs.woken, of: turns },
    resultBytes: spreadOf([...resultBytes.values()]),
    failures: { ...tally(failed), retries: spurs.failure },
  };
}
