/** Retiring a skill, forged or not. */

import { untieSkill } from "../../learn/lessons/theme_lessons.ts";
import type { Workspace } from "../../store/project/workspace.ts";
import { skillPath, type SkillScope } from "../skill/install.ts";
import { archiveSkill, findSkill } from "../skill/retire.ts";
import { markTriedSkills } from "./catch_up.ts";
import { type Details, record, rowsOf } from "./ledger.ts";

/** Archives a skill, and removes the pointers to it. If it was forged, the ledger's row names its forge. */
export function retireSkill(
  workspace: Workspace,
  skill: string,
  { why, scope }: { why: string; scope: SkillScope | undefined },
): Details["retire"] & { sharedPointers: string[] } {
  const { store, home, here } = workspace;
  const site = { home, root: here.root, skill };
  return store.transaction(() => {
    const path = findSkill(site, scope);
    const isGlobal = path === skillPath(site, "global");
    // A project's skill may have been forged in another of its worktrees.
    const origin = rowsOf(store, ["done", "install"]).findLast((row) =>
      row.skill === skill &&
      (row.path === path || !isGlobal && row.scope === "project" && row.project === here.project)
    );
    const archive = archiveSkill(
      site,
      path,
      why,
      (putBack) => store.whenEnded((committed) => committed || putBack()),
    );
    const retired = { skill, path, archive, why };
    const unforged = { forge: null, name: skill, lineage: skill, project: here.project };
    const { forge, name, lineage, project } = origin ?? unforged;
    record(store, { id: forge, name, lineage, project }, "retire", retired);
    markTriedSkills(store);
    const gone = { skill, scope: isGlobal ? "global" : "project", project: here.project } as const;
    return { ...retired, sharedPointers: untieSkill(workspace, gone).map(({ id }) => id) };
  });
}
