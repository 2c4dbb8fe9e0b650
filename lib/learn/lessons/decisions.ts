/** What a person decided about each candidate. A decision holds whatever history it is met in. */

import type { Store } from "../../store/store.ts";

/** `removed` is the tombstone of a candidate that was a lesson once. */
export type QueueVerdict = "accepted" | "declined" | "removed";

export function recordDecision(
  store: Store,
  candidate: string,
  verdict: QueueVerdict,
  why?: string,
): void {
  const sql = "REPLACE INTO decisions VALUES (?, ?, ?, ?)";
  store.run(sql, candidate, verdict, Date.now(), why ?? null);
}

export function verdictOn(store: Store, candidate: string): QueueVerdict | undefined {
  const sql = "SELECT verdict FROM decisions WHERE candidate = ?";
  return store.get<{ verdict: QueueVerdict }>(sql, candidate)?.verdict;
}

/** Every verdict, by its candidate. */
export function allVerdicts(store: Store): Map<string, QueueVerdict> {
  const rows = store.all<{ candidate: string; verdict: QueueVerdict }>(
    "SELECT candidate, verdict FROM decisions",
  );
  return new Map(rows.map(({ candidate, verdict }) => [candidate, verdict]));
}
