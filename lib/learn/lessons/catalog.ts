/** Lessons in the store, and their rows in the index of triggers. */

import { dropWordLists } from "../../store/precheck_files.ts";
import type { Parameter, Store } from "../../store/store.ts";
import type { Lesson } from "./lesson.ts";
import { ACTIVE, COLUMNS, IN_CHECKOUT, selectLessons } from "./lookup.ts";
import { needlesOf } from "./needles.ts";
import { packRule } from "./packed_rule.ts";

export function valuesOf(lesson: Lesson): Parameter[] {
  const { id, lineage, created, tier, scope, project, text, why, file } = lesson;
  const triggers = JSON.stringify(packRule(lesson));
  return [id, lineage, created, tier, scope, project, text, why, triggers, file];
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
    dropWordLists(store);
  });
}

/** Enters a lesson's triggers in the index: for a project, for a checkout, or with "" for all. */
export function indexTriggers(store: Store, lesson: Lesson, where: string): void {
  dropWordLists(store);
  for (const [kind, needle] of needlesOf(lesson)) {
    store.run("INSERT OR IGNORE INTO triggers VALUES (?, ?, ?, ?)", kind, where, needle, lesson.id);
  }
}
