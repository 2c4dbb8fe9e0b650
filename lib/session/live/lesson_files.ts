/** When a session reads its checkout's lesson files. */

import type { SessionEvent } from "../../base/event.ts";
import { onDemand } from "../../base/on_demand.ts";
import { loadedAt } from "../../learn/lessons/lookup.ts";
import { placeOf } from "../../learn/sharing/problem.ts";
import { type Place, wasLaunchedIn } from "../../store/project/records.ts";
import type { Store } from "../../store/store.ts";

export const syncing = onDemand(() => import("../../learn/sharing/sync.ts"));

/**
 * Syncs at the start of a session, and later only for a checkout that is new to the store.
 * If changed files had to be skipped, it returns a line for the person, who runs us as `command`.
 */
export async function syncForSession(
  store: Store,
  event: SessionEvent,
  place: Place | undefined,
  command: string,
): Promise<string | undefined> {
  if (!place || !wasLaunchedIn(store, place.project)) return undefined;
  if (event.type !== "start" && loadedAt(store, place.root)) return undefined;
  const [first, ...others] = await (await syncing()).syncCheckout(store, place);
  const more = others.length > 0 ? ` and ${others.length} more` : "";
  return first && `compound skipped ${placeOf(first)}${more}. See \`${command} lesson test\`.`;
}
