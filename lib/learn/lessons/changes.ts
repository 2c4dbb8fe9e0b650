/** A change to a lesson as the store sees it. It touches no file, so a hook can make one. */

import { appendToLedger } from "../../store/ledger.ts";
import type { Store } from "../../store/store.ts";
import { saveLesson } from "./catalog.ts";
import type { Draft } from "./draft.ts";
import type { Lesson } from "./lesson.ts";
import { resume } from "./suspension.ts";

/** What makes two lessons the same, whatever their tiers, modes and ids. */
export function identityOf({ text, scope, project, triggers, conditions }: Draft | Lesson): string {
  return JSON.stringify([text, scope, project, triggers, ...conditions ? [conditions] : []]);
}

/** Saves one of the person's own lessons: a new one, or what `before` has become. */
export function saveChange(store: Store, before: Lesson | undefined, after: Lesson): void {
  saveLesson(store, after);
  recordChange(store, before, after);
}

/** Enters a change in the ledger. A change also lifts a suspension. */
export function recordChange(
  store: Store,
  before: Lesson | undefined,
  after: Lesson,
): void {
  const { id, lineage, tier, scope, project, text, why } = after;
  resume(store, id);
  const moved = before?.tier !== tier || before.scope !== scope;
  if (
    !moved && identityOf(before) === identityOf(after) && before.why === why &&
    before.mode === after.mode
  ) return;
  const kind = !before ? "lesson_added" : moved ? "lesson_moved" : "lesson_edited";
  appendToLedger(store, kind, lineage, { id, tier, scope, project, text });
}
