/** Counting the uses of a forged skill. */

import { dayOf } from "../../base/text.ts";
import { allUses, type Use } from "../../learn/history/uses.ts";
import type { Store } from "../../store/store.ts";
import type { Forge } from "./forge.ts";
import { forgeHistories, type ForgeHistory } from "./history.ts";

/** Each call or typed command is in exactly one of the counts. */
export interface UseCounts {
  /** It ran, in a session that no script drove, and not as a part of its own forge. */
  reuses: number;
  failedCalls: number;
  duringForge: number;
  scripted: number;
  lastReused: string | null;
}

/** How often a forge's skill has really been used, of all `uses`. */
export function reusesOf(history: ForgeHistory, uses: readonly Use[]): number {
  return countUses(uses.filter((use) => isUseOf(history, use)), [history]).reuses;
}

/** Whether any session has run a forge's skill, be it during the forge. */
export function wasUsed(store: Store, { id }: Forge): boolean {
  const history = forgeHistories(store).find(({ start }) => start.forge === id);
  return history !== undefined && allUses(store).some((use) => use.ran && isUseOf(history, use));
}

/** A use counts only in the skill's own project, and only while it was installed. */
export function isUseOf(history: ForgeHistory, { skill, project, at }: Use): boolean {
  const { placed, start, retired } = history;
  return placed?.skill === skill && (placed.scope === "global" || placed.project === project) &&
    at >= start.at && at <= (retired?.at ?? Infinity);
}

/** The first try on the original problem ends the forge's own work, so it is no reuse either. */
function isPartOf(history: ForgeHistory, use: Use): boolean {
  const { start, close, applies: [apply] } = history;
  if (!close || !isUseOf(history, use)) return false;
  return use.at <= close.at || (use.session === start.session && use.at <= (apply?.at ?? Infinity));
}

export function countUses(uses: readonly Use[], histories: readonly ForgeHistory[]): UseCounts {
  const counts = { reuses: 0, failedCalls: 0, duringForge: 0, scripted: 0 };
  let lastReused: string | null = null;
  for (const use of uses) {
    if (!use.ran) counts.failedCalls++;
    else if (histories.some((history) => isPartOf(history, use))) counts.duringForge++;
    else if (use.driver === "script") counts.scripted++;
    else {
      counts.reuses++;
      lastReused = dayOf(use.at);
    }
  }
  return { ...counts, lastReused };
}
