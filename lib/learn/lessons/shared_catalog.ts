/**
 * The store's copy of each checkout's lesson files, for the call hook, which cannot read them.
 * A checkout goes by its real root. Each shared lesson also has a row among the person's own.
 */

import { dropWordLists } from "../../store/precheck_files.ts";
import type { Store } from "../../store/store.ts";
import { indexTriggers, valuesOf } from "./catalog.ts";
import type { Lesson } from "./lesson.ts";
import { COLUMNS, IN_CHECKOUT, type Loaded, loadedAt, selectLessons } from "./lookup.ts";

export function loadedRoots(store: Store): string[] {
  return store.all<Loaded>("SELECT DISTINCT root FROM shared_checkouts").map(({ root }) => root);
}

/** The shared lessons of one checkout, by any spelling of its root. */
export function sharedLessonsAt(store: Store, spelling: string): Lesson[] {
  const sql = `SELECT ${COLUMNS}, 1 AS shared FROM shared_lessons WHERE root = ?`;
  return selectLessons(store, sql, loadedAt(store, spelling)?.root ?? spelling);
}

/** Makes `lessons` all the shared lessons of a checkout, which calls know by `spellings`. */
export function replaceSharedLessons(
  store: Store,
  { root, stamp }: Loaded,
  lessons: readonly Lesson[],
  spellings: readonly string[] = [],
): void {
  store.transaction(() => {
    store.run("DELETE FROM shared_lessons WHERE root = ?", root);
    store.run("DELETE FROM triggers WHERE project = ?", IN_CHECKOUT + root);
    dropWordLists(store);
    for (const lesson of lessons) {
      const sql = `INSERT INTO shared_lessons (root, ${COLUMNS}) VALUES (?${", ?".repeat(10)})`;
      store.run(sql, root, ...valuesOf(lesson));
      indexTriggers(store, lesson, IN_CHECKOUT + root);
    }
    for (const spelling of spellings) {
      store.run("REPLACE INTO shared_checkouts VALUES (?, ?, NULL)", spelling, root);
    }
    store.run("UPDATE shared_checkouts SET stamp = ? WHERE root = ?", stamp, root);
    mirror(store, root);
  });
}

/** Forgets a checkout that no longer exists. */
export function forgetCheckout(store: Store, root: string): void {
  store.transaction(() => {
    replaceSharedLessons(store, { root, stamp: null }, []);
    store.run("DELETE FROM shared_checkouts WHERE root = ?", root);
  });
}

/** Gives each shared lesson its row in `lessons`. A file never overwrites one of the person's own. */
function mirror(store: Store, newest: string): void {
  store.run("UPDATE lessons SET status = 'removed' WHERE shared");
  store.run(
    `REPLACE INTO lessons (${COLUMNS}, status, shared)
     SELECT ${COLUMNS}, 'active', 1 FROM shared_lessons
     WHERE id NOT IN (SELECT id FROM lessons WHERE status = 'active') ORDER BY root = ?`,
    newest,
  );
}
