import { DAY_MS, SESSION_DATA_DAYS } from "../base/limits.ts";
import { recordSweep } from "./clock.ts";
import type { Store } from "./store.ts";

// Few enough to delete well within the time that a bulk writer may hold the store.
const CALLS_PER_SWEEP = 5000;
const PROMPTS_PER_SWEEP = 1000;

/** What a sweep spares. */
export interface SweepOptions {
  historyDays: number;
  liveSession?: string;
  now?: number;
}

/** Removes expired per-session data and some of the calls and prompts indexed too long ago. */
export function sweep(store: Store, options: SweepOptions): void {
  const { historyDays, liveSession = "", now = Date.now() } = options;
  store.transaction(() => {
    recordSweep(store, now);
    store.run(
      `DELETE FROM claims WHERE session IN (
         SELECT session FROM claims WHERE session != ? GROUP BY session HAVING max(at) < ?)`,
      liveSession,
      now - SESSION_DATA_DAYS * DAY_MS,
    );
    store.run(
      "DELETE FROM claim_readings WHERE session != ? AND at < ?",
      liveSession,
      now - SESSION_DATA_DAYS * DAY_MS,
    );
    store.run(
      "DELETE FROM claim_figures WHERE session NOT IN (SELECT session FROM claim_readings)",
    );
    // `seq` rises with the time of indexing, so the oldest come first. The newest call always
    // stays, or SQLite would hand out its `seq` again and backtests would miss those calls.
    store.run(
      `DELETE FROM calls
       WHERE seq < min((SELECT min(seq) FROM calls) + ?, (SELECT max(seq) FROM calls))
         AND indexed < ? AND session IS NOT (SELECT id FROM sessions WHERE key = ?)`,
      CALLS_PER_SWEEP,
      now - historyDays * DAY_MS,
      liveSession,
    );
    store.run(
      `DELETE FROM whole_reads WHERE rowid < (SELECT min(rowid) FROM whole_reads) + ? AND indexed < ?`,
      ...[PROMPTS_PER_SWEEP, now - historyDays * DAY_MS],
    );
    const prompts = store.run(
      `DELETE FROM prompts
       WHERE rowid < (SELECT min(rowid) FROM prompts) + ? AND indexed < ? AND session != ?`,
      ...[PROMPTS_PER_SWEEP, now - historyDays * DAY_MS, liveSession],
    );
    const empty = "NOT EXISTS (SELECT 1 FROM prompts WHERE theme = themes.id)";
    if (prompts > 0) store.run(`DELETE FROM themes WHERE ${empty}`);
  });
}
