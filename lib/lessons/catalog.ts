/** Lessons in the store, and the index by which a hook finds the few that might match. */

import { signatureId } from "../failures/failure.ts";
import type { Place } from "../project/records.ts";
import type { Parameter, Store } from "../store/store.ts";
import type { Lesson, Triggers } from "./lesson.ts";
import {
  mayMatch,
  namesOf,
  type Occasion,
  requiredWords,
  type TriggerKind,
  unquoted,
} from "./occasion.ts";

const COLUMNS = "id, lineage, created, tier, scope, project, text, why, triggers, file";

function select(store: Store, condition: string, ...parameters: Parameter[]): Lesson[] {
  return store.all<Omit<Lesson, "triggers"> & { triggers: string }>(
    `SELECT ${COLUMNS} FROM lessons WHERE status = 'active' AND ${condition} ORDER BY created, id`,
    ...parameters,
  ).map((row) => ({ ...row, triggers: JSON.parse(row.triggers) }));
}

export function allLessons(store: Store): Lesson[] {
  return select(store, "true");
}

/** The lessons whose id starts with `prefix`. */
export function lessonsById(store: Store, prefix: string): Lesson[] {
  return select(store, "id >= ?1 AND id < ?1 || '~'", prefix);
}

export function lessonsByText(store: Store, text: string): Lesson[] {
  return select(store, "text = ?", text);
}

/** Adds a lesson, or replaces the one with its id. */
export function saveLesson(store: Store, lesson: Lesson): void {
  const { id, lineage, created, tier, scope, project, text, why, triggers, file } = lesson;
  store.transaction(() => {
    store.run(
      `REPLACE INTO lessons (${COLUMNS}, status) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'active')`,
      ...[id, lineage, created, tier, scope, project, text, why, JSON.stringify(triggers), file],
    );
    store.run("DELETE FROM triggers WHERE lesson = ?", id);
    for (const [kind, needle] of tier === "note" ? [] : needlesOf(triggers)) {
      store.run(
        "INSERT OR IGNORE INTO triggers VALUES (?, ?, ?, ?)",
        kind,
        project ?? "",
        needle,
        id,
      );
    }
  });
}

/** Takes a lesson out of use. Its row stays, for the deliveries and the ledger that name it. */
export function retireLesson(store: Store, id: string): void {
  store.transaction(() => {
    store.run("UPDATE lessons SET status = 'removed' WHERE id = ?", id);
    store.run("DELETE FROM triggers WHERE lesson = ?", id);
  });
}

const WORD = /[\w.+-]+/g;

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
    tool: tools,
    error: errors.map((text) => text.toLowerCase()),
    keyword: keywords.length > 0 ? [longest(keywords).toLowerCase()] : [],
    path: paths.map(literal),
  };
  return Object.entries(needles).flatMap(([kind, list]) =>
    list.map((needle): [TriggerKind, string] => [kind as TriggerKind, needle])
  );
}

/** The lessons of a project, and the global ones, that might match. Before a call, only guards do. */
export function lessonsFor(
  store: Store,
  occasion: Occasion,
  place: Place | undefined,
): Lesson[] {
  const { call, failure, error, prompt, paths } = occasion;
  const find = (kind: TriggerKind, test: string, value: string | undefined): string[] =>
    value === undefined ? [] : store.all<{ lesson: string }>(
      `SELECT lesson FROM triggers WHERE kind = ? AND project IN ('', ?) AND ${test}`,
      ...[kind, place?.project ?? "", value],
    ).map(({ lesson }) => lesson);
  const among = (kind: TriggerKind, values: string[] | undefined): string[] =>
    find(kind, "needle IN (SELECT value FROM json_each(?))", values && JSON.stringify(values));
  const inside = (kind: TriggerKind, text: string | undefined): string[] =>
    find(kind, "instr(?, needle)", text);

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
  return select(store, "id IN (SELECT value FROM json_each(?))", JSON.stringify(ids))
    .filter(({ tier }) => tier === "guard" || !occasion.stopping)
    .filter(({ id, triggers }) =>
      byOther.includes(id) || triggers.commands?.some((trigger) => mayMatch(trigger, text ?? ""))
    );
}
