/** Every database under the state directory. */

import { basename } from "node:path";
import { entryAt, filesUnder } from "../base/files/entries.ts";
import { requireContent } from "./create.ts";
import { commandDeadline, SIDE_FILES } from "./open.ts";
import { DamagedStore, Store } from "./store.ts";

/** A store in use, or its backup from before a migration. */
const SOUND = /^store(?:\.v\d+-\d+)?\.db$/;
const SET_ASIDE_BEFORE = /^store\.(?:damaged|salvaged)-\d+\.db$/;

/**
 * Gives each store, index and backup to `sound`, as it is and with nothing scrubbed. The files of
 * one that is damaged or was set aside go to `damaged`, since opening it could lose more of it.
 */
export function forEachStore(
  state: string,
  visit: { sound(store: Store): void; damaged?(file: string): void },
): void {
  for (const path of filesUnder(state)) {
    const isSound = SOUND.test(basename(path));
    if (!isSound && !SET_ASIDE_BEFORE.test(basename(path))) continue;
    if (isSound && visitUnlessDamaged(path, visit.sound)) continue;
    const files = SIDE_FILES.map((suffix) => path + suffix).filter((file) => entryAt(file));
    for (const file of files) visit.damaged?.(file);
  }
}

function visitUnlessDamaged(path: string, visit: (store: Store) => void): boolean {
  try {
    requireContent(path);
    using store = new Store(path, commandDeadline);
    visit(store);
    return true;
  } catch (error) {
    if (error instanceof DamagedStore) return false;
    throw error;
  }
}
