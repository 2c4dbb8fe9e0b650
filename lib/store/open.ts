/** Opening the store: creating it, migrating it, and refusing one that this version cannot use. */

import { UserError } from "../base/errors.ts";
import { COMMAND_WAIT_MS, HOOK_WAIT_MS } from "../base/limits.ts";
import { parentOf } from "../base/paths.ts";
import { logBytes, LOGGING } from "./log.ts";
import { type Migration, MIGRATIONS } from "./migrations.ts";
import { DamagedStore, Store } from "./store.ts";

const LONG_LOG_BYTES = 256 * 1024;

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
    return openAndMigrate(storePath(state), options);
  } catch (error) {
    if (!(error instanceof DamagedStore) || !options.onDamage) throw error;
    options.onDamage(setAside(error.path));
    return openAndMigrate(storePath(state), options);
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
  Deno.statSync(path);
  let deadline: number | undefined;
  const store = new Store(path, () => deadline ??= performance.now() + HOOK_WAIT_MS);
  if (usableVersion(store, MIGRATIONS) < MIGRATIONS.length) throw needsInstall();
  store.exec(LOGGING);
  return store;
}

/** The store for reading only. It is never created, migrated or set aside, and gains no side file. */
export function openStoreToInspect(state: string): Store {
  const path = storePath(state);
  const isInUse = [...Deno.readDirSync(state)].some(({ name }) => name === "store.db-wal");
  // With no log there is no writer, and any mode but this one would make a log.
  const mode = isInUse ? "mode=ro" : "immutable=1";
  const uri = `file:${path.replace(/[%?#]/g, encodeURIComponent)}?${mode}`;
  return new Store(path, () => performance.now() + COMMAND_WAIT_MS, uri);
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
 * What is committed to the log is safe either way.
 */
export function leaveStore(store: Store): void {
  if (logBytes(store) > LONG_LOG_BYTES) store[Symbol.dispose]();
}

/** The names that `setAside` gives. */
export const SET_ASIDE = /^store\.damaged-\d+\.db$/;

/** Renames a damaged store and its log, and returns the new name. Nothing is deleted. */
export function setAside(path: string): string {
  const keptAs = path.replace(/\.db$/, `.damaged-${Date.now()}.db`);
  for (const suffix of ["-wal", "-shm", ""]) {
    try {
      Deno.renameSync(path + suffix, keptAs + suffix);
    } catch (error) {
      if (!(error instanceof Deno.errors.NotFound)) throw error;
    }
  }
  return keptAs;
}

function openAndMigrate(path: string, options: OpenOptions): Store {
  const { migrations = MIGRATIONS, upgrade = false } = options;
  createOwnerOnly(path);
  const store = new Store(path, () => performance.now() + COMMAND_WAIT_MS);
  try {
    const version = usableVersion(store, migrations);
    if (version > 0 && migrations.slice(version).some((step) => step.breaking)) {
      if (!upgrade) throw needsInstall();
      const backup = path.replace(/\.db$/, `.v${version}-${Date.now()}.db`);
      createOwnerOnly(backup);
      store.run("VACUUM INTO ?", backup);
    }
    if (version < migrations.length) migrate(store, migrations);
    store.exec(`${LOGGING}; ${CACHING}`);
    return store;
  } catch (error) {
    store[Symbol.dispose]();
    throw error;
  }
}

/** SQLite would make the file readable by all. Its side files copy the mode that is set here. */
function createOwnerOnly(path: string): void {
  try {
    Deno.openSync(path, { createNew: true, write: true, mode: 0o600 }).close();
  } catch (error) {
    if (!(error instanceof Deno.errors.AlreadyExists)) throw error;
  }
}

function versionOf(store: Store): number {
  return store.get<{ user_version: number }>("PRAGMA user_version")?.user_version ?? 0;
}

/** The store's version. A later one is fine as long as it only added to what we know. */
function usableVersion(store: Store, migrations: readonly Migration[]): number {
  const version = versionOf(store);
  if (version <= migrations.length) return version;
  const usable = store.get("SELECT 1 FROM sqlite_schema WHERE name = 'meta'") &&
    store.get("SELECT 1 FROM meta WHERE key = 'oldest_version' AND value <= ?", migrations.length);
  if (usable) return version;
  throw new UserError(
    `The store at ${store.path} was written by a newer compound, and was left as it is`,
    "Install the newer version again",
  );
}

function migrate(store: Store, migrations: readonly Migration[]): void {
  store.exec("PRAGMA journal_mode = WAL");
  store.transaction(() => {
    // Another process may have got here first.
    for (let version = versionOf(store) + 1; version <= migrations.length; version++) {
      const { sql, breaking } = migrations[version - 1]!;
      store.exec(`${sql}; PRAGMA user_version = ${version}`);
      if (breaking || version === 1) {
        store.run("REPLACE INTO meta VALUES ('oldest_version', ?)", version);
      }
    }
  });
}

function needsInstall(): UserError {
  return new UserError(
    "The store is in an older format than this version uses",
    "Run `compound install`, which backs it up and converts it",
  );
}
