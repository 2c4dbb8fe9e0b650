/** What the prompt cache would have cost with each lifetime, going by the gaps between requests. */

import type { Lifetime } from "../host/cache_lifetime.ts";
import { CACHE_WRITE } from "./prices.ts";
import type { Conversation, Request } from "./requests.ts";
import { rounded } from "./tally.ts";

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

/** Null if nothing with a price was cached. */
export function adviseOnCache(conversations: readonly Conversation[]): CacheAdvice | null {
  const gaps = { under5Minutes: 0, from5To60Minutes: 0, longer: 0 };
  let [short, long, hourLead] = [0, 0, 0];
  for (const { requests } of conversations) {
    let previous: Request | undefined;
    let keptForHour = false;
    for (const request of requests) {
      let [readIfShort, readIfLong] = [request.cacheRead, request.cacheRead];
      const minutes = previous ? (request.at - previous.at) / MINUTE_MS : undefined;
      if (minutes !== undefined && minutes < 5) gaps.under5Minutes++;
      else if (minutes !== undefined && minutes > 60) gaps.longer++;
      else if (previous) {
        // Only after such a gap do the lifetimes differ in what is still there to be read.
        gaps.from5To60Minutes++;
        if (keptForHour) readIfShort = 0;
        else readIfLong = Math.max(readIfLong, leftBehind(previous, request));
      }
      short += costWith(request, readIfShort, "5m");
      long += costWith(request, readIfLong, "1h");
      const lead = 2 * request.cacheWriteHour - request.cacheWrite;
      hourLead += lead;
      if (request.cacheWrite > 0) keptForHour = lead > 0;
      previous = request;
    }
  }
  if (short === 0) return null;
  const cost = { "5m": rounded(short), "1h": rounded(long) };
  const [inUse, other] = hourLead > 0 ? ["1h", "5m"] as const : ["5m", "1h"] as const;
  const enough = Math.max(cost[inUse] * WORTHWHILE.share, WORTHWHILE.dollars);
  return { gaps, inUse, cost, switchTo: cost[inUse] - cost[other] >= enough ? other : null };
}

/** What a request could have read of the previous one's cache. */
function leftBehind(previous: Request, request: Request): number {
  // Each model has a cache of its own, and a shorter conversation has been compacted or rewound.
  const continues = previous.model === request.model && cached(request) >= cached(previous);
  return continues ? cached(previous) : 0;
}

function cached({ cacheRead, cacheWrite }: Request): number {
  return cacheRead + cacheWrite;
}

/** The cost of a request's cached tokens, if `read` of them are read and the rest written. */
function costWith(request: Request, read: number, lifetime: Lifetime): number {
  const { price } = request;
  if (!price) return 0;
  return (read * price.cacheRead + (cached(request) - read) * price.input * CACHE_WRITE[lifetime]) /
    1e6;
}
