/** Choosing which lessons reach the model now, wording them, and logging that they did. */

import type { Origin } from "../../base/event.ts";
import { REMINDERS_PER_EVENT } from "../../base/limits.ts";
import { lastSegment } from "../../base/paths.ts";
import { shortId } from "../../base/short_id.ts";
import { dayOf, oneLine, shorten } from "../../base/text.ts";
import { LESSON_FOLDER } from "../../host/folders.ts";
import type { Answer } from "../../host/payload.ts";
import { isTaken, releaseOnce, takeOnce } from "../../store/once.ts";
import type { Settings } from "../../store/settings/settings.ts";
import type { Store } from "../../store/store.ts";
import type { Lesson } from "./lesson.ts";
import type { Hit } from "./match.ts";
import type { DeliveryOutcome } from "./outcome.ts";
import { isSuspended } from "./suspension.ts";

/** An event at which lessons may be delivered. */
export interface DeliveryContext extends Origin {
  /** The same for two reports of one event. */
  id: string | undefined;
  project: string | undefined;
}

/** One logged delivery. */
export interface Delivery {
  at: number;
  session: string;
  agent: string;
  /** A withheld reminder was due, and was not sent because its session is in the holdout. */
  form: "reminder" | "guard" | "withheld";
  trigger: Hit["kind"];
  characters: number;
  bytes: number;
  outcome: DeliveryOutcome;
}

/** A lesson as a dated record with its source. A model takes a bare order for injected text. */
export function frameLesson({ project, created, text, shared, file }: Lesson): string {
  if (shared) {
    const name = `${LESSON_FOLDER}/${oneLine(lastSegment(file!))}`;
    return `Lesson in the repository's file ${name}, of ${dayOf(created)}: ${text}`;
  }
  const scope = project ? "this project" : "all projects";
  return `Lesson recorded for ${scope} on ${dayOf(created)}: ${text}`;
}

/** Delivers the best of `hits` that this agent has not had, as far as the session's budget goes. */
export function remind(
  store: Store,
  context: DeliveryContext,
  hits: readonly Hit[],
  settings: Settings,
): Answer | undefined {
  const fresh = hits.filter(({ lesson: { id } }) =>
    !isTaken(store, context, `lesson:seen:${id}`) && !isSuspended(store, id)
  );
  const withheld = isHeldOut(context.session, settings["lessons.holdout"]);
  if (fresh.length === 0) return undefined;
  return store.transaction(() => {
    if (wasAnswered(store, context)) return undefined;
    const sql = "SELECT total(characters) AS spent FROM deliveries WHERE session = ?";
    const left = settings["lessons.budget"] -
      store.get<{ spent: number }>(sql, context.session)!.spent;
    const given: Lesson[] = [];
    let text = "";
    for (const hit of fresh) {
      const piece = (text && "\n") + frameLesson(hit.lesson);
      if (given.length === REMINDERS_PER_EVENT || text.length + piece.length > left) continue;
      if (!takeOnce(store, context, `lesson:seen:${hit.lesson.id}`)) continue;
      logDelivery(store, context, hit, withheld ? "withheld" : "reminder", withheld ? "" : piece);
      given.push(hit.lesson);
      text += piece;
    }
    return text && !withheld ? { text, notice: noticeOf("reminded Claude", given) } : undefined;
  });
}

/** After a compaction an agent no longer has what it was given, so each lesson may come again. */
export function forgetDeliveries(store: Store, origin: Origin): void {
  releaseOnce(store, origin, "lesson:");
}

/** The deliveries of a lesson, oldest first. */
export function deliveriesOf(store: Store, lesson: string): Delivery[] {
  return store.all<Delivery>(
    `SELECT at, session, agent, form, trigger, characters, bytes,
       coalesce(outcome, 'unknown') AS outcome
     FROM deliveries WHERE lesson = ? ORDER BY id`,
    lesson,
  );
}

/** The session's id decides, so every hook of a session agrees without asking the others. */
function isHeldOut(session: string, share: number): boolean {
  return parseInt(shortId("holdout", session), 16) / 16 ** 10 < share;
}

function wasAnswered(store: Store, { session, id }: DeliveryContext): boolean {
  const sql = "SELECT 1 FROM deliveries WHERE session = ? AND event = ? AND form != 'guard'";
  return id !== undefined && store.get(sql, session, id) !== undefined;
}

export function logDelivery(
  store: Store,
  context: DeliveryContext,
  hit: Hit,
  form: Delivery["form"],
  text: string,
): void {
  const { session, agent, project = null, id = null, at } = context;
  store.run(
    `INSERT INTO deliveries (lesson, session, agent, project, event, at, form, trigger, characters, bytes)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    ...[hit.lesson.id, session, agent, project, id, at, form, hit.kind],
    ...[text.length, new TextEncoder().encode(text).length],
  );
}

/** The one line that the person sees. */
export function noticeOf(action: string, [first, ...others]: readonly Lesson[]): string {
  const more = others.length > 0 ? ` +${others.length}` : "";
  return `compound ${action} (${first!.id}${more}): ${shorten(oneLine(first!.text), 60)}`;
}
