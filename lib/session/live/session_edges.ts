/** What the session hook does only as a session starts or ends. It is loaded on demand. */

import type { SessionEvent } from "../../base/event.ts";
import { listedSkills } from "../../host/skills.ts";
import { callsOfSession } from "../../learn/history/calls.ts";
import { noteChangesBy } from "../../learn/lessons/untold.ts";
import { saveEvidence } from "../../learn/mining/evidence.ts";
import { acceptUnchanged, isAutoGuard } from "../../learn/queue/arm.ts";
import { listCandidates } from "../../learn/queue/candidates.ts";
import { updateBacktests } from "../../learn/queue/mine.ts";
import { reviseCandidates } from "../../learn/queue/revise.ts";
import { updateThemes } from "../../learn/queue/themes.ts";
import { plainLesson } from "../../learn/queue/unasked.ts";
import { mentionQueue } from "../../learn/queue/upkeep.ts";
import { announceAdvice } from "../../learn/review/schedule.ts";
import { findEvidence } from "../../learn/sources/sources.ts";
import {
  applyPromptSetting,
  isFirstWithPrompts,
  PROMPTS_KEPT,
} from "../../learn/themes/setting.ts";
import { inBursts } from "../../store/bulk.ts";
import type { HookContext } from "../../store/hook_context.ts";
import { hostAround } from "../../store/open.ts";
import type { Place } from "../../store/project/records.ts";
import type { Store } from "../../store/store.ts";
import { sweep } from "../../store/sweep.ts";
import { recordSkills } from "./skill_pointer.ts";

/** Grouping more prompts than this would hold the host up, and waits for a command. */
const MOST_GROUPED_IN_HOOK = 1000;

/** Readies the store for a session, and returns the news for the person, if they are there. */
export function startSession(
  store: Store,
  { session, at }: SessionEvent,
  place: Place | undefined,
  { settingsOf, attended, command }: HookContext,
): (string | undefined)[] {
  const settings = settingsOf(place?.project);
  sweep(store, { historyDays: settings["history.days"], liveSession: session });
  if (place && settings["nudge.skills"]) {
    recordSkills(store, place.root, listedSkills(hostAround(store), place.root));
  }
  reviseCandidates(store);
  applyPromptSetting(store);
  if (settings["guard.auto"]) armGuards(store, session, settingsOf);
  if (!attended) return [];
  return [
    announceAdvice(store, command, at),
    mentionQueue(store, command, at),
    isFirstWithPrompts(store, store)
      ? `${PROMPTS_KEPT} \`${command} config set history.prompts off\``
      : undefined,
  ];
}

/** Brings the queue and the project's themes up to date, so that they appear with no `learn`. */
export function endSession(store: Store, session: string, project: string): void {
  // No call hook sees a refusal, or a call that it had to skip. Only the transcript has those.
  const evidence = findEvidence(callsOfSession(store, session));
  inBursts(store, evidence, (each) => saveEvidence(store, each));
  reviseCandidates(store);
  const large = "SELECT 1 FROM prompts WHERE project = ? LIMIT 1 OFFSET ?";
  if (store.get(large, project, MOST_GROUPED_IN_HOOK)) return;
  updateThemes({ index: store, own: store }, project);
}

function armGuards(store: Store, session: string, settingsOf: HookContext["settingsOf"]): void {
  updateBacktests(store);
  using _noting = noteChangesBy(store, session);
  for (const candidate of listCandidates({ index: store, own: store })) {
    if (!isAutoGuard(candidate, settingsOf)) continue;
    acceptUnchanged(store, candidate, "guard", Date.now(), plainLesson(candidate));
  }
}
