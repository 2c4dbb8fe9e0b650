/** What the status line has to show. Each query goes by an index, whatever the history's size. */

import type { Origin } from "../../base/event.ts";
import type { Forge, UntriedSkill } from "../../skills/forge/forge.ts";
import { forgesToShow, untriedInProject, untriedInSession } from "../../skills/forge/records.ts";
import { isPlainId, writePrecheckFile } from "../../store/precheck_files.ts";
import { recordedPlace } from "../../store/project/records.ts";
import type { Store } from "../../store/store.ts";
import { DELIVERY_SHOWN_MS, DONE_SHOWN_MS, FAILED_SHOWN_MS } from "./limits.ts";

/** Everything that is on show at one moment, for one session. */
export interface StatusData {
  forges: Forge[];
  untried: UntriedSkill[];
  /** The lesson that has just reached the model. */
  delivery?: { form: string; text: string };
  /** The session's project, if it is known. */
  project?: string;
}

const SHOWN_MS: Partial<Record<string, number>> = { done: DONE_SHOWN_MS, failed: FAILED_SHOWN_MS };

export function readStatusData(store: Store, origin: Origin): StatusData {
  const { session, at } = origin;
  const project = recordedPlace(store, origin)?.project;
  return {
    forges: forgesToShow(store, at)
      .filter(({ status, closed }) => at - (closed ?? at) < (SHOWN_MS[status] ?? Infinity)),
    untried: project === undefined
      ? untriedInSession(store, session, at)
      : untriedInProject(store, project, at),
    delivery: lastDelivery(store, origin),
    project,
  };
}

export function hasRows({ forges, untried, delivery }: StatusData): boolean {
  return forges.length + untried.length > 0 || delivery !== undefined;
}

/** Leaves the note by which the next paints need no Deno. The lock keeps it from hiding a change. */
export function noteIdle(store: Store, origin: Origin, note: string): void {
  if (origin.session === "" || !isPlainId(origin.session)) return;
  store.transaction(() => {
    if (hasRows(readStatusData(store, origin))) return;
    writePrecheckFile(store, "idle", origin.session, note);
  });
}

function lastDelivery(store: Store, { session, at }: Origin): StatusData["delivery"] {
  const last = store.get<{ lesson: string; form: string; at: number }>(
    `SELECT lesson, form, at FROM deliveries WHERE session = ? AND form != 'withheld'
     ORDER BY id DESC LIMIT 1`,
    session,
  );
  if (!last || at - last.at >= DELIVERY_SHOWN_MS) return undefined;
  const lesson = store.get<{ text: string }>(
    `SELECT text FROM lessons WHERE id = ?1
     UNION ALL SELECT text FROM shared_lessons WHERE id = ?1`,
    last.lesson,
  );
  return lesson && { form: last.form, text: lesson.text };
}
