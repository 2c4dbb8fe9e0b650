/** Bringing the store's copy of a checkout's lesson files up to date. */

import { shortId } from "../../base/short_id.ts";
import { VERSION } from "../../base/version.ts";
import { checkoutOnDisk, realPath } from "../../store/project/checkout.ts";
import type { Place } from "../../store/project/records.ts";
import type { Store } from "../../store/store.ts";
import { loadedAt } from "../lessons/lookup.ts";
import { forgetCheckout, loadedRoots, replaceSharedLessons } from "../lessons/shared_catalog.ts";
import { readFolder } from "./folder.ts";
import type { Problem } from "./problem.ts";

/**
 * Loads a checkout's lesson files if they have changed, and returns the problems that it met.
 * `force` loads them anyway. A checkout that is out of reach keeps what was loaded for it.
 */
export async function syncCheckout(
  store: Store,
  place: Place,
  { force = false } = {},
): Promise<Problem[]> {
  // A recorded root may be a link into the middle of a checkout.
  const root = realPath(checkoutOnDisk(place.root)?.root ?? place.root);
  if (root === undefined) return [];
  const folder = readFolder(root);
  // Another version may read the same files in another way.
  const stamp = shortId(VERSION, place.project, JSON.stringify(folder));
  const loaded = loadedAt(store, place.root);
  if (!force && loaded?.root === root && loaded.stamp === stamp) return [];

  const { lessons, problems } = folder.sources.length === 0
    ? { lessons: [], problems: folder.problems }
    : (await import("./load.ts")).lessonsIn(store, folder, { root, project: place.project });
  const gone = loadedRoots(store).filter((each) => realPath(each) === undefined);
  store.transaction(() => {
    for (const each of gone) forgetCheckout(store, each);
    replaceSharedLessons(store, { root, stamp }, lessons, [place.root, root]);
  });
  return problems;
}
