/** Silencing a lesson that has stopped being true. A suspension is local, and edits no file. */

import { appendToLedger } from "../../store/ledger.ts";
import type { Store } from "../../store/store.ts";
import type { Lesson } from "./lesson.ts";

const CONTRADICTING_SESSIONS = 2;

export function isSuspended(store: Store, id: string): boolean {
  const sql = "SELECT 1 FROM suspensions WHERE lesson = ? AND lifted IS NULL";
  return store.get(sql, id) !== undefined;
}

export function suspend(store: Store, id: string, at: number): void {
  store.run("REPLACE INTO suspensions VALUES (?, ?, NULL)", id, at);
}

/** Suspends a lesson if the last sessions that said anything of it all contradicted it. */
export function suspendIfContradicted(store: Store, { id, lineage }: Lesson, at: number): void {
  const latest = store.all<{ contradicted: number }>(
    `SELECT max(outcome = 'contradicted') AS contradicted FROM deliveries
     WHERE lesson = ?1 AND outcome != 'unknown'
       AND at > coalesce((SELECT lifted FROM suspensions WHERE lesson = ?1), 0)
     GROUP BY session ORDER BY max(id) DESC LIMIT ?2`,
    id,
    CONTRADICTING_SESSIONS,
  );
  const against = latest.filter(({ contradicted }) => contradicted).length;
  if (against < CONTRADICTING_SESSIONS || isSuspended(store, id)) return;
  suspend(store, id, at);
  appendToLedger(store, "lesson_suspended", lineage, { id });
}

/** Lifts a suspension, and says whether there was one. Earlier contradictions no longer count. */
export function resume(store: Store, id: string): boolean {
  return store.transaction(() => {
    const sql = "UPDATE suspensions SET lifted = ? WHERE lesson = ? AND lifted IS NULL";
    if (store.run(sql, Date.now(), id) === 0) return false;
    const row = store.get<{ lineage: string }>("SELECT lineage FROM lessons WHERE id = ?", id);
    appendToLedger(store, "lesson_resumed", row?.lineage ?? id, { id });
    return true;
  });
}
