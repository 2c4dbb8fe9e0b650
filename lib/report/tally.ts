/** Adding requests up. */

import { CACHE_WRITE, WEB_SEARCH } from "./prices.ts";
import type { Request } from "./requests.ts";

export const PARTS = ["input", "cacheRead", "cacheWrite", "output"] as const;
export type Part = typeof PARTS[number];

/** A running sum. A request with no price adds to its tokens, and not to its dollars. */
export interface Bill {
  requests: number;
  unpricedRequests: number;
  webSearches: number;
  tokens: Record<Part, number>;
  dollars: Record<Part, number>;
}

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

export function emptyBill(): Bill {
  return { requests: 0, unpricedRequests: 0, webSearches: 0, tokens: none(), dollars: none() };
}

function none(): Record<Part, number> {
  return { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 };
}

export function charge(bill: Bill, request: Request): void {
  const { tokens, dollars } = bill;
  const { input, cacheRead, cacheWrite, cacheWriteHour: hour, output, price } = request;
  bill.requests++;
  tokens.input += input;
  tokens.cacheRead += cacheRead;
  tokens.cacheWrite += cacheWrite;
  tokens.output += output;
  if (!price) return void bill.unpricedRequests++;
  if (request.billing) bill.webSearches += request.billing.webSearches;
  const written = (cacheWrite - hour) * CACHE_WRITE["5m"] + hour * CACHE_WRITE["1h"];
  dollars.input += input * price.input / 1e6;
  dollars.cacheRead += cacheRead * price.cacheRead / 1e6;
  dollars.cacheWrite += written * price.input / 1e6;
  dollars.output += output * price.output / 1e6;
}

export function addBill(sum: Bill, more: Bill): void {
  sum.requests += more.requests;
  sum.unpricedRequests += more.unpricedRequests;
  sum.webSearches += more.webSearches;
  addParts(sum.tokens, more.tokens);
  addParts(sum.dollars, more.dollars);
}

function addParts(sum: Record<Part, number>, more: Record<Part, number>): void {
  sum.input += more.input;
  sum.cacheRead += more.cacheRead;
  sum.cacheWrite += more.cacheWrite;
  sum.output += more.output;
}

export function tally({ requests, unpricedRequests, webSearches, tokens, dollars }: Bill): Tally {
  const known = unpricedRequests === 0 || unpricedRequests < requests;
  return {
    inputTokens: tokens.input,
    outputTokens: tokens.output,
    cacheCreationTokens: tokens.cacheWrite,
    cacheReadTokens: tokens.cacheRead,
    cost: known
      ? roundCost(PARTS.reduce((cost, part) => cost + dollars[part], webSearches * WEB_SEARCH))
      : null,
    requests,
    unpricedRequests,
  };
}

/** Dollars without the noise of floating point, which would depend on the order of adding. */
export function roundCost(cost: number): number {
  return Math.round(cost * 1e6) / 1e6;
}

export function tokensIn(totals: Totals): number {
  const { inputTokens, outputTokens, cacheCreationTokens, cacheReadTokens } = totals;
  return inputTokens + outputTokens + cacheCreationTokens + cacheReadTokens;
}
