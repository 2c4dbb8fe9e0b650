/** What a lesson becomes when a person changes some of it. */

import { UserError } from "../../base/errors.ts";
import type { Conditions } from "../conditions/table.ts";
import { type Draft, draftLesson } from "./draft.ts";
import {
  hasTrigger,
  isStoppable,
  type Lesson,
  listsOf,
  type Mode,
  type Scope,
  type Tier,
  type Triggers,
  unknownParts,
} from "./lesson.ts";
import { workingFormsIn } from "./working_form.ts";

/** What to change. Each list that is given replaces the lesson's list of that kind. */
export interface Changes {
  text?: string;
  tier?: Tier;
  scope?: Scope;
  why?: string;
  triggers?: Triggers;
  conditions?: Conditions;
  mode?: Mode;
}

/** A lesson with some changes. `project` is where a global lesson goes if it is narrowed. */
export function amendLesson(lesson: Lesson, changes: Changes, project: string): Draft {
  requireKnown(lesson);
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
  const tier = changes.tier ??
    (changes.mode || given.at?.length ? "guard" : gainsTrigger ? "reminder" : lesson.tier);
  return draftLesson({
    text,
    tier,
    conditions: { ...lesson.conditions, ...changes.conditions },
    mode: changes.mode ?? (tier === "guard" ? lesson.mode : undefined),
    scope,
    project: lesson.project ?? project,
    triggers,
    why: changes.why ?? lesson.why ?? undefined,
  });
}

/** Refuses to rewrite a lesson of a newer version, which would lose what this one does not know. */
export function requireKnown(lesson: Lesson): void {
  const [unknown] = unknownParts(lesson);
  if (unknown) {
    throw new UserError(
      `This version does not know ${unknown} of that lesson`,
      "Run `compound update`",
    );
  }
}

/** Whether a draft would stop calls that `before` did not, and so is backtested. */
export function armsGuard(before: Lesson | undefined, draft: Draft): boolean {
  const reach = ({ tier, project, triggers, conditions }: Lesson | Draft): string => {
    const stopping = listsOf(triggers).filter(([kind, [first]]) => isStoppable(kind.moment(first)));
    return JSON.stringify([tier, project, stopping, triggers.fixes, triggers.exact, conditions]);
  };
  return draft.tier === "guard" && (!before || reach(before) !== reach(draft));
}
