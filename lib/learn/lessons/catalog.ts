/** Lessons in the store, and the index by which a hook finds the few that might match. */

import { signatureId } from "../../base/failures/failure.ts";
import type { Place } from "../../store/project/records.ts";
import type { Parameter, Store } from "../../store/store.ts";
import type { Lesson, Triggers } from "./lesson.ts";
import {
  type MatchInput,
  mayMatch,
  namesOf,
  requiredWords,
  type TriggerKind,
  unquoted,
  WORD,
} from "./match_input.ts";

/** What `lessons` and `shared_lessons` have in common, in the order of `valuesOf`. */
export const COLUMNS = "id, lineage, created, tier, scope, project, text, why, triggers, file";

const ACTIVE = `SELECT ${COLUMNS}, shared FROM lessons WHERE status = 'active'`;

export function valuesOf(lesson: Lesson): Parameter[] {
  const { id, lineage, created, tier, scope, project, text, why, triggers, file } = lesson;
  return [id, lineage, created, tier, scope, project, text, why, JSON.stringify(triggers), file];
}

/** The lessons, oldest first, of a query for `COLUMNS` and whether each is shared. */
export function selectLessons(store: Store, sql: string, ...parameters: Parameter[]): Lesson[] {
  type Row = Omit<Lesson, "triggers" | "shared"> & { triggers: string; shared: number };
  return store.all<Row>(`${sql} ORDER BY created, id`, ...parameters).map((
    { triggers, shared, ...row },
  ) => ({ ...row, triggers: JSON.parse(triggers), ...shared === 1 && { shared: true } }));
}

/** Every lesson once. A shared one is in the version that was loaded last. */
export function allLessons(store: Store): Lesson[] {
  return selectLessons(store, ACTIVE);
}

/** The lessons whose id starts with `prefix`. */
export function lessonsById(store: Store, prefix: string): Lesson[] {
  return selectLessons(store, `${ACTIVE} AND id >= ?1 AND id < ?1 || '~'`, prefix);
}

export function lessonsByText(store: Store, text: string): Lesson[] {
  return selectLessons(store, `${ACTIVE} AND text = ?`, text);
}

/** Adds a lesson of the person's own, or replaces the one with its id. */
export function saveLesson(store: Store, lesson: Lesson): void {
  store.transaction(() => {
    retireLesson(store, lesson.id);
    store.run(
      `REPLACE INTO lessons (${COLUMNS}, status) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'active')`,
      ...valuesOf(lesson),
    );
    if (lesson.tier !== "note") indexTriggers(store, lesson, lesson.project ?? "");
  });
}

/** Takes a lesson out of use. Its row stays, for the deliveries and the ledger that name it. */
export function retireLesson(store: Store, id: string): void {
  store.transaction(() => {
    if (store.run("UPDATE lessons SET status = 'removed' WHERE id = ?", id) === 0) return;
    store.run("DELETE FROM triggers WHERE lesson = ? AND instr(project, ?) != 1", id, IN_CHECKOUT);
  });
}

/** With a root after it, this stands in the index for the project of a checkout's shared lessons. */
export const IN_CHECKOUT = "checkout:";

/** Enters a lesson's triggers in the index: for a project, for a checkout, or with "" for all. */
export function indexTriggers(store: Store, { id, triggers }: Lesson, where: string): void {
  for (const [kind, needle] of needlesOf(triggers)) {
    store.run("INSERT OR IGNORE INTO triggers VALUES (?, ?, ?, ?)", kind, where, needle, id);
  }
}

function longest(words: readonly string[]): string {
  return words.reduce((best, word) => word.length >= best.length ? word : best, "");
}

/** For each trigger, a piece of text without which it cannot match. */
function needlesOf(triggers: Triggers): [TriggerKind, string][] {
  const { commands = [], signatures = [], tools = [], errors = [], keywords = [], paths = [] } =
    triggers;
  const literal = (glob: string): string =>
    /[{(![\\]/.test(glob) ? "" : longest(glob.replace(/^\.\//, "").split(/[*?/]/));
  const needles: Record<TriggerKind, string[]> = {
    command: commands.map((command) => requiredWords(command).at(-1)?.match(WORD)?.at(-1) ?? ""),
    signature: signatures.map(signatureId),
    tool: tools.map((tool) => tool.toLowerCase()),
    error: errors.map((text) => text.toLowerCase()),
    keyword: keywords.length > 0 ? [longest(keywords).toLowerCase()] : [],
    path: paths.map(literal),
  };
  return Object.entries(needles).flatMap(([kind, list]) =>
    list.map((needle): [TriggerKind, string] => [kind as TriggerKind, needle])
  );
}

const REAL_ROOT = "(SELECT root FROM shared_checkouts WHERE spelling = ?2)";

const INDEXED_HERE = `SELECT lesson FROM triggers
  WHERE kind = ?3 AND project IN ('', ?1, '${IN_CHECKOUT}' || ${REAL_ROOT})`;

// A checkout's file takes the place of the person's own copy of that lesson.
const IN_FORCE_HERE = `
  SELECT ${COLUMNS}, 1 AS shared FROM shared_lessons
  WHERE root = ${REAL_ROOT} AND id IN (SELECT value FROM json_each(?3))
  UNION ALL ${ACTIVE} AND NOT shared AND coalesce(project, ?1) = ?1
    AND id IN (SELECT value FROM json_each(?3))
    AND NOT EXISTS (SELECT 1 FROM shared_lessons WHERE root = ${REAL_ROOT} AND id = lessons.id)`;

/** The lessons that hold in a place and might match. Before a call, only guards do. */
export function lessonsFor(
  store: Store,
  occasion: MatchInput,
  place: Place | undefined,
): Lesson[] {
  const { call, failure, error, prompt, paths } = occasion;
  const here = [place?.project ?? "", place?.root ?? ""];
  const find = (kind: TriggerKind, test: string, value: string | undefined): string[] =>
    value === undefined ? [] : store
      .all<{ lesson: string }>(`${INDEXED_HERE} AND ${test}`, ...here, kind, value)
      .map(({ lesson }) => lesson);
  const among = (kind: TriggerKind, values: string[] | undefined): string[] =>
    find(kind, "needle IN (SELECT value FROM json_each(?4))", values && JSON.stringify(values));
  const inside = (kind: TriggerKind, text: string | undefined): string[] =>
    find(kind, "instr(?4, needle)", text);

  const text = call?.kind === "shell" ? unquoted(call.input) : undefined;
  const byCommand = among(
    "command",
    text === undefined ? text : ["", ...new Set(text.match(WORD))],
  );
  const byOther = [
    ...among("signature", failure && [failure.signature]),
    ...among("tool", call && namesOf(call)),
    ...inside("error", error),
    ...inside("keyword", prompt),
    ...inside("path", paths?.join("\n")),
  ];
  const ids = [...byCommand, ...byOther];
  if (ids.length === 0) return [];
  const near = selectLessons(store, IN_FORCE_HERE, ...here, JSON.stringify(ids))
    .filter(({ tier }) => tier === "guard" || !occasion.stopping)
    .filter(({ id, triggers }) =>
      byOther.includes(id) || triggers.commands?.some((trigger) => mayMatch(trigger, text ?? ""))
    );
  const sharedTexts = new Set(near.flatMap(({ shared, text }) => shared ? text : []));
  return near.filter(({ shared, text }) => shared || !sharedTexts.has(text));
}
