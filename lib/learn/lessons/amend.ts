/** What a lesson becomes when a person changes some of it. */

import { type Draft, draftLesson } from "./draft.ts";
import {
  hasTrigger,
  type Lesson,
  listsOf,
  type Scope,
  type Tier,
  type Triggers,
} from "./lesson.ts";
import { workingFormsIn } from "./working_form.ts";

/** What to change. Each list of triggers that is given replaces the lesson's list of that kind. */
export interface Changes {
  text?: string;
  tier?: Tier;
  scope?: Scope;
  why?: string;
  triggers?: Triggers;
}

/** A lesson with some changes. `project` is where a global lesson goes if it is narrowed. */
export function amendLesson(lesson: Lesson, changes: Changes, project: string): Draft {
  const { text = lesson.text, scope = lesson.scope, triggers: given = {} } = changes;
  const { commands = [], fixes = [], exact } = lesson.triggers;
  // Working forms that were read from the text follow the text.
  const inText = workingFormsIn(lesson.text, commands);
  const stated = fixes.some((fix) => !inText.includes(fix)) || exact;
  const triggers: Triggers = {
    ...lesson.triggers,
    ...!stated && { fixes: [] },
    // A command that a person gives is no longer the one that was mined.
    ...given.commands && { exact: false },
    ...given,
  };
  const gainsTrigger = lesson.tier === "note" && hasTrigger(given) && scope !== "memory";
  return draftLesson({
    text,
    tier: changes.tier ?? (gainsTrigger ? "reminder" : lesson.tier),
    scope,
    project: lesson.project ?? project,
    triggers,
    why: changes.why ?? lesson.why ?? undefined,
  });
}

/** Whether a draft would stop calls that `before` did not, and so has to pass a backtest. */
export function armsGuard(before: Lesson | undefined, draft: Draft): boolean {
  const reach = ({ tier, project, triggers }: Lesson | Draft): string =>
    JSON.stringify([
      tier,
      project,
      listsOf(triggers).filter(([kind]) => kind.canStop),
      triggers.fixes,
      triggers.exact,
    ]);
  return draft.tier === "guard" && (!before || reach(before) !== reach(draft));
}
