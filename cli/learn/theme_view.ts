/** How a theme is shown. */

import { parentOf, toForwardSlashes } from "../../lib/base/paths.ts";
import { counted, dayOf } from "../../lib/base/text.ts";
import type { ParsedSkills } from "../../lib/host/installed_skills.ts";
import type { Launch } from "../../lib/host/session_files.ts";
import type { ListedTheme } from "../../lib/learn/queue/themes.ts";
import { quote } from "../../lib/learn/themes/evidence.ts";
import {
  findServingSkill,
  type KnownSkill,
  knownSkills,
  type ServingSkill,
} from "../../lib/learn/themes/serving_skill.ts";
import type { Workspace } from "../../lib/store/project/workspace.ts";
import type { Store } from "../../lib/store/store.ts";
import { paragraph, projectLabel } from "../base/layout.ts";
import { styled } from "../base/terminal.ts";

export interface ShownTheme extends ListedTheme {
  skill: ServingSkill | undefined;
}

/** With the id and the quotes, this fits 80 columns. */
const LONGEST_QUOTE = 66;

/** A session that starts at the top of a project. */
export function launchAt({ home }: Workspace, project: string): Launch {
  const host = toForwardSlashes(home.host);
  const user = toForwardSlashes(Deno.env.get("HOME") ?? parentOf(host));
  return { host, user, directory: project, root: project, project, env: {} };
}

/** The themes, each with the skill that serves it, if one does. */
export function withSkills(
  workspace: Workspace,
  index: Store,
  themes: readonly ListedTheme[],
): ShownTheme[] {
  const byProject = new Map<string, KnownSkill[]>();
  const parsed: ParsedSkills = new Map();
  const skillsOf = (project: string): KnownSkill[] =>
    knownSkills(index, launchAt(workspace, project), parsed);
  return themes.map((theme) => {
    const skills = byProject.getOrInsertComputed(theme.project, skillsOf);
    return { ...theme, skill: findServingSkill(index, theme, skills) };
  });
}

/** A theme for a person: its words, and below them its standing. */
export function themeText(theme: ShownTheme, labelOf = projectLabel): string {
  const { id, text, skill } = theme;
  return [
    `${styled("bold", id)}  ${quote(text, LONGEST_QUOTE)}`,
    styled("dim", paragraph(themeFacts(theme, labelOf), 2)),
    ...skill ? [styled("cyan", paragraph(skillText(skill), 2))] : [],
  ].join("\n");
}

export function themeFacts(theme: ListedTheme, labelOf = projectLabel): string {
  const { kind, prompts, sessions, earliest, latest, project, state } = theme;
  return [
    kind !== "unknown" && kind,
    `${counted(prompts.length, "time")} in ${counted(sessions, "session")}`,
    [...new Set([earliest, latest].map(dayOf))].join(" to "),
    labelOf(project),
    state !== "waiting" && state,
  ].filter(Boolean).join(" · ");
}

export function skillText({ name, installed, fired, of }: ServingSkill): string {
  return `The skill ${name}${installed ? "" : " (not installed here)"} serves it, and fired for ` +
    `${fired} of ${of}.`;
}

/** A theme for a program. */
export function themeJson(theme: ShownTheme): object {
  const { id, text, sessions, prompts, steps, proposed, kind, state, project, skill } = theme;
  const [earliest, latest] = [theme.earliest, theme.latest].map((at) => new Date(at).toISOString());
  return {
    ...{ id, text, sessions, prompts, steps, proposed, kind, state, earliest, latest },
    project: project || null,
    skill: skill ?? null,
  };
}
