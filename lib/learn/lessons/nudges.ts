/** Nudges: the few things said to the agent that are not lessons. Each is logged, with its uptake. */

import type { Origin } from "../../base/event.ts";
import type { Store } from "../../store/store.ts";

/**
 * An offer to keep a recovery, the question after many edits, or a pointer to a skill. A notice of
 * a theme is logged with them, though it goes to the person.
 */
export type NudgeKind = Nudge["kind"] | "theme";

export interface Nudge {
  kind: "offer" | "checkpoint" | "pointer";
  /** The candidate or the skill that it is about. */
  subject: string;
  text: string;
}

const PER_SESSION: Record<Nudge["kind"], number> = { offer: 3, checkpoint: 2, pointer: 3 };

/** Logs a nudge and returns its text, unless the session has had this one, or enough of its kind. */
export function nudge(
  store: Store,
  { session, at }: Origin,
  project: string | undefined,
  { kind, subject, text }: Nudge,
): string | undefined {
  const logged = store.run(
    `INSERT INTO nudges (kind, subject, session, project, at, characters)
     SELECT ?1, ?2, ?3, ?4, ?5, ?6 FROM (
       SELECT count(*) AS given, total(subject = ?2) AS same FROM nudges WHERE session = ?3 AND kind = ?1)
     WHERE given < ?7 AND same = 0`,
    ...[kind, subject, session, project ?? null, at, text.length, PER_SESSION[kind]],
  );
  return logged > 0 ? text : undefined;
}

/** Whether any session has been offered this candidate. */
export function wasOffered(store: Store, candidate: string): boolean {
  const sql = "SELECT 1 FROM nudges WHERE kind = 'offer' AND subject = ?";
  return store.get(sql, candidate) !== undefined;
}

/** Notes that the latest nudge of a kind, in a session or about a subject, was acted on. */
export function noteUptake(
  store: Store,
  kind: NudgeKind,
  { session, subject, at = Date.now() }: { session?: string; subject?: string; at?: number },
): void {
  store.run(
    `UPDATE nudges SET taken = ?4 WHERE taken IS NULL AND id = (
       SELECT max(id) FROM nudges WHERE kind = ?1 AND at <= ?4
         AND (?2 IS NULL OR session = ?2) AND (?3 IS NULL OR subject = ?3))`,
    ...[kind, session ?? null, subject ?? null, at],
  );
}
