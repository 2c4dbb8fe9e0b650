/** What the store has on record about lessons at work: sessions, failures and deliveries. */

import { type Failure, signatureId } from "../base/failures/failure.ts";
import type { Lesson } from "../learn/lessons/lesson.ts";
import type { NudgeKind } from "../learn/lessons/nudges.ts";
import type { DeliveryOutcome } from "../learn/lessons/outcome.ts";
import type { Filter } from "../learn/mining/overview.ts";
import type { Stores } from "../learn/queue/candidates.ts";
import type { Store } from "../store/store.ts";

/** A session's work in one project. */
export interface ProjectSession {
  session: string;
  project: string;
  start: number;
}

export interface SeenFailure extends Omit<ProjectSession, "start"> {
  at: number;
  /** The calls that it took to recover, or null if no recovery was seen. */
  cost: number | null;
}

export interface LoggedDelivery {
  lesson: string;
  lineage: string;
  session: string;
  form: "reminder" | "guard" | "withheld";
  characters: number;
  outcome: DeliveryOutcome;
}

export interface LoggedNudge {
  kind: NudgeKind;
  session: string;
  characters: number;
  taken: number | null;
}

export function projectSessions(index: Store): ProjectSession[] {
  return index.all<ProjectSession>(
    `SELECT key AS session, places.project, min(start) AS start
     FROM (SELECT session, place, min(at) AS start FROM calls GROUP BY session, place)
       JOIN sessions ON sessions.id = session JOIN places ON places.id = place
     GROUP BY key, places.project`,
  );
}

/** Returns what finds a lesson's signatures: its own, and those whose error holds one of its texts. */
export function signatureFinder(index: Store): (lesson: Lesson) => string[] {
  let known: { signature: string; line: Failure["line"] }[] | undefined;
  return ({ triggers: { signatures = [], errors = [] } }) => {
    const byText = errors.flatMap((text) => {
      known ??= index.all<{ signature: string; line: string }>(
        `SELECT signature, detail ->> 'line' AS line FROM calls
         WHERE seq IN (SELECT min(seq) FROM calls WHERE signature IS NOT NULL GROUP BY signature)`,
      ).map(({ signature, line }) => ({ signature, line: line.toLowerCase() }));
      const wanted = text.toLowerCase();
      return known.filter(({ line }) => line.includes(wanted)).map(({ signature }) => signature);
    });
    return [...new Set([...signatures.map(signatureId), ...byText])];
  };
}

export function failuresOf(index: Store, signatures: readonly string[]): SeenFailure[] {
  return index.all<SeenFailure>(
    `SELECT key AS session, places.project, calls.at, cost
     FROM calls JOIN sessions ON sessions.id = calls.session JOIN places ON places.id = place
       LEFT JOIN evidence ON evidence.call = calls.id
     WHERE signature IN (SELECT value FROM json_each(?)) ORDER BY calls.at`,
    JSON.stringify(signatures),
  );
}

export function deliveriesIn(stores: Stores, filter: Filter): LoggedDelivery[] {
  const columns =
    `lesson, coalesce((SELECT lineage FROM lessons WHERE id = lesson), lesson) AS lineage,
    session, form, characters, coalesce(outcome, 'unknown') AS outcome`;
  return selectLogged(stores, `SELECT ${columns} FROM deliveries`, filter);
}

export function nudgesIn(stores: Stores, filter: Filter): LoggedNudge[] {
  return selectLogged(stores, "SELECT kind, session, characters, taken FROM nudges", filter);
}

/** The hooks log to the person's own store. Of another history, only its own sessions count. */
function selectLogged<Row extends { session: string }>(
  { own, index }: Stores,
  select: string,
  filter: Filter,
): Row[] {
  const { since = 0, project = null } = filter;
  return own.all<Row>(`${select} WHERE at >= ?1 AND (?2 IS NULL OR project = ?2)`, since, project)
    .filter(({ session }) =>
      own === index || index.get("SELECT 1 FROM sessions WHERE key = ?", session)
    );
}
