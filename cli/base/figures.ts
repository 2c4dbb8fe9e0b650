/** Figures in words. `toLocaleString` is slow to start, and would differ between machines. */

import type { Interval, Rate } from "../../lib/base/statistics.ts";
import { projectLabel } from "./layout.ts";

export const NOT_RECORDED = "not recorded";

export function whole(count: number): string {
  return groupDigits(count.toFixed(0));
}

/** Three digits and a unit: 950, 12.3K, 1.20M. */
export function brief(count: number): string {
  const rounded = Number(count.toPrecision(3));
  const power = Math.min(Math.floor(Math.log10(rounded) / 3), 4);
  return power >= 1
    ? `${(rounded / 1000 ** power).toPrecision(3)}${"KMBT"[power - 1]}`
    : whole(count);
}

export function dollars(cost: number | null): string {
  if (cost === null) return "no price";
  return cost > 0 && cost < 0.005 ? "<$0.01" : `$${groupDigits(cost.toFixed(2))}`;
}

export function percent(part: number, all: number): string {
  return part > 0 && part < all / 200 ? "<1%" : `${whole(100 * part / all)}%`;
}

export function rate({ count, of }: Rate): string {
  return of === 0 ? NOT_RECORDED : `${whole(count)} of ${whole(of)} (${percent(count, of)})`;
}

export function shareOfCost(part: number | null, all: number | null): string {
  if (part === null || all === null) return dollars(null);
  return `${dollars(part)} of ${dollars(all)}${all > 0 ? ` (${percent(part, all)})` : ""}`;
}

/** An interval with the sign of each end. */
export function span(interval: Interval, scale: number, digits: number): string {
  return interval.map((end) => `${end < 0 ? "-" : "+"}${Math.abs(end * scale).toFixed(digits)}`)
    .join(" to ");
}

/** The time that a report covers, and the project if it covers only one. */
export function period(since: string | null, project?: string): string {
  const time = since === null ? "all time" : `since ${since}`;
  return project === undefined ? time : `${time}, in ${projectLabel(project)} only`;
}

function groupDigits(digits: string): string {
  return digits.replace(/\B(?=(\d{3})+(?!\d))/g, ",");
}
