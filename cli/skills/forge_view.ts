/** A forge as the commands show it. Dispatched agents run them, so nothing here names the case. */

import { ageText, type Forge, idleMs, isStale } from "../../lib/skills/forge/forge.ts";
import { rowsOf } from "../../lib/skills/forge/ledger.ts";
import type { Workspace } from "../../lib/store/project/workspace.ts";
import { readSettings } from "../../lib/store/settings/settings.ts";

type Withheld = "project" | "root" | "session" | "directory" | "settled";

export interface ForgeJson extends Omit<Forge, Withheld | "started" | "updated" | "closed"> {
  started: string;
  updated: string;
  closed: string | null;
}

/** A forge, with its rounds and its idleness. */
export interface ProgressJson extends ForgeJson {
  rounds: number;
  idleSeconds: number;
  idle: boolean;
  stale: boolean;
}

export function forgeJson(forge: Forge): ForgeJson {
  const { id, name, lineage, status, summary, step, steps, phase, budget, message, skill } = forge;
  return {
    ...{ id, name, lineage, status, summary, step, steps, phase, budget, message, skill },
    started: new Date(forge.started).toISOString(),
    updated: new Date(forge.updated).toISOString(),
    closed: forge.closed === null ? null : new Date(forge.closed).toISOString(),
  };
}

export function progressJson({ store, home }: Workspace, forge: Forge): ProgressJson {
  const now = Date.now();
  const idleSeconds = forge.closed === null ? Math.floor(idleMs(forge, now) / 1000) : 0;
  return {
    ...forgeJson(forge),
    rounds: rowsOf(store, ["round"], forge.id).length,
    idleSeconds,
    idle: idleSeconds >= readSettings(home.state)["forge.idle_secs"],
    stale: isStale(forge, now),
  };
}

/** The cells of a forge's line: name, step, rounds, state and phase. */
export function progressCells(forge: ProgressJson): string[] {
  const { name, step, steps, rounds, budget, status, idle, stale, phase, message } = forge;
  const age = ageText(forge.idleSeconds * 1000);
  const motion = stale ? `stale, idle ${age}` : idle ? `idle ${age}` : `moved ${age} ago`;
  return [
    name,
    `step ${step}/${steps}`,
    `rounds ${rounds}/${budget}`,
    status === "active" ? motion : status,
    message ?? phase,
  ];
}
