/** Whether a lesson's triggers match what just happened, and how closely. */

import type { MatchInput } from "../triggers/match_input.ts";
import { type Lesson, listsOf, type Triggers } from "./lesson.ts";

export interface Match {
  kind: string;
  rank: number;
  /** The trigger as it was written. */
  trigger: string;
}

/** A lesson with the trigger that matched. */
export interface Hit extends Match {
  lesson: Lesson;
}

/** The most specific trigger that matches. */
export function match(triggers: Triggers, input: MatchInput): Match | undefined {
  for (const [each, values] of listsOf(triggers).sort(([a], [b]) => b.rank - a.rank)) {
    const trigger = each.match(values, input, triggers);
    if (trigger !== undefined) return { kind: each.kind, rank: each.rank, trigger };
  }
  return undefined;
}

/** The lessons that match, the most specific first. */
export function findHits(lessons: readonly Lesson[], input: MatchInput): Hit[] {
  return lessons.flatMap((lesson) => {
    const found = match(lesson.triggers, input);
    return found ? { ...found, lesson } : [];
  }).sort(byPrecedence);
}

/** The order of delivery: the person's own, the more specific trigger, a project's, the newer. */
export function byPrecedence(a: Hit, b: Hit): number {
  return Number(a.lesson.shared ?? 0) - Number(b.lesson.shared ?? 0) || b.rank - a.rank ||
    b.trigger.split(/[ /]/).length - a.trigger.split(/[ /]/).length ||
    Number(!a.lesson.project) - Number(!b.lesson.project) || b.lesson.created - a.lesson.created;
}
