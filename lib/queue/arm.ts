/** Keeping candidates without being asked. It needs only a store, so a hook and a replay can do it. */

import { saveLesson } from "../lessons/catalog.ts";
import { decide, verdictOn } from "../lessons/decisions.ts";
import type { Lesson } from "../lessons/lesson.ts";
import type { Settings } from "../settings.ts";
import { appendToLedger } from "../store/ledger.ts";
import type { Store } from "../store/store.ts";
import { type Candidate, canGuard, triggersOf } from "./candidates.ts";

/** Keeps a mined candidate as it stands. Undefined if it was decided on in the meantime. */
export function keepAsIs(
  store: Store,
  candidate: Candidate,
  tier: "reminder" | "guard",
  created = Date.now(),
): Lesson | undefined {
  const { id, text, project } = candidate;
  const scope = project === null ? "global" : "project";
  const triggers = triggersOf(candidate);
  const lesson: Lesson = {
    id,
    lineage: id,
    created,
    tier,
    scope,
    project,
    text,
    why: null,
    triggers,
    file: null,
  };
  return store.transaction(() => {
    if (project === "" || verdictOn(store, id)) return undefined;
    saveLesson(store, lesson);
    decide(store, id, "accepted");
    appendToLedger(store, "lesson_added", id, { id, tier, scope, project, text });
    return lesson;
  });
}

/** Whether `guard.auto` arms a candidate. */
export function armsItself(
  candidate: Candidate,
  settingsOf: (project: string | undefined) => Settings,
): boolean {
  return candidate.status === "confirmed" && candidate.verdict === undefined &&
    settingsOf(candidate.project ?? undefined)["guard.auto"] && canGuard(candidate);
}
