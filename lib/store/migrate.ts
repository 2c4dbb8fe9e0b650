/** A store's format: reading it, and bringing it up to date. */

import { UserError } from "../base/errors.ts";
import type { Migration } from "./migrations.ts";
import { DamagedStore, type Store } from "./store.ts";

/** Raise it when masking finds more, and what is stored is masked again. */
export const MASKING_VERSION = 4;

/** The store's version. A later one is fine as long as it only added to what we know. */
export function usableVersion(store: Store, migrations: readonly Migration[]): number {
  const version = versionOf(store);
  // A store has its tables before it gets its name.
  if (version === 0) throw new DamagedStore(store.path, "it has no tables");
  if (version <= migrations.length) return version;
  const usable = store.get("SELECT 1 FROM sqlite_schema WHERE name = 'meta'") &&
    store.get("SELECT 1 FROM meta WHERE key = 'oldest_version' AND value <= ?", migrations.length);
  if (usable) return version;
  throw new UserError(
    `The store at ${store.path} was written by a newer compound, and was left as it is`,
    "Install the newer version again",
  );
}

export function migrate(store: Store, migrations: readonly Migration[]): void {
  store.transaction(() => {
    // Another process may have got here first.
    for (let version = versionOf(store) + 1; version <= migrations.length; version++) {
      const { sql, breaking } = migrations[version - 1]!;
      store.exec(`${sql}; PRAGMA user_version = ${version}`);
      if (version === 1) store.run("REPLACE INTO meta VALUES ('masking', ?)", MASKING_VERSION);
      if (breaking || version === 1) {
        store.run("REPLACE INTO meta VALUES ('oldest_version', ?)", version);
      }
    }
  });
}

export function needsInstall(): UserError {
  return new UserError(
    "The store is in an older format than this version uses",
    "Run `compound install`, which backs it up and converts it",
  );
}

function versionOf(store: Store): number {
  return store.get<{ user_version: number }>("PRAGMA user_version")?.user_version ?? 0;
}
