/** Billing requests in stretches, so that each breakdown adds up thousands of items and not millions. */

import { DAY_MS } from "../base/limits.ts";
import { dayOf } from "../base/text.ts";
import type { Conversation } from "./requests.ts";
import { addBill, type Bill, charge, emptyBill } from "./tally.ts";

/** The bill of all requests, and the same broken down in four ways, each by name. */
export interface Breakdowns extends Record<"days" | "models" | "projects" | "agents", Breakdown> {
  all: Bill;
  /** The names of days, by their numbers. */
  dayNames: Map<number, string>;
}

export type Breakdown = Map<string, Bill>;

// Finding a day is slow, and every time zone begins its day on a quarter of an hour.
const QUARTER_MS = 15 * 60_000;

export function emptyBreakdowns(): Breakdowns {
  return {
    all: emptyBill(),
    days: new Map(),
    models: new Map(),
    projects: new Map(),
    agents: new Map(),
    dayNames: new Map(),
  };
}

/** Bills a conversation. A stretch is the requests in a row that every breakdown puts in one place. */
export function billStretches(bills: Breakdowns, conversation: Conversation): void {
  const { isMain, agentType, requests } = conversation;
  const agent = isMain ? "main" : agentType ?? "subagent";
  for (let next = 0; next < requests.length;) {
    const { at, model, project } = requests[next]!;
    const day = dayNumber(at);
    const stretch = emptyBill();
    for (let dayHoldsUntil = endOfQuarter(at); next < requests.length; next++) {
      const request = requests[next]!;
      if (request.model !== model || request.project !== project) break;
      if (request.at >= dayHoldsUntil) {
        if (dayNumber(request.at) !== day) break;
        dayHoldsUntil = endOfQuarter(request.at);
      }
      charge(stretch, request);
    }
    const dayName = bills.dayNames.getOrInsertComputed(day, () => dayOf(at));
    addBill(bills.all, stretch);
    addBill(bills.days.getOrInsertComputed(dayName, emptyBill), stretch);
    addBill(bills.models.getOrInsertComputed(model, emptyBill), stretch);
    addBill(bills.projects.getOrInsertComputed(project, emptyBill), stretch);
    addBill(bills.agents.getOrInsertComputed(agent, emptyBill), stretch);
  }
}

function endOfQuarter(time: number): number {
  return (Math.floor(time / QUARTER_MS) + 1) * QUARTER_MS;
}

/** The number of a time's day in the person's time zone. */
function dayNumber(time: number): number {
  return Math.floor((time - new Date(time).getTimezoneOffset() * 60_000) / DAY_MS);
}
