/** The queue over time: when it is mentioned to the person, and what is put away. */

import { DAY_MS } from "../../base/limits.ts";
import { counted } from "../../base/text.ts";
import { appendToLedger } from "../../store/ledger.ts";
import type { Store } from "../../store/store.ts";
import { type Candidate, isWaiting, listCandidates, listSummaries } from "./candidates.ts";

const MENTION_DAYS = 3;

function quietUntil(store: Store): number {
  const sql = "SELECT value FROM meta WHERE key = 'quiet_until'";
  return store.get<{ value: number }>(sql)?.value ?? 0;
}

/** Keeps the queue from being mentioned for some days, and returns when that ends. */
export function snooze(store: Store, days: number, now = Date.now()): number {
  store.run("REPLACE INTO meta VALUES ('quiet_until', ?)", now + days * DAY_MS);
  return now + days * DAY_MS;
}

/** A line about what is worth the person's time, at most every few days. */
export function mentionQueue(store: Store, command: string, now: number): string | undefined {
  if (now < quietUntil(store)) return undefined;
  const waiting = listSummaries({ index: store, own: store }).filter((each) =>
    isWaiting(each, now)
  );
  const { suspended } = store.get<{ suspended: number }>(
    `SELECT count(*) AS suspended FROM suspensions
     WHERE lifted IS NULL AND lesson IN (SELECT id FROM lessons WHERE status = 'active')`,
  )!;
  const counts = [
    [waiting.filter(({ status }) => status === "confirmed").length, "confirmed candidate"],
    [waiting.filter(({ policy }) => policy.requested).length, "marker"],
    [suspended, "suspended lesson"],
  ] as const;
  const said = counts.filter(([count]) => count > 0).map(([count, noun]) => counted(count, noun));
  if (said.length === 0) return undefined;
  return store.transaction(() => {
    if (now < quietUntil(store)) return undefined;
    snooze(store, MENTION_DAYS, now);
    return `compound: ${said.join(", ")} waiting. See \`${command} queue list\`.`;
  });
}

/** Archives the waiting candidates that were last met before `time`. Each returns if it recurs. */
export function prune(store: Store, time: number): Candidate[] {
  const old = listCandidates({ index: store, own: store })
    .filter((each) => !each.verdict && !each.archived && each.latest < time);
  store.transaction(() => {
    for (const { id } of old) {
      store.run("UPDATE candidates SET archived = 1 WHERE id = ?", id);
      appendToLedger(store, "candidate_archived", id, {});
    }
  });
  return old;
}
