/** Finding the few lessons that might match. Every call hook does this, so it loads no matcher. */

import { LAUNCHED, type Place } from "../../store/project/records.ts";
import type { Parameter, Store } from "../../store/store.ts";
import { LOOKUPS, type MatchInput, mayMatch, unquoted } from "../triggers/match_input.ts";
import type { Lesson } from "./lesson.ts";
import { unpackRule } from "./packed_rule.ts";

/** What `lessons` and `shared_lessons` have in common, in the order of `valuesOf`. */
export const COLUMNS = "id, lineage, created, tier, scope, project, text, why, triggers, file";

export const ACTIVE = `SELECT ${COLUMNS}, shared FROM lessons WHERE status = 'active'`;

/** With a root after it, this stands in the index for the project of a checkout's shared lessons. */
export const IN_CHECKOUT = "checkout:";

/** The lessons, oldest first, of a query for `COLUMNS` and whether each is shared. */
export function selectLessons(store: Store, sql: string, ...parameters: Parameter[]): Lesson[] {
  type Row = Omit<Lesson, "triggers" | "shared"> & { triggers: string; shared: number };
  return store.all<Row>(`${sql} ORDER BY created, id`, ...parameters).map((
    { triggers, shared, ...row },
  ) => ({ ...row, ...unpackRule(JSON.parse(triggers)), ...shared === 1 && { shared: true } }));
}

/** Which lesson files were loaded from a checkout. */
export interface Loaded {
  root: string;
  /** Changes whenever the files do. Null if the copy is known to be out of date. */
  stamp: string | null;
}

/** What was loaded for the checkout that calls know by this spelling of its root. */
export function loadedAt(store: Store, spelling: string): Loaded | undefined {
  return store.get("SELECT root, stamp FROM shared_checkouts WHERE spelling = ?", spelling);
}

const REAL_ROOT = "(SELECT root FROM shared_checkouts WHERE spelling = ?2)";

// Most kinds have no row at all, and this tells so in a tenth of the time of a search.
const ANY_OF_KIND = "SELECT 1 FROM triggers WHERE kind = ?";

const INDEXED_HERE = `SELECT lesson, kind FROM triggers
  WHERE kind = ?3 AND project IN ('', ?1, '${IN_CHECKOUT}' || ${REAL_ROOT})`;

// Files count only in a project where the person has started a session.
const IN_FORCE_HERE = `
  SELECT ${COLUMNS}, 1 AS shared FROM shared_lessons
  WHERE root = ${REAL_ROOT} AND id IN (SELECT value FROM json_each(?3))
    AND EXISTS (SELECT 1 FROM meta WHERE key = '${LAUNCHED}' || ?1)
  UNION ALL ${ACTIVE} AND NOT shared AND coalesce(project, ?1) = ?1
    AND id IN (SELECT value FROM json_each(?3))`;

/** The lessons that hold in a place and might match. Before a call, only guards do. */
export function lessonsFor(store: Store, input: MatchInput, place: Place | undefined): Lesson[] {
  const here = [place?.project ?? "", place?.root ?? ""];
  const found = Object.entries(LOOKUPS).flatMap(([kind, offeredBy]) => {
    const offered = offeredBy(input);
    if (offered === undefined || !store.get(ANY_OF_KIND, kind)) return [];
    const [test, value] = typeof offered === "string"
      ? ["instr(?4, needle)", offered]
      : ["needle IN (SELECT value FROM json_each(?4))", JSON.stringify([...new Set(offered)])];
    return store.all<{ lesson: string; kind: string }>(
      `${INDEXED_HERE} AND ${test}`,
      ...here,
      kind,
      value,
    );
  });
  if (found.length === 0) return [];
  const line = unquoted(input.call?.input ?? "");
  const near = selectLessons(
    store,
    IN_FORCE_HERE,
    ...here,
    JSON.stringify(found.map(({ lesson }) => lesson)),
  )
    .filter(({ tier }) => tier === "guard" || !input.stopping)
    .filter(({ id, triggers }) =>
      found.some(({ lesson, kind }) => lesson === id && kind !== "command") ||
      (triggers.commands?.some((form) => mayMatch(form, line)) ?? true)
    );
  // A file never takes the place of the person's own lesson, and its copy of one is not said twice.
  const own = near.filter(({ shared }) => !shared);
  return near.filter(({ shared, id, text, tier }) =>
    !shared || !own.some((each) => each.id === id || each.text === text && each.tier === tier)
  );
}

/** Whether some rule has to know the project's worktrees, or their branches. */
export function needsCheckouts(store: Store): boolean {
  const sql = "SELECT 1 FROM triggers WHERE kind = 'after-command' AND needle = 'worktree'";
  return store.get(sql) !== undefined;
}
