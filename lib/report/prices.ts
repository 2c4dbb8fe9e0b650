/** What tokens cost at the API's list prices. */

import type { Billing } from "../base/event.ts";
import { NO_PRICES } from "../store/settings/settings.ts";

/** Dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
  cacheRead: number;
  /** A request with more context than `above` costs `times` as much, all of it. */
  long?: { above: number; times: number };
  /** How many times as much fast mode costs, if the model has it. */
  fast?: number;
}

/** The price of a model, by the name that a transcript gives it. */
export type PriceList = (model: string) => Price | undefined;

/** What writing to the cache costs, as a multiple of input, by how long it is kept. */
export const CACHE_WRITE = { "5m": 1.25, "1h": 2 } as const;

/** Dollars for one web search. */
export const WEB_SEARCH = 0.01;
/** What it costs to keep a request in one region, by the API's US-only setting or a Bedrock id. */
const REGIONAL = 1.1;

/** The day on which the table was last checked. */
export const PRICES_DATED = "2026-12-25";

function price(input: number, output: number, cacheRead = input / 10): Price {
  return { input, output, cacheRead };
}

// From generation 4.5 on, these are what Claude Code 2.1.358 itself reckons with, and a test holds
// them to that. The earlier ones are from the table in ccusage 20.0.24.
export const PRICES: ReadonlyMap<string, Price> = new Map(Object.entries({
  "claude-3-haiku": price(0.25, 1.25, 0.03),
  "claude-3-5-haiku": price(0.8, 4),
  "claude-haiku-4-5": price(1, 5),
  "claude-haiku-5-5": { ...price(0.1, 0.5), long: { above: 100_000, times: 5 } },
  "claude-3-sonnet": price(3, 15),
  "claude-3-5-sonnet": price(3, 15),
  "claude-3-7-sonnet": price(3, 15),
  "claude-sonnet-4": price(3, 15),
  "claude-sonnet-4-5": price(3, 15),
  "claude-sonnet-4-6": price(3, 15),
  "claude-sonnet-5": price(2, 10),
  "claude-sonnet-5-5": price(2, 10, 0.1),
  "claude-sonnet-5-6": price(2, 10, 0.1),
  "claude-3-opus": price(15, 75),
  "claude-opus-4": price(15, 75),
  "claude-opus-4-1": price(15, 75),
  "claude-opus-4-5": price(5, 25),
  "claude-opus-4-6": { ...price(5, 25), fast: 6 },
  "claude-opus-4-7": { ...price(5, 25), fast: 6 },
  "claude-opus-4-8": { ...price(5, 25), fast: 2 },
  "claude-opus-5": { ...price(5, 25), fast: 2 },
  "claude-opus-5-5": { ...price(4, 20, 0.2), fast: 2 },
  "claude-opus-5-6": { ...price(4, 20, 0.2), fast: 2 },
  "claude-fable-5": price(10, 50),
  "claude-fable-5-1": price(10, 50, 0.25),
  "claude-fable-5-2": { ...price(8, 40, 0.2), fast: 2 },
  "claude-mythos-5": price(10, 50),
  "claude-mythos-5-1": price(10, 50, 0.25),
  "claude-mythos-5-2": { ...price(8, 40, 0.2), fast: 2 },
}));

/** A model's name as the table has it, from any spelling that a cloud or a gateway gives it. */
function plainName(model: string): string {
  return model.toLowerCase().replace(/^.*[./](?=claude-)/, "").replaceAll(".", "-")
    .replace(/(?:[-@]\d{8}|-v\d(?::\d)?|-latest|[-:]thinking|-0|\[1m\])+$/, "")
    // From generation 4 on the family comes first, but some gateways keep the older order.
    .replace(/^claude-([4-9](?:-\d)?)-([a-z]+)$/, "claude-$2-$1");
}

/** Bedrock charges more for a regional id from generation 4.5 on. */
function listedPrice(model: string): Price | undefined {
  const name = plainName(model);
  const listed = PRICES.get(name);
  const isRegional = /\b(?:us|eu|au|jp)\.anthropic\./.test(model) &&
    /^claude-[a-z]+-(?:4-[5-9]|[5-9])/.test(name);
  return listed && isRegional ? scalePrice(listed, REGIONAL) : listed;
}

function scalePrice(listed: Price, times: number): Price {
  return {
    ...listed,
    ...price(listed.input * times, listed.output * times, listed.cacheRead * times),
  };
}

/** The table, with the setting `usage.prices` laid over it. A new model never borrows a price. */
export function priceList(setting: string): PriceList {
  const own = new Map((setting === NO_PRICES ? [] : setting.split(",")).map((entry) => {
    const [model = "", figures = ""] = entry.split("=");
    const [input = 0, output = 0, cacheRead] = figures.split("/").map(Number);
    return [model, { ...price(input, output, cacheRead), fast: listedPrice(model)?.fast }];
  }));
  return (model) => own.get(model) ?? own.get(plainName(model)) ?? listedPrice(model);
}

/** The price that holds for a request with this much context, billed in this way. */
export function priceAt(listed: Price, context: number, billing?: Billing): Price {
  const { long, fast = 1 } = listed;
  const times = (long && context > long.above ? long.times : 1) * (billing?.fast ? fast : 1) *
    (billing?.usOnly ? REGIONAL : 1);
  return times === 1 ? listed : scalePrice(listed, times);
}
