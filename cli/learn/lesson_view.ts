/** How a lesson is shown. */

import { dayOf } from "../../lib/base/text.ts";
import { conditionsOf } from "../../lib/learn/conditions/table.ts";
import {
  type Lesson,
  listsOf,
  type Rule,
  TRIGGER_LISTS,
  unknownParts,
} from "../../lib/learn/lessons/lesson.ts";
import { placeOf, type Problem } from "../../lib/learn/sharing/problem.ts";
import { paragraph, projectLabel } from "../base/layout.ts";
import { styled } from "../base/terminal.ts";

/** What this machine knows of a lesson, beyond the lesson itself. */
export interface Standing {
  suspended?: boolean;
}

/** A lesson for a person: what it is, what it says and when it fires. */
export function lessonText(
  lesson: Lesson,
  { suspended }: Standing = {},
  labelOf = projectLabel,
): string {
  const { id, tier, project, created, text, file, mode, shared } = lesson;
  const facts = [mode ? `${tier} (${mode})` : tier, labelOf(project), dayOf(created)];
  if (shared) facts.push("shared");
  if (suspended) facts.push(styled("yellow", "suspended"));
  const details = [
    ...tier === "note" ? [] : [ruleText(lesson)],
    ...file ? [`In ${file}`] : [],
  ];
  return [
    `${styled("bold", id)}  ${facts.join(" · ")}`,
    paragraph(text, 2),
    styled("dim", paragraph(details.join("\n"), 2)),
  ].join("\n");
}

/** When a lesson fires, in words. */
export function ruleText(rule: Rule): string {
  const { triggers, conditions } = rule;
  const unknown = unknownParts(rule);
  if (unknown.length > 0) {
    return `Never fires: this version does not know ${
      unknown.join(" or ")
    }. Run \`compound update\``;
  }
  const only = conditionsOf(conditions).map(([kind, values]) => `; only ${kind.describe(values)}`)
    .join("");
  const fixes = triggers.commands && triggers.fixes || [];
  const any = listsOf(triggers).flatMap(([kind, values]) => kind.describe(values));
  const unless = fixes.map((fix) => `; not on \`${fix}\``).join("");
  return `Fires on ${any.join(", or ")}${unless}${only}`;
}

/** A lesson for a program. */
export function lessonJson(lesson: Lesson, { suspended = false }: Standing = {}): object {
  const { id, text, tier, scope, project, why, file, created, triggers } = lesson;
  const lists = [...TRIGGER_LISTS, "fixes" as const].map((list) => [list, triggers[list] ?? []]);
  return {
    id,
    text,
    tier,
    scope,
    project,
    why,
    file,
    shared: lesson.shared ?? false,
    suspended,
    created: new Date(created).toISOString(),
    triggers: Object.fromEntries(lists),
    conditions: lesson.conditions ?? {},
    mode: tier === "guard" ? lesson.mode ?? "once" : null,
  };
}

/** One line that says what became of a lesson that was asked for. */
export function keptText({ lesson, added }: { lesson: Lesson; added: boolean }): string {
  return `${added ? "Kept" : "Already kept"} ${lesson.id} as ${placementText(lesson)}.`;
}

/** A lesson's tier and place: "a guard for all projects". */
export function placementText({ tier, file, project }: Lesson): string {
  return `a ${tier} ${file ? `in ${file}` : `for ${projectLabel(project)}`}`;
}

/** What is wrong with a lesson file, and what to do about it. */
export function problemText(problem: Problem): string {
  return `${styled("bold", placeOf(problem))}: ${problem.message}\n  ${problem.nextStep}`;
}
