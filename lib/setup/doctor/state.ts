/** The state directory, and the store in it. */

import { join } from "node:path";
import { entryAt, namesIn } from "../../base/files/entries.ts";
import { requireWritableFolder } from "../../base/files/folders.ts";
import { toForwardSlashes } from "../../base/paths.ts";
import { UnavailableStore } from "../../base/unavailable_store.ts";
import { sandboxAccess, sandboxOpening } from "../../host/sandbox.ts";
import { markerOf } from "../../store/create.ts";
import { damageIn } from "../../store/damage.ts";
import { REPAIR } from "../../store/explain.ts";
import { networkTypeOf, usesLog } from "../../store/network.ts";
import {
  formatOf,
  inspectStore,
  openStoreToInspect,
  SET_ASIDE,
  storePath,
} from "../../store/open.ts";
import type { Store } from "../../store/store.ts";
import { fail, type Finding, type Installation, pass, warn } from "./finding.ts";

export function checkStore({ home: { state } }: Installation): Finding[] {
  const setAside = namesIn(state).filter((name) => SET_ASIDE.test(name));
  return [
    examineStore(state),
    ...setAside.map((name) =>
      warn(
        `A damaged store was set aside as ${join(state, name)}`,
        REPAIR,
      )
    ),
  ];
}

function examineStore(state: string): Finding {
  const path = storePath(state);
  if (!entryAt(path)) {
    if (entryAt(markerOf(path))) return fail(`The store at ${path} is gone`, REPAIR);
    return fail(`There is no store at ${path}, so no hook can work`, "Run `compound learn`");
  }
  const damage = damageIn(state);
  if (damage) return fail(`${path} is damaged: ${damage}`, REPAIR);
  const network = usesLog(path) && networkTypeOf(state);
  if (network) {
    return fail(
      `${path} is on a network file system (${network}), where its log is not safe`,
      "Close Claude Code and run `compound install`, which changes to a journal that is",
    );
  }
  return {
    older: fail(
      "The store is in an older format than the hooks need",
      "Run `compound install`, or with the plugin alone, `compound sync`",
    ),
    newer: fail(`${path} was written by a newer compound`, "Install the newer version again"),
    usable: pass("The store is sound"),
  }[inspectStore(state, formatOf)];
}

/** The agent runs `compound queue accept` itself, and that has to write to the store. */
export function checkSandbox({ home: { state }, launch }: Installation): Finding[] {
  const access = sandboxAccess(launch, toForwardSlashes(state));
  if (access === "read-only") {
    return [warn(
      `Claude Code's sandbox does not let the agent's commands write to ${state}`,
      `Add this to your settings, and drop any rule that denies it: ${sandboxOpening(state)}`,
    )];
  }
  requireWritableFolder(state, { dryRun: true });
  const sandbox = access === "off" ? "and the sandbox is off" : "from the sandbox too";
  return [pass(`The state directory is writable, ${sandbox}`)];
}

/** What `check` finds in the store. An unusable store gives nothing: `checkStore` reports it. */
export function inSoundStore(state: string, check: (store: Store) => Finding[]): Finding[] {
  if (!entryAt(storePath(state))) return [];
  try {
    using store = openStoreToInspect(state);
    return formatOf(store) === "usable" ? check(store) : [];
  } catch (error) {
    if (error instanceof UnavailableStore || damageIn(state)) return [];
    throw error;
  }
}
