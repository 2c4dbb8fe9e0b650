/** Opening a forge. */

import { UserError } from "../../base/errors.ts";
import { shellWord } from "../../host/wiring.ts";
import { listLessons } from "../../learn/lessons/keep.ts";
import { candidatesById } from "../../learn/queue/decide.ts";
import type { Workspace } from "../../store/project/workspace.ts";
import { type Closing, reapForges } from "./close.ts";
import type { Forge } from "./forge.ts";
import { type Details, record } from "./ledger.ts";
import { budgetFor } from "./progress.ts";
import { forgesNamed, insertForge } from "./records.ts";
import { makeScratch, scratchFor } from "./scratch.ts";

/** A forge to be started. Its texts have been checked. */
export interface NewForge extends Omit<Details["start"], "budget"> {
  name: string;
  cwd: string;
}

/** Opens a forge and makes its folder. A stale one of the same name is reaped first. */
export function startForge(
  workspace: Workspace,
  { name, cwd, ...start }: NewForge,
): { forge: Forge; reaped: Closing[] } {
  const { store, home, here } = workspace;
  const { from, theme } = start;
  const origin = from === null
    ? null
    : theme
    ? { id: from, lineage: from }
    : originOf(workspace, from);
  const reaped = reapForges(workspace, forgesNamed(store, name));
  return store.transaction(() => {
    if (forgesNamed(store, name).some(({ closed }) => closed === null)) {
      throw new UserError(
        `A forge named "${name}" is already active`,
        `Choose another name, or drop that one: \`compound forge clear --name ${shellWord(name)}\``,
      );
    }
    const id = crypto.randomUUID().replace("-", "").slice(0, 10);
    const now = Date.now();
    const forge: Forge = {
      id,
      name,
      lineage: origin?.lineage ?? id,
      project: here.project,
      root: here.root,
      session: start.session,
      summary: start.summary,
      directory: scratchFor(workspace, cwd, { id, name }),
      status: "active",
      step: 0,
      steps: start.steps,
      phase: "starting",
      budget: budgetFor(start.steps),
      started: now,
      updated: now,
      closed: null,
      message: null,
      skill: null,
      settled: null,
    };
    insertForge(store, forge);
    record(store, forge, "start", { ...start, from: origin?.id ?? null, budget: forge.budget });
    makeScratch(home, forge);
    return { forge, reaped };
  });
}

/** The lesson or candidate whose id starts so. A lesson stands for the candidate that it was. */
function originOf(workspace: Workspace, typed: string): { id: string; lineage: string } {
  const prefix = typed.toLowerCase();
  const found = [
    ...candidatesById(workspace, prefix).map(({ id }) => ({ id, lineage: id })),
    ...listLessons(workspace).filter(({ id }) => id.startsWith(prefix)),
  ];
  const [origin, ...others] = new Map(found.map((each) => [each.lineage, each])).values();
  if (origin && others.length === 0) return origin;
  throw origin
    ? new UserError(`Several lessons or candidates start with "${typed}"`, "Give more of the id")
    : new UserError(
      `No lesson or candidate has the id "${typed}"`,
      "See `compound lesson list` and `compound queue list`, or `compound learn` for a theme",
    );
}
