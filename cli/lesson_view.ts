/** How a lesson is shown. */

import type { Lesson, Triggers } from "../lib/lessons/lesson.ts";
import { dayOf } from "../lib/text.ts";
import { paragraph, projectLabel } from "./layout.ts";
import { styled } from "./terminal.ts";

/** A lesson for a person: what it is, what it says and when it fires. */
export function lessonText(lesson: Lesson): string {
  const { id, tier, project, created, text, file, triggers } = lesson;
  const heading = `${styled("bold", id)}  ${tier} · ${projectLabel(project)} · ${dayOf(created)}`;
  const when = file ? `In ${file}` : triggersText(triggers);
  return [heading, paragraph(text, 2), styled("dim", paragraph(when, 2))].join("\n");
}

function triggersText(triggers: Triggers): string {
  const { commands = [], signatures = [], errors = [], tools = [], keywords = [], paths = [] } =
    triggers;
  const fixes = commands.length > 0 ? triggers.fixes ?? [] : [];
  const any = [
    ...commands.map((command) => `the command \`${command}\``),
    ...signatures.map(({ key }) => `this failure of \`${key}\``),
    ...errors.map((error) => `an error with "${error}"`),
    ...tools.map((tool) => `the tool ${tool}`),
    ...keywords.length > 0
      ? [`a prompt with ${keywords.map((word) => `"${word}"`).join(" and ")}`]
      : [],
    ...paths.map((path) => `an edit of ${path}`),
  ];
  const unless = fixes.map((fix) => `; not on \`${fix}\``).join("");
  return `Fires on ${any.join(", or ")}${unless}`;
}

/** A lesson for a program. */
export function lessonJson(lesson: Lesson): object {
  const { id, text, tier, scope, project, why, file, created, triggers } = lesson;
  const { commands = [], errors = [], signatures = [], tools = [], keywords = [], paths = [] } =
    triggers;
  return {
    id,
    text,
    tier,
    scope,
    project,
    why,
    file,
    created: new Date(created).toISOString(),
    triggers: { commands, errors, signatures, tools, keywords, paths, fixes: triggers.fixes ?? [] },
  };
}

/** One line that says what became of a lesson that was asked for. */
export function keptText({ lesson, added }: { lesson: Lesson; added: boolean }): string {
  const where = lesson.file ? `in ${lesson.file}` : `for ${projectLabel(lesson.project)}`;
  return `${added ? "Kept" : "Already kept"} ${lesson.id} as a ${lesson.tier} ${where}.`;
}
