/** What the store remembers of checkouts, for call hooks and for folders that are gone. */

import type { Origin } from "../../base/event.ts";
import { ancestors, relativeTo } from "../../base/paths.ts";
import type { Store } from "../store.ts";
import { type Checkout, checkoutByLayout, checkoutOnDisk, realPath } from "./checkout.ts";

/** A checkout as a call needs it. */
export type Place = Pick<Checkout, "root" | "project">;

/** The checkout with the longest recorded root above `directory`. */
function recordedCheckout(store: Store, directory: string): Checkout | undefined {
  const row = checkoutRow(store, directory);
  return row && { root: row.root, project: row.project, git: row.git === 1 };
}

function checkoutRow(store: Store, directory: string): Place & { git: number } | undefined {
  return store.get(
    // The join keeps the order of the list, which is nearest first, and so needs no sorting.
    `SELECT checkouts.root, project, git
     FROM json_each(?) CROSS JOIN checkouts ON checkouts.root = value LIMIT 1`,
    JSON.stringify(ancestors(directory)),
  );
}

export function allCheckouts(store: Store): Checkout[] {
  return store.all<Place & { git: number }>("SELECT root, project, git FROM checkouts")
    .map(({ root, project, git }) => ({ root, project, git: git === 1 }));
}

/** Where an event happened, from the records alone: a call hook cannot look at the disk. */
export function recordedPlace(store: Store, { cwd, session }: Origin): Place | undefined {
  // A `Recorder` knows a place by its identity, and the store of a replay gives the same row again.
  return checkoutRow(store, cwd) ?? sessionPlace(store, session);
}

/** Where a session was started. */
export function sessionPlace(store: Store, session: string): Place | undefined {
  const sql = "SELECT root, project FROM sessions WHERE key = ? AND project IS NOT NULL";
  return store.get(sql, session);
}

/** With a project after it, the key in `meta` that says that the person started a session there. */
export const LAUNCHED = "launched:";

export function recordLaunch(store: Store, project: string): void {
  store.run("INSERT OR IGNORE INTO meta VALUES (?, 1)", LAUNCHED + project);
}

/** Whether the person has started a session in a project. The agent may only have gone into it. */
export function wasLaunchedIn(store: Store, project: string): boolean {
  return store.get("SELECT 1 FROM meta WHERE key = ?", LAUNCHED + project) !== undefined;
}

/** Records a checkout under each spelling by which `directory` leads to it. */
export function recordCheckout(store: Store, checkout: Checkout, directory: string): void {
  const { root, project, git } = checkout;
  // A link into the middle of a checkout has no ancestor that is the root.
  const alias = relativeTo(root, directory) === undefined ? directory : root;
  // Whatever was recorded between the two is no root any more, and would hide this one.
  for (const folder of ancestors(directory).filter((folder) => relativeTo(root, folder))) {
    store.run("DELETE FROM checkouts WHERE root = ?", folder);
  }
  for (const spelling of new Set([root, realPath(root) ?? root, alias])) {
    store.run(
      `INSERT INTO checkouts VALUES (?, ?, ?) ON CONFLICT DO UPDATE
       SET project = excluded.project, git = excluded.git
       WHERE (project, git) != (excluded.project, excluded.git)`,
      spelling,
      project,
      Number(git),
    );
  }
}

/** The repository that `directory` is in, or was in when it still existed. */
export function findRepository(store: Store, directory: string): Checkout | undefined {
  if (realPath(directory) !== undefined) return checkoutOnDisk(directory);
  const survivor = ancestors(directory).find((folder) => realPath(folder) !== undefined);
  const clues = [
    recordedCheckout(store, directory),
    checkoutByLayout(directory),
    survivor === undefined ? undefined : checkoutOnDisk(survivor),
  ].filter((clue) => clue !== undefined).filter((clue) => clue.git || clue.root === directory);
  // The nearest root wins, and the sort is stable, so a record beats a guess.
  return clues.sort((a, b) => b.root.length - a.root.length)[0];
}

/** The checkout of a session that was launched in `directory`. */
export function findCheckout(store: Store, directory: string): Checkout {
  return findRepository(store, directory) ??
    { root: directory, project: realPath(directory) ?? directory, git: false };
}

/** Records where a session works. The first record is kept. */
export function recordSession(store: Store, session: string, { root, project }: Place): void {
  store.run(
    `INSERT INTO sessions (key, root, project) VALUES (?, ?, ?) ON CONFLICT DO UPDATE
     SET root = excluded.root, project = excluded.project WHERE project IS NULL`,
    session,
    root,
    project,
  );
}

/** The checkout that a path lies in, from the records and the usual layouts of worktrees. */
export function placeOfPath(store: Store, path: string): Place | undefined {
  const [recorded, worktree] = [recordedCheckout(store, path), checkoutByLayout(path)];
  if (!worktree || recorded && recorded.root.length >= worktree.root.length) return recorded;
  const main = recordedCheckout(store, worktree.project);
  return main ? { root: worktree.root, project: main.project } : recorded;
}
