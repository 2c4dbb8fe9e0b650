/** Adding requests up. */

import { costOf, type Request } from "./requests.ts";

/** The tokens of some requests, and what those that have a price cost. Null if none has one. */
export interface Totals {
  inputTokens: number;
  outputTokens: number;
  cacheCreationTokens: number;
  cacheReadTokens: number;
  cost: number | null;
}

export interface Tally extends Totals {
  requests: number;
  /** Requests whose cost is missing from `cost`. */
  unpricedRequests: number;
}

/** The tally of one day, model, project or kind of agent. */
export interface Group extends Tally {
  name: string;
}

export function tally(requests: readonly Request[]): Tally {
  const totals = { inputTokens: 0, outputTokens: 0, cacheCreationTokens: 0, cacheReadTokens: 0 };
  let [cost, unpricedRequests] = [0, 0];
  for (const request of requests) {
    totals.inputTokens += request.input;
    totals.outputTokens += request.output;
    totals.cacheCreationTokens += request.cacheWrite;
    totals.cacheReadTokens += request.cacheRead;
    cost += costOf(request);
    if (!request.price) unpricedRequests++;
  }
  const known = unpricedRequests === 0 || unpricedRequests < requests.length;
  return {
    ...totals,
    cost: known ? rounded(cost) : null,
    requests: requests.length,
    unpricedRequests,
  };
}

/** Dollars without the noise of floating point, which would depend on the order of adding. */
export function rounded(cost: number): number {
  return Math.round(cost * 1e6) / 1e6;
}

export function tokensIn(totals: Totals): number {
  const { inputTokens, outputTokens, cacheCreationTokens, cacheReadTokens } = totals;
  return inputTokens + outputTokens + cacheCreationTokens + cacheReadTokens;
}
