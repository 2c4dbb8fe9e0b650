/** What a history amounts to, apart from its candidates. */

import type { Failure } from "../../base/failures/failure.ts";
import type { Parameter, Store } from "../../store/store.ts";

/** The part of a history that is asked about. */
export interface Filter {
  since?: number;
  project?: string;
}

/** A filter as the two parameters of a query. */
export function boundsOf({ since = 0, project }: Filter): [since: number, project: string | null] {
  return [since, project ?? null];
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

const FAILURES = "calls WHERE signature IS NOT NULL";

const IN_FILTER =
  `at >= ?1 AND (?2 IS NULL OR place IN (SELECT id FROM places WHERE project = ?2))`;

// Meeting a test or compile failure again, or one that says nothing, is no sign of forgetting.
const AVOIDABLE = `cause != 'test' AND cause != 'code' AND cause != 'silent' AND ${IN_FILTER}`;

// With one min(), SQLite takes the bare columns from the row that has the minimum.
const RECURRING = `
  WITH recurring AS MATERIALIZED (
    SELECT signature, count(DISTINCT session) AS sessions, count(*) AS failures, min(at),
      session AS first
    FROM ${FAILURES} AND ${AVOIDABLE}
    GROUP BY signature HAVING sessions > 1)
  SELECT failures, sessions,
    failures - (SELECT count(*) FROM calls
      WHERE signature = recurring.signature AND session = first AND ${AVOIDABLE}) AS repeats,
    (SELECT total(cost - 1) FROM evidence WHERE candidate = signature AND cost > 1 AND at >= ?1
      AND coalesce(?2, project) = project AND session != (SELECT key FROM sessions WHERE id = first))
      AS detours,
    iif(EXISTS (SELECT 1 FROM evidence WHERE candidate = signature), NULL,
      (SELECT detail FROM calls WHERE signature = recurring.signature)) AS unfixed
  FROM recurring ORDER BY sessions DESC, failures DESC`;

const SESSIONS = `
  SELECT session FROM calls WHERE ${IN_FILTER}
  UNION SELECT session FROM (SELECT session, place, until AS at FROM usage) WHERE ${IN_FILTER}`;

interface Recurring {
  failures: number;
  sessions: number;
  repeats: number;
  /** The calls between the repeats and their recoveries. */
  detours: number;
  /** One of the failures as JSON, if none of them had a recovery. */
  unfixed: string | null;
}

/** The counts and the unresolved failures, commonest first. */
export function overview(
  store: Store,
  filter: Filter,
): { counts: Counts; unresolved: Unresolved[] } {
  const bounds = boundsOf(filter);
  const isNarrowed = bounds.some(Boolean);
  const count = (from: string, ...parameters: Parameter[]): number =>
    store.get<{ count: number }>(`SELECT count(*) AS count FROM ${from}`, ...parameters)!.count;
  const recurring = store.all<Recurring>(RECURRING, ...bounds);
  const repeats = recurring.reduce((sum, each) => sum + each.repeats, 0);
  const counts = {
    sessions: isNarrowed ? count(`(${SESSIONS})`, ...bounds) : count("sessions"),
    failures: isNarrowed ? count(`${FAILURES} AND ${IN_FILTER}`, ...bounds) : count(FAILURES),
    repeats,
    repeatCalls: recurring.reduce((sum, each) => sum + each.detours, repeats),
  };
  const unresolved = recurring.flatMap(({ unfixed, sessions, failures }) => {
    if (unfixed === null) return [];
    const { key, errorClass }: Failure = JSON.parse(unfixed);
    return { key, error: errorClass, sessions, failures };
  });
  return { counts, unresolved };
}
