/** Bringing the store's copy of a checkout's lesson files up to date. */

import type { SessionEvent } from "../../base/event.ts";
import { shortId } from "../../base/short_id.ts";
import { VERSION } from "../../base/version.ts";
import { checkoutOnDisk, realPath } from "../../store/project/checkout.ts";
import { type Place, recordedPlace, wasLaunchedIn } from "../../store/project/records.ts";
import type { Store } from "../../store/store.ts";
import {
  forgetCheckout,
  loadedAt,
  loadedRoots,
  replaceSharedLessons,
} from "../lessons/shared_catalog.ts";
import { readFolder } from "./folder.ts";
import { placeOf, type Problem } from "./problem.ts";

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

/**
 * Syncs at the start of a session, and later only for a checkout that is new to the store.
 * If changed files had to be skipped, it returns a line for the person, who runs us as `command`.
 */
export async function syncForSession(
  store: Store,
  event: SessionEvent,
  command: string,
): Promise<string | undefined> {
  const place = recordedPlace(store, event);
  if (!place || !wasLaunchedIn(store, place.project)) return undefined;
  if (event.type !== "start" && loadedAt(store, place.root)) return undefined;
  const [first, ...others] = await syncCheckout(store, place);
  const more = others.length > 0 ? ` and ${others.length} more` : "";
  return first && `compound skipped ${placeOf(first)}${more}. See \`${command} lesson test\`.`;
}
