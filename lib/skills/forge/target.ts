/** Which forge a command acts on. */

import { UserError } from "../../base/errors.ts";
import { nearest } from "../../base/nearest.ts";
import type { Store } from "../../store/store.ts";
import { type Forge, LINGER_MS } from "./forge.ts";
import { activeForges, forgeById, forgesNamed, forgesOfSkill } from "./records.ts";

/** The forges that answer to a name, an id or a skill's name, newest first. There is at least one. */
export function forgesCalled(store: Store, typed: string): [Forge, ...Forge[]] {
  const name = typed.normalize("NFC").trim();
  const [first, ...others] = [
    ...forgesNamed(store, name),
    ...forgesOfSkill(store, name).filter((forge) => forge.name !== name),
  ].sort((a, b) => (b.closed ?? Number.MAX_SAFE_INTEGER) - (a.closed ?? Number.MAX_SAFE_INTEGER));
  const found = first ?? forgeById(store, name);
  if (found) return [found, ...others];
  const names = store.all<Forge>("SELECT DISTINCT name FROM forges").map((forge) => forge.name);
  const guess = nearest(name, names);
  throw new UserError(
    `No forge is named "${name}"`,
    guess ? `Did you mean "${guess}"?` : "See `compound report forges`",
  );
}

/** The latest forge of a name, open or not. With no name, the only active one. */
export function findForge(store: Store, name: string | undefined): Forge {
  return name === undefined ? soleOf(activeForges(store)) : forgesCalled(store, name)[0];
}

/** Like `findForge`, but refuses one that is closed. */
export function findOpenForge(store: Store, name: string | undefined): Forge {
  const forge = findForge(store, name);
  if (forge.closed === null) return forge;
  throw new UserError(
    `The forge "${forge.name}" is closed (${forge.status})`,
    "Start it again with `compound forge start`",
  );
}

/**
 * The forge to close, for a command that began at `began`. Another command may have closed it since,
 * so it may be closed, and it is never one that was started after the command.
 */
export function forgeToClose(store: Store, name: string | undefined, began: number): Forge {
  const now = Date.now();
  // A start that lies in the future only shows that the clock was set back.
  const existed = ({ started }: Forge): boolean => started <= began || started > now;
  if (name !== undefined) {
    const forges = forgesCalled(store, name);
    return forges.find(existed) ?? forges[0];
  }
  const recent = store.all<Forge>(
    "SELECT * FROM forges WHERE closed IS NULL OR closed > ? ORDER BY closed DESC, started",
    began - LINGER_MS,
  ).filter(existed);
  const wereOpen = recent.filter(({ closed }) => closed === null || closed > began);
  return soleOf(wereOpen.length > 0 ? wereOpen : recent.slice(0, 1));
}

function soleOf(forges: readonly Forge[]): Forge {
  const [first, ...others] = forges;
  if (!first) {
    throw new UserError(
      "No forge is active",
      "Start one with `compound forge start`. `compound report forges` lists the closed ones",
    );
  }
  if (others.length === 0) return first;
  throw new UserError(
    `${forges.length} forges are active: ${forges.map(({ name }) => `"${name}"`).join(", ")}`,
    "Choose one with --name. `compound forge list` shows them, and " +
      "`compound forge clear --name NAME` closes one",
  );
}
