/** Keeping candidates without being asked. It needs only a store, so a hook and a replay can do it. */

import type { Settings } from "../../store/settings/settings.ts";
import type { Store } from "../../store/store.ts";
import { saveChange } from "../lessons/changes.ts";
import { recordDecision, verdictOn } from "../lessons/decisions.ts";
import { lessonOf } from "../lessons/draft.ts";
import type { Lesson } from "../lessons/lesson.ts";
import { type Candidate, type CandidateSummary, canGuard, triggersOf } from "./candidates.ts";

/** Keeps a mined candidate as it stands. Undefined if it was decided on in the meantime. */
export function acceptUnchanged(
  store: Store,
  candidate: Candidate,
  tier: "reminder" | "guard",
  created = Date.now(),
  wording = { text: candidate.text, triggers: triggersOf(candidate) },
): Lesson | undefined {
  const { id, project } = candidate;
  const scope = project === null ? "global" : "project";
  const lesson = lessonOf(
    { ...wording, tier, scope, project },
    { id, lineage: id, created },
  );
  return store.transaction(() => {
    if (project === "" || verdictOn(store, id)) return undefined;
    recordDecision(store, id, "accepted");
    saveChange(store, undefined, lesson);
    return lesson;
  });
}

/** Whether `guard.auto` arms a candidate. */
export function isAutoGuard(
  candidate: CandidateSummary,
  settingsOf: (project: string | undefined) => Settings,
): boolean {
  return candidate.status === "confirmed" && candidate.verdict === undefined &&
    settingsOf(candidate.project ?? undefined)["guard.auto"] && canGuard(candidate);
}
