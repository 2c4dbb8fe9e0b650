/** What the prompt cache would have cost with each lifetime, going by the gaps between requests. */

import type { Lifetime } from "../host/cache_lifetime.ts";
import { CACHE_WRITE } from "./prices.ts";
import type { Conversation, Request } from "./requests.ts";
import { roundCost } from "./tally.ts";

export interface CacheAdvice {
  gaps: { under5Minutes: number; from5To60Minutes: number; longer: number };
  /** The lifetime with which most tokens were written. */
  inUse: Lifetime;
  /** Reads and writes together, in dollars. */
  cost: Record<Lifetime, number>;
  /** The other lifetime, if it saves enough to be worth the change. */
  switchTo: Lifetime | null;
}

const MINUTE_MS = 60_000;
const WORTHWHILE = { share: 0.05, dollars: 0.5 };

/** What the advice is worked out from, as it adds up over conversations. */
export interface CacheCounts extends Pick<CacheAdvice, "gaps" | "cost"> {
  /** How many more tokens were written for an hour than for five minutes. */
  hourLead: number;
}

export function emptyCacheCounts(): CacheCounts {
  const gaps = { under5Minutes: 0, from5To60Minutes: 0, longer: 0 };
  return { gaps, cost: { "5m": 0, "1h": 0 }, hourLead: 0 };
}

export function countCache(counts: CacheCounts, { requests }: Conversation): void {
  const { gaps, cost } = counts;
  let previous: Request | undefined;
  let keptForHour = false;
  for (const request of requests) {
    if (request.billing?.advice) continue;
    let readIfShort = request.cacheRead;
    let readIfLong = request.cacheRead;
    if (previous) {
      const minutes = (request.at - previous.at) / MINUTE_MS;
      if (minutes < 5) gaps.under5Minutes++;
      else if (minutes > 60) gaps.longer++;
      else {
        // Only after such a gap do the lifetimes differ in what is still there to be read.
        gaps.from5To60Minutes++;
        if (keptForHour) readIfShort = 0;
        else readIfLong = Math.max(readIfLong, reusableTokens(previous, request));
      }
    }
    cost["5m"] += costWith(request, readIfShort, CACHE_WRITE["5m"]);
    cost["1h"] += costWith(request, readIfLong, CACHE_WRITE["1h"]);
    const hourLead = 2 * request.cacheWriteHour - request.cacheWrite;
    counts.hourLead += hourLead;
    if (request.cacheWrite > 0) keptForHour = hourLead > 0;
    previous = request;
  }
}

/** Null if nothing with a price was cached. */
export function adviseOnCache({ gaps, cost: exact, hourLead }: CacheCounts): CacheAdvice | null {
  if (exact["5m"] === 0) return null;
  const cost = { "5m": roundCost(exact["5m"]), "1h": roundCost(exact["1h"]) };
  const [inUse, other] = hourLead > 0 ? ["1h", "5m"] as const : ["5m", "1h"] as const;
  const enough = Math.max(cost[inUse] * WORTHWHILE.share, WORTHWHILE.dollars);
  return { gaps, inUse, cost, switchTo: cost[inUse] - cost[other] >= enough ? other : null };
}

/** What a request could have read of the previous one's cache. */
function reusableTokens(previous: Request, request: Request): number {
  // Each model has a cache of its own, and a shorter conversation has been compacted or rewound.
  const continues = previous.model === request.model &&
    cachedTokens(request) >= cachedTokens(previous);
  return continues ? cachedTokens(previous) : 0;
}

function cachedTokens({ cacheRead, cacheWrite }: Request): number {
  return cacheRead + cacheWrite;
}

/** The cost of a request's cached tokens, if `read` of them are read and the rest written. */
function costWith(request: Request, read: number, writeFactor: number): number {
  const { price } = request;
  if (!price) return 0;
  return (read * price.cacheRead + (cachedTokens(request) - read) * price.input * writeFactor) /
    1e6;
}
