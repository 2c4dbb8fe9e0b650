/** The lessons that a theme's prompts bring up: a rule, or a pointer that names a skill. */

import type { Workspace } from "../../store/project/workspace.ts";
import { themeIdIn } from "../triggers/theme.ts";
import { recordDecision } from "./decisions.ts";
import { type Draft, draftLesson } from "./draft.ts";
import { addLesson, listLessons, removeLesson, reviseLesson } from "./keep.ts";
import type { Lesson, Scope } from "./lesson.ts";
import { noteUptake } from "./nudges.ts";

/** A skill, and the place where it is installed. */
export interface PlacedSkill {
  skill: string;
  scope: Scope;
  project: string;
}

export function pointerText(skill: string): string {
  return `For a request like this one, use the skill "${skill}".`;
}

/** The skill that a lesson points to. The text alone says so, and thus survives sharing and export. */
export function skillNamedBy({ text }: Pick<Lesson, "text">): string | undefined {
  return /\bthe skill "([^"\s]+)"/i.exec(text)?.[1];
}

/**
 * Keeps a draft that comes from a theme. A lesson with the same text takes the trigger on, in
 * place of an older one for that theme, so that the agent never gets one line twice.
 */
export function keepForTheme(
  workspace: Workspace,
  draft: Draft,
): { lesson: Lesson; added: boolean } {
  const [trigger] = draft.triggers.themes ?? [];
  const same = listLessons(workspace).find(({ text, scope, project, tier, shared }) =>
    text === draft.text && scope === draft.scope && project === draft.project &&
    tier === draft.tier && !shared
  );
  const had = same?.triggers.themes ?? [];
  if (draft.lineage) noteUptake(workspace.store, "theme", { subject: draft.lineage });
  if (!trigger || !same) return addLesson(workspace, draft);
  if (had.includes(trigger)) return { lesson: same, added: false };
  const id = themeIdIn(trigger);
  const themes = [...had.filter((each) => themeIdIn(each) !== id), trigger].sort();
  const { why = same.why ?? undefined, conditions = same.conditions, mode = same.mode } = draft;
  const revised = { ...draft, why, conditions, mode };
  return workspace.store.transaction(() => {
    recordDecision(workspace.store, id, "accepted");
    const triggers = { ...same.triggers, themes };
    return { lesson: reviseLesson(workspace, same, { ...revised, triggers }), added: true };
  });
}

/** Has the prompts that `trigger` matches bring a pointer to a skill. */
export function tieSkill(workspace: Workspace, placed: PlacedSkill, trigger: string): Lesson {
  const { skill, scope, project } = placed;
  const request = { text: pointerText(skill), scope, project, lineage: themeIdIn(trigger) };
  const draft = draftLesson({ ...request, triggers: { themes: [trigger] } });
  return keepForTheme(workspace, draft).lesson;
}

/** Removes the person's own pointers to a skill that is gone, and returns the shared ones. */
export function untieSkill(workspace: Workspace, { skill, scope, project }: PlacedSkill): Lesson[] {
  const pointers = listLessons(workspace).filter((lesson) =>
    lesson.triggers.themes && skillNamedBy(lesson) === skill &&
    (scope === "global" || lesson.project === project)
  );
  for (const lesson of pointers) if (!lesson.shared) removeLesson(workspace, lesson);
  return pointers.filter(({ shared }) => shared);
}
