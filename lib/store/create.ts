/** Making a store, in such a way that one that was lost is never taken for a new one. */

import { parentOf, toForwardSlashes } from "../base/paths.ts";
import { migrate } from "./migrate.ts";
import type { Migration } from "./migrations.ts";
import { chooseJournal } from "./network.ts";
import { DamagedStore, Store } from "./store.ts";

/** SQLite's header. It takes a file of less than two bytes for a new store, and deletes its log. */
const HEADER_BYTES = 100;

/** An empty file, which says that there should be a store at `path`. */
export function markerOf(path: string): string {
  return path.replace(/\.db$/, ".made");
}

/** Refuses a file that has lost its content, before SQLite sees it. */
export function requireContent(path: string): void {
  const { isFile, size } = Deno.statSync(path);
  if (isFile && size < HEADER_BYTES) throw new DamagedStore(path, `it has ${size} bytes`);
}

/** Makes the store if there has never been one. One that has gone counts as empty. */
export function createUnlessMade(path: string, migrations: readonly Migration[]): void {
  // In this order, since another process may be making the store.
  const [isMarked, hasLog, isThere] = [markerOf(path), `${path}-wal`, path].map(exists);
  if (!isThere && (isMarked || hasLog)) createOwnerOnly(path);
  else if (!isThere) createWhole(path, migrations);
  requireContent(path);
  try {
    if (!isMarked) createOwnerOnly(markerOf(path));
  } catch {
    // A folder that cannot be written to is for the store's own first write to report.
  }
}

/** SQLite would make the file readable by all. Its side files copy the mode that is set here. */
export function createOwnerOnly(path: string): void {
  try {
    Deno.openSync(path, { createNew: true, write: true, mode: 0o600 }).close();
  } catch (error) {
    if (!(error instanceof Deno.errors.AlreadyExists)) throw error;
  }
}

/** The store gets its name only once it has its tables. */
function createWhole(path: string, migrations: readonly Migration[]): void {
  const draft = `${parentOf(toForwardSlashes(path))}/.compound-${
    crypto.randomUUID().slice(0, 8)
  }.tmp`;
  createOwnerOnly(draft);
  try {
    const store = new Store(path, () => 0, { uri: draft });
    try {
      store.exec("PRAGMA journal_mode = MEMORY");
      migrate(store, migrations);
      chooseJournal(store);
    } finally {
      store[Symbol.dispose]();
    }
    giveName(draft, path);
  } finally {
    if (exists(draft)) Deno.removeSync(draft);
  }
}

/** Unlike a rename, a link never replaces the store of a process that was quicker. */
function giveName(draft: string, path: string): void {
  try {
    Deno.linkSync(draft, path);
  } catch {
    // Some file systems have no links.
    if (!exists(path)) Deno.renameSync(draft, path);
  }
}

function exists(path: string): boolean {
  try {
    return Boolean(Deno.lstatSync(path));
  } catch {
    return false;
  }
}
