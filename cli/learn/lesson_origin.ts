/** What `--from` and `--skill` give a new lesson: its triggers, its project and its text. */

import { UserError } from "../../lib/base/errors.ts";
import { nearest } from "../../lib/base/nearest.ts";
import { installedSkills } from "../../lib/host/installed_skills.ts";
import { modelMayChoose } from "../../lib/host/skill_fields.ts";
import type { Request } from "../../lib/learn/lessons/draft.ts";
import { hasTrigger, type Triggers } from "../../lib/learn/lessons/lesson.ts";
import { pointerText } from "../../lib/learn/lessons/theme_lessons.ts";
import { triggersOf } from "../../lib/learn/queue/candidates.ts";
import { candidatesById, findCandidate } from "../../lib/learn/queue/decide.ts";
import { type FoundTheme, tryFindTheme } from "../../lib/learn/queue/find_theme.ts";
import { themeTrigger } from "../../lib/learn/triggers/theme.ts";
import { findInstallation } from "../../lib/setup/doctor/installation.ts";
import { realPath } from "../../lib/store/project/checkout.ts";
import type { Workspace } from "../../lib/store/project/workspace.ts";
import { required } from "../base/command.ts";
import { notice } from "../base/terminal.ts";

export type Origin = Pick<Request, "lineage" | "scope" | "project" | "triggers"> & {
  isTheme?: true;
};

/** The theme that `--from` names, if it names one. */
export function themeNamed(workspace: Workspace, id: string | undefined): FoundTheme | undefined {
  const found = id === undefined ? undefined : tryFindTheme(workspace, id);
  if (!found || candidatesById(workspace, id!.toLowerCase()).length === 0) return found;
  found[Symbol.dispose]();
  throw new UserError(`Both a theme and a candidate start with "${id}"`, "Give more of the id");
}

/** A lesson with triggers of its `own` takes none from its origin. */
export function originOf(
  workspace: Workspace,
  id: string,
  { tier, scope }: Pick<Request, "tier" | "scope">,
  own: Triggers,
): Origin {
  const merge = (inherited: Triggers): Triggers => hasTrigger(own) ? own : { ...inherited, ...own };
  const living = (project: string | null): string =>
    livingProject(workspace, scope === "global" ? null : project);
  using found = themeNamed(workspace, id);
  if (found) {
    const { theme } = found;
    const project = living(theme.project);
    return {
      isTheme: true,
      lineage: theme.id,
      project,
      triggers: merge({ themes: [themeTrigger(theme)] }),
    };
  }
  const candidate = findCandidate(workspace, id);
  const triggers = merge(triggersOf(candidate, tier === "guard"));
  const needsFolder = tier ? tier === "note" : !hasTrigger(triggers);
  return {
    lineage: candidate.id,
    scope: candidate.project === null ? "global" : "project",
    project: needsFolder ? living(candidate.project) : candidate.project || workspace.here.project,
    triggers,
  };
}

/** This project stands in for one whose folder is gone, or is on another machine. */
function livingProject({ here }: Workspace, project: string | null): string {
  if (!project) return here.project;
  if (realPath(project) !== undefined) return project;
  notice(`It arose in ${project}, which does not exist, so this project stands in for it.`);
  return here.project;
}

/** The text that was typed, after a pointer to `skill` if one is named. */
export function textOf(
  workspace: Workspace,
  typed: string | undefined,
  skill: string | undefined,
): string {
  if (skill === undefined) {
    return required("TEXT", typed, 'For example: compound lesson add "The API needs Node 22"');
  }
  return [pointerTo(workspace, skill), typed].filter(Boolean).join(" ");
}

function pointerTo({ home }: Workspace, typed: string): string {
  const name = typed.replace(/^\//, "");
  const installed = installedSkills(findInstallation(home).launch);
  const skill = installed.find((each) => each.name === name);
  if (!skill) {
    const meant = nearest(name, installed.map((each) => each.name));
    throw new UserError(
      `No skill named "${name}" is installed here`,
      meant ? `Did you mean "${meant}"?` : "See `compound report skills`",
    );
  }
  if (modelMayChoose(skill.fields)) return pointerText(name);
  throw new UserError(
    `Only you can invoke "${name}", so the agent could not follow a pointer to it`,
    `Take disable-model-invocation out of ${skill.path}, or go on typing /${name}`,
  );
}
