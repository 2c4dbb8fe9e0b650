/** Counts by day, as equal periods on either side of the day on which something was kept. */

import { DAY_MS } from "../../lib/base/limits.ts";
import { dayOf } from "../../lib/base/text.ts";
import type { DayCount } from "../../lib/report/effect.ts";
import type { Timeline } from "./view.ts";

const MOST_PERIODS = 48;

/** It runs from `from`, or else from the first day with a count, to today. */
export function timelineAround(
  kept: string,
  sides: { before: readonly DayCount[]; after: readonly DayCount[]; from?: string },
  { noun, moment }: { noun: string; moment: string },
): Timeline | undefined {
  if (sides.before.length + sides.after.length === 0) return undefined;
  const from = sides.from ?? sides.before[0]?.day ?? kept;
  const [start, end] = [from < kept ? from : kept, dayOf(Date.now())];
  const distance = (day: string): number =>
    Math.round((Date.parse(day) - Date.parse(kept)) / DAY_MS);
  const [back, ahead] = [-distance(start), Math.max(distance(end), 0)];
  const days = Math.ceil((back + ahead + 1) / MOST_PERIODS);
  // Periods are counted outwards from the kept day, so that none has days of both sides.
  const periods = (side: readonly DayCount[], reach: number, direction: number): number[] => {
    const counts = new Array<number>(Math.floor(reach / days) + 1).fill(0);
    for (const { day, count } of side) {
      const away = Math.min(Math.max(direction * distance(day), 0), reach);
      counts[Math.floor(away / days)]! += count;
    }
    return counts;
  };
  const before = periods(sides.before, back, -1).reverse();
  const after = periods(sides.after, ahead, 1);
  const most = Math.max(...before, ...after);
  const title = `${noun} ${days === 1 ? "a day" : `in ${days} days`}, up to ${most}`;
  return { title, before, after, labels: [start, moment, end] };
}
