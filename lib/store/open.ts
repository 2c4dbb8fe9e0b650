/** Opening the store: creating it, migrating it, and refusing one that this version cannot use. */

import { UserError } from "../base/errors.ts";
import { COMMAND_WAIT_MS, HOOK_WAIT_MS } from "../base/limits.ts";
import { parentOf } from "../base/paths.ts";
import { createOwnerOnly, createUnlessMade, markerOf, requireContent } from "./create.ts";
import { readForgotten } from "./forgotten.ts";
import { emptyLog, logBytes, LOGGING } from "./log.ts";
import { migrate, needsInstall, usableVersion } from "./migrate.ts";
import { type Migration, MIGRATIONS } from "./migrations.ts";
import { chooseJournal, usesLog } from "./network.ts";
import { keepingWordLists } from "./precheck_files.ts";
import { DamagedStore, Store } from "./store.ts";

// Each hook reads the whole log as it starts, and a merge costs as much as reading 8 MB of it.
const LONG_LOG_BYTES = 512 * 1024;

// A page that is spilled in the middle of a transaction is likely to be written twice.
const CACHING = "PRAGMA cache_size = -8000; PRAGMA cache_spill = 8000; PRAGMA temp_store = MEMORY";

/** How a command opens the store. */
export interface OpenOptions {
  /** Allows migrations that lock older versions out, after a backup. Only installs set this. */
  upgrade?: boolean;
  /** Called after a damaged store is set aside for a new one. Without this, the damage is thrown. */
  onDamage?: (keptAs: string) => void;
  migrations?: readonly Migration[];
}

export function storePath(state: string): string {
  return `${state}/store.db`;
}

/** The host's directory, inside which a store lies at `compound/state`. */
export function hostAround({ path }: Pick<Store, "path">): string {
  return `${parentOf(path)}/../..`;
}

/** The store in the directory `state`, created or migrated as needed. */
export function openStore(state: string, options: OpenOptions = {}): Store {
  Deno.mkdirSync(state, { recursive: true, mode: 0o700 });
  try {
    return openAndMigrate(state, options);
  } catch (error) {
    if (!(error instanceof DamagedStore) || !options.onDamage) throw error;
    options.onDamage(setAside(error.path));
    return openAndMigrate(state, options);
  }
}

/** An empty store that is gone when it is closed. */
export function openMemoryStore(): Store {
  const store = new Store(":memory:", () => 0);
  migrate(store, MIGRATIONS);
  return store;
}

/** The store for a hook: never created or migrated, and with one short deadline for all waits. */
export function openStoreForHook(state: string): Store {
  const path = storePath(state);
  requireContent(path);
  let deadline: number | undefined;
  const store = new Store(path, () => deadline ??= performance.now() + HOOK_WAIT_MS, {
    scrub: readForgotten(state),
  });
  if (usableVersion(store, MIGRATIONS) < MIGRATIONS.length) throw needsInstall();
  store.exec(LOGGING);
  return store;
}

/** The store for reading only. It is never created, migrated or set aside, and gains no side file. */
export function openStoreToInspect(state: string): Store {
  const path = storePath(state);
  requireContent(path);
  const isInUse = [...Deno.readDirSync(state)].some(({ name }) => name === "store.db-wal");
  // With no log there is no writer, and any mode but this one would make a log.
  const mode = isInUse || !usesLog(path) ? "mode=ro" : "immutable=1";
  const uri = `file:${path.replace(/[%?#]/g, encodeURIComponent)}?${mode}`;
  return new Store(path, commandDeadline, { uri, scrub: readForgotten(state) });
}

/** What `read` finds in the store, which is opened for reading only and closed again. */
export function inspectStore<Result>(state: string, read: (store: Store) => Result): Result {
  const store = openStoreToInspect(state);
  try {
    return read(store);
  } finally {
    store[Symbol.dispose]();
  }
}

/** Whether a store is in the format that this version's hooks need, or on which side of it. */
export function formatOf(store: Store): "older" | "usable" | "newer" {
  try {
    return usableVersion(store, MIGRATIONS) < MIGRATIONS.length ? "older" : "usable";
  } catch (error) {
    if (error instanceof UserError) return "newer";
    throw error;
  }
}

/** Refuses a store that is too new, and changes nothing. A missing or damaged one passes. */
export function requireUsableStore(state: string): void {
  try {
    if (!Deno.statSync(storePath(state)).isFile) return;
    inspectStore(state, (store) => usableVersion(store, MIGRATIONS));
  } catch (error) {
    const { NotFound, NotADirectory } = Deno.errors;
    if (![DamagedStore, NotFound, NotADirectory].some((kind) => error instanceof kind)) throw error;
  }
}

/**
 * Ends a hook's use of the store, just before the process exits. Closing copies the log into the
 * store and syncs both, which takes longer than all the hook's work, so only a long log is closed.
 * What is committed to the log is safe either way. An empty log costs nothing to remove.
 */
export function leaveStore(store: Store): void {
  const bytes = logBytes(store);
  if (bytes === 0) store[Symbol.dispose]();
  else if (bytes > LONG_LOG_BYTES) keepingWordLists(store, () => store[Symbol.dispose]());
}

/** Leaves the store as one file at the end of a session, so that a copy of that file is whole. */
export function closeStore(store: Store): void {
  // Closing would do this too, but not while another hook has the store open.
  emptyLog(store, HOOK_WAIT_MS / 3);
  store[Symbol.dispose]();
}

/** What is added to a store's name for each of its files, its own last. */
export const SIDE_FILES = ["-wal", "-shm", "-journal", ""] as const;

/** The names that `setAside` gives. */
export const SET_ASIDE = /^store\.damaged-\d+\.db$/;

/** Renames a damaged store and its log, and returns the new name. Nothing is deleted. */
export function setAside(path: string): string {
  const keptAs = path.replace(/\.db$/, `.damaged-${Date.now()}.db`);
  unlessGone(() => Deno.removeSync(markerOf(path)));
  for (const suffix of SIDE_FILES) {
    unlessGone(() => Deno.renameSync(path + suffix, keptAs + suffix));
  }
  return keptAs;
}

function openAndMigrate(state: string, options: OpenOptions): Store {
  const { migrations = MIGRATIONS, upgrade = false } = options;
  const path = storePath(state);
  createUnlessMade(path, migrations);
  const store = new Store(path, commandDeadline, { scrub: readForgotten(state) });
  try {
    const version = usableVersion(store, migrations);
    if (migrations.slice(version).some((step) => step.breaking)) {
      if (!upgrade) throw needsInstall();
      const backup = path.replace(/\.db$/, `.v${version}-${Date.now()}.db`);
      createOwnerOnly(backup);
      store.run("VACUUM INTO ?", backup);
    }
    if (upgrade || version < migrations.length) chooseJournal(store);
    if (version < migrations.length) migrate(store, migrations);
    store.exec(`${LOGGING}; ${CACHING}`);
    return store;
  } catch (error) {
    store[Symbol.dispose]();
    throw error;
  }
}

export function commandDeadline(): number {
  return performance.now() + COMMAND_WAIT_MS;
}

function unlessGone(work: () => void): void {
  try {
    work();
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
  }
}
