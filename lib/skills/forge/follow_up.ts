/** After a forge: trying its skill on the problem that caused it, and judging the result. */

import { UserError } from "../../base/errors.ts";
import type { Workspace } from "../../store/project/workspace.ts";
import { markTriedSkills } from "./catch_up.ts";
import { applyCommand, type Forge } from "./forge.ts";
import { type Details, record, rowsOf, themeOf } from "./ledger.ts";
import { forgesCalled } from "./target.ts";
import { wasUsed } from "./uses.ts";

const FORGE_FAILED = 5;

/** A forge that ended in a skill. */
export type DoneForge = Forge & { skill: string };

/** Records how the skill fared on its problem. Any outcome counts as a try. */
export function recordApply(
  workspace: Workspace,
  name: string,
  apply: Omit<Details["apply"], "skill">,
): DoneForge {
  const { store } = workspace;
  return store.transaction(() => {
    const forges = nearestForgesNamed(workspace, name);
    // A later attempt that failed leaves the earlier skill in place, and still untried.
    const forge = forges.filter(isDone).find(({ settled }) => settled === null) ??
      latestDone(forges);
    record(store, forge, "apply", { skill: forge.skill, ...apply });
    markTriedSkills(store);
    return forge;
  });
}

/** Records whether the skill worked. `force` lifts the need for an apply, and nothing else. */
export function recordVerdict(
  workspace: Workspace,
  name: string,
  { force, ...verdict }: Omit<Details["verdict"], "skill" | "forced" | "useSeen"> & {
    force: boolean;
  },
): DoneForge & { useSeen: boolean } {
  const { store } = workspace;
  return store.transaction(() => {
    const forge = latestDone(nearestForgesNamed(workspace, name), FORGE_FAILED);
    const useSeen = wasUsed(store, forge);
    const isTried = rowsOf(store, ["apply"], forge.id).length > 0 ||
      useSeen && themeOf(store, forge);
    const forced = !isTried;
    if (forced && !force) {
      throw new UserError(
        `The skill "${forge.skill}" has not been applied, so there is nothing to judge`,
        `Try it and record that with \`${applyCommand(forge.skill)}\`, or add --force`,
      );
    }
    if (verdict.evidence === null && verdict.verdict !== "UNKNOWN") {
      throw new UserError(
        `The verdict ${verdict.verdict} needs --evidence`,
        "Quote the output that shows it. Only UNKNOWN needs none",
      );
    }
    record(store, forge, "verdict", { skill: forge.skill, ...verdict, forced, useSeen });
    return { ...forge, useSeen };
  });
}

/** The forges that answer to a name: this project's if one of them has an outcome, else all. */
export function nearestForgesNamed({ store, here }: Workspace, name: string): Forge[] {
  const forges = forgesCalled(store, name);
  const own = forges.filter(({ project }) => project === here.project);
  return own.some(hasOutcome) ? own : forges;
}

export function isDone(forge: Forge): forge is DoneForge {
  return forge.status === "done";
}

/** The forge that had the latest outcome, which must have been a skill. */
export function latestDone(forges: readonly Forge[], exitCodeIfFailed?: number): DoneForge {
  const forge = forges.find(hasOutcome) ?? forges[0]!;
  if (isDone(forge)) return forge;
  if (forge.status === "active") {
    throw new UserError(
      `The forge "${forge.name}" is still open`,
      "Close it with `compound forge done` first",
    );
  }
  const failed = forge.status === "failed";
  throw new UserError(
    `The forge "${forge.name}" ${failed ? "failed" : "was cleared"}, and left no skill`,
    "Start it again with `compound forge start`",
    failed ? exitCodeIfFailed : undefined,
  );
}

function hasOutcome({ status }: Forge): boolean {
  return status === "done" || status === "failed";
}
