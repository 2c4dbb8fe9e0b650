/** The report on tokens and what they cost. */

import { maskSecrets } from "../base/secrets.ts";
import { sum } from "../base/statistics.ts";
import type { SuggestedStep } from "../base/suggested_step.ts";
import { counted, dayOf } from "../base/text.ts";
import { type CacheUser, lifetimeCommand } from "../host/cache_lifetime.ts";
import type { Filter } from "../learn/mining/overview.ts";
import { MODEL_NAME, NO_PRICES } from "../store/settings/settings.ts";
import type { Store } from "../store/store.ts";
import { adviseOnCache, type CacheAdvice, countCache, emptyCacheCounts } from "./cache.ts";
import { countDrivers, type Drivers, driversOf, emptyDriverCounts } from "./drivers.ts";
import { priceList, PRICES_DATED, WEB_SEARCH } from "./prices.ts";
import { readConversations } from "./requests.ts";
import { countRereads, loadReads, type Rereads, rereadsOf } from "./rereads.ts";
import { billStretches, type Breakdown, emptyBreakdowns } from "./stretches.ts";
import { type Bill, type Group, type Part, PARTS, roundCost, tally, type Totals } from "./tally.ts";

/** Whatever was not recorded is null. */
export interface UsageReport {
  /** The first day covered, or null for all time. */
  since: string | null;
  pricesDated: string;
  sessions: number;
  requests: number;
  totals: Totals | null;
  /** Models whose tokens are in the totals, and whose cost is not. */
  unpricedModels: string[];
  unpricedRequests: number;
  /** Their cost is in the totals, and in none of the parts. */
  webSearches: { count: number; cost: number };
  parts: { name: Part; tokens: number; cost: number | null }[];
  days: Group[];
  models: Group[];
  projects: Group[];
  /** `main`, each type of subagent, and `subagent` for those of no recorded type. */
  agents: Group[];
  drivers: Drivers | null;
  rereads: Rereads;
  cache: Record<CacheUser, CacheAdvice | null>;
  decisions: SuggestedStep[];
}

/** Midnight at the start of the last seven days, today being one of them. */
export function weekStart(now = Date.now()): number {
  const today = new Date(now);
  return new Date(today.getFullYear(), today.getMonth(), today.getDate() - 6).getTime();
}

/** `ownPrices` is the setting `usage.prices`. */
export function usageReport(store: Store, filter: Filter, ownPrices: string): UsageReport {
  const bills = emptyBreakdowns();
  const drivers = emptyDriverCounts();
  const reads = loadReads(store, filter.since);
  const [main, subagents] = [emptyCacheCounts(), emptyCacheCounts()];
  for (const conversation of readConversations(store, filter, priceList(ownPrices))) {
    billStretches(bills, conversation);
    countDrivers(drivers, conversation);
    countRereads(reads, conversation);
    countCache(conversation.isMain ? main : subagents, conversation);
  }
  const { all } = bills;
  const { requests, unpricedRequests, ...totals } = tally(all);
  const models = byCost(groups(bills.models));
  const unpriced = models.filter(({ cost }) => cost === null);
  const cache = { main: adviseOnCache(main), subagents: adviseOnCache(subagents) };
  return {
    since: filter.since === undefined ? null : dayOf(filter.since),
    pricesDated: PRICES_DATED,
    sessions: drivers.resultBytes.size,
    requests,
    totals: requests > 0 ? totals : null,
    unpricedModels: unpriced.map(({ name }) => name),
    unpricedRequests,
    webSearches: { count: all.webSearches, cost: roundCost(all.webSearches * WEB_SEARCH) },
    parts: requests > 0 ? partsOf(all, totals.cost !== null) : [],
    days: groups(bills.days).sort((a, b) => a.name < b.name ? -1 : 1),
    models,
    projects: byCost(groups(bills.projects)),
    agents: byCost(groups(bills.agents)),
    drivers: driversOf(drivers),
    rereads: rereadsOf(reads),
    cache,
    decisions: [
      ...priceDecision(unpriced, ownPrices),
      ...cacheDecision("main", cache.main),
      ...cacheDecision("subagents", cache.subagents),
    ],
  };
}

function groups(breakdown: Breakdown): Group[] {
  return Array.from(breakdown, ([name, bill]) => ({ name: maskSecrets(name), ...tally(bill) }));
}

function byCost(list: Group[]): Group[] {
  return list.sort((a, b) => (b.cost ?? 0) - (a.cost ?? 0) || b.requests - a.requests);
}

function partsOf({ tokens, dollars }: Bill, priced: boolean): UsageReport["parts"] {
  return PARTS.map((name) => ({
    name,
    tokens: tokens[name],
    cost: priced ? roundCost(dollars[name]) : null,
  }));
}

function priceDecision(unpriced: readonly Group[], ownPrices: string): SuggestedStep[] {
  if (unpriced.length === 0) return [];
  // A name comes from a transcript, and only a plain one may go into a command.
  const wanted = unpriced.map(({ name }) =>
    `${RegExp(`^${MODEL_NAME}$`).test(name) ? name : "MODEL"}=IN/OUT`
  );
  const value = [...ownPrices === NO_PRICES ? [] : [ownPrices], ...new Set(wanted)].join();
  return [{
    reason: `The cost leaves out ${
      counted(sum(unpriced, ({ requests }) => requests), "request")
    } ` +
      "to a model with no price. Give its dollars for a million tokens in and out",
    command: `compound config set usage.prices ${value}`,
  }];
}

function cacheDecision(user: CacheUser, advice: CacheAdvice | null): SuggestedStep[] {
  if (!advice?.switchTo) return [];
  const { cost, inUse, switchTo } = advice;
  const whose = user === "main" ? "the main conversation" : "subagents";
  return [{
    reason:
      `A ${switchTo === "1h" ? "one-hour" : "five-minute"} cache for ${whose} would have cost ` +
      `about $${cost[switchTo].toFixed(2)}, not $${cost[inUse].toFixed(2)}`,
    command: lifetimeCommand(user, switchTo),
  }];
}
