/** Billing requests in stretches, so that each breakdown adds up thousands of items and not millions. */

import { dayOf } from "../base/text.ts";
import type { Conversation } from "./requests.ts";
import { type Bill, charge, emptyBill } from "./tally.ts";

/** Requests in a row that every breakdown puts in the same place. */
export interface Stretch extends Bill {
  day: string;
  model: string;
  project: string;
  agent: string;
}

// Finding a day is slow, and every time zone begins its day on a quarter of an hour.
const QUARTER_MS = 15 * 60_000;

export function stretchesOf({ isMain, agentType, requests }: Conversation): Stretch[] {
  const stretches: Stretch[] = [];
  const agent = isMain ? "main" : agentType ?? "subagent";
  let stretch: Stretch | undefined;
  let [day, dayHoldsUntil] = ["", -Infinity];
  for (const request of requests) {
    const { at, model, project } = request;
    if (at >= dayHoldsUntil) {
      day = dayOf(at);
      dayHoldsUntil = (Math.floor(at / QUARTER_MS) + 1) * QUARTER_MS;
    }
    if (stretch?.day !== day || stretch.model !== model || stretch.project !== project) {
      stretches.push(stretch = Object.assign(emptyBill(), { day, model, project, agent }));
    }
    charge(stretch, request);
  }
  return stretches;
}
