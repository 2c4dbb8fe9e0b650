/** What lessons do at the end of a turn. */

import type { SessionEvent } from "../../base/event.ts";
import type { Answer } from "../../host/payload.ts";
import { recordTurnEnd } from "../../learn/conditions/stored_session.ts";
import { lessonsFor } from "../../learn/lessons/lookup.ts";
import type { Place } from "../../store/project/records.ts";
import type { Store } from "../../store/store.ts";

/**
 * Judges the end of a turn. If rules are broken and `mayHold` agrees, it holds the turn for all of
 * them together. A guard whose call was not made after all has been followed.
 */
export async function finishTurn(
  store: Store,
  stop: SessionEvent,
  { turn, place }: { turn: string | undefined; place: Place | undefined },
  mayHold: () => boolean,
): Promise<Answer | undefined> {
  const { session, cwd, heldBack, running = [] } = stop;
  const context = { ...stop, id: turn, project: place?.project };
  const input = { finishing: true, stopping: true, cwd };
  const near = lessonsFor(store, input, place);
  const rules = near.length > 0 ? await import("./matching.ts") : undefined;
  const hits = rules?.brokenAtEnd(store, context, near, input) ?? [];
  if (running.includes("") || hits.some(({ lesson }) => rules!.isChecking(lesson, running))) {
    return undefined;
  }
  return store.transaction(() => {
    const sql = "SELECT 1 FROM deliveries WHERE session = ? AND event = ?";
    // The same stop may be reported twice, by the settings and by the plugin.
    if (!heldBack && turn && store.get(sql, session, turn)) return undefined;
    for (const { lesson } of hits) rules!.settleGuard(store, context, lesson.id, "overridden");
    store.run(
      "UPDATE deliveries SET outcome = 'followed' WHERE session = ? AND form = 'guard' AND outcome IS NULL",
      session,
    );
    if (rules && hits.length > 0 && !heldBack && mayHold()) {
      return { ...rules.deliverGuards(store, context, hits, "finish"), deny: true };
    }
    return void recordTurnEnd(store, stop);
  });
}
