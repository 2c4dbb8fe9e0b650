/** What a history amounts to, apart from its candidates. */

import type { Failure } from "../failures/failure.ts";
import type { Store } from "../store/store.ts";

/** The part of a history that is asked about. */
export interface Filter {
  since?: number;
  project?: string;
}

export interface Counts {
  sessions: number;
  failures: number;
  /** Failures that an earlier session had met already, leaving out test and compile failures. */
  repeats: number;
  /** The calls from each of those up to its recovery, or just itself if it had none. */
  repeatCalls: number;
}

/** A failure that keeps coming back, and that no session recovered from. */
export interface Unresolved {
  key: string;
  error: string;
  sessions: number;
  failures: number;
}

const IN_FILTER =
  `at >= ?1 AND (?2 IS NULL OR place IN (SELECT id FROM places WHERE project = ?2))`;

interface Group {
  signature: string;
  failures: number;
  sessions: number;
  firstSession: number;
  /** It is about the code or says nothing, so meeting it again is no sign of forgetting. */
  routine: number;
}

/** The counts and the unresolved failures, commonest first. */
export function overview(
  store: Store,
  filter: Filter,
): { counts: Counts; unresolved: Unresolved[] } {
  const bounds = [filter.since ?? 0, filter.project ?? null];
  // With one min(), SQLite takes the bare columns from the row that has the minimum.
  const groups = store.all<Group>(
    `SELECT signature, count(*) AS failures, count(DISTINCT session) AS sessions, min(at),
       session AS firstSession, cause IN ('test', 'code', 'silent') AS routine
     FROM calls WHERE signature IS NOT NULL AND ${IN_FILTER} GROUP BY signature`,
    ...bounds,
  );
  const counts: Counts = {
    sessions: countSessions(store, filter),
    failures: 0,
    repeats: 0,
    repeatCalls: 0,
  };
  const unresolved: Unresolved[] = [];
  for (const { signature, failures, sessions, firstSession, routine } of groups) {
    counts.failures += failures;
    if (routine || sessions < 2) continue;
    const { repeats } = store.get<{ repeats: number }>(
      `SELECT count(*) AS repeats FROM calls WHERE ${IN_FILTER} AND signature = ?3 AND session != ?4`,
      ...bounds,
      signature,
      firstSession,
    )!;
    const { recoveries, detours } = store.get<{ recoveries: number; detours: number }>(
      `SELECT count(*) AS recoveries, total(cost - 1) FILTER (
         WHERE at >= ?1 AND (?2 IS NULL OR project = ?2)
           AND session != (SELECT key FROM sessions WHERE id = ?4)) AS detours
       FROM evidence WHERE candidate = ?3`,
      ...bounds,
      signature,
      firstSession,
    )!;
    counts.repeats += repeats;
    counts.repeatCalls += repeats + detours;
    if (recoveries > 0) continue;
    const sql = "SELECT detail FROM calls WHERE signature = ?";
    const { key, errorClass }: Failure = JSON.parse(
      store.get<{ detail: string }>(sql, signature)!.detail,
    );
    unresolved.push({ key, error: errorClass, sessions, failures });
  }
  unresolved.sort((a, b) => b.sessions - a.sessions || b.failures - a.failures);
  return { counts, unresolved };
}

function countSessions(store: Store, { since, project }: Filter): number {
  const sql = since === undefined && project === undefined
    ? "SELECT count(*) AS count FROM sessions WHERE ?1 = 0 AND ?2 IS NULL"
    : `SELECT count(*) AS count FROM (
         SELECT session FROM calls WHERE ${IN_FILTER} UNION SELECT session FROM (SELECT session, place, until AS at FROM usage) WHERE ${IN_FILTER})`;
  return store.get<{ count: number }>(sql, since ?? 0, project ?? null)!.count;
}
