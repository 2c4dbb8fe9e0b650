/** Stopping a call or holding a turn for the guards that apply. No budget holds a guard back. */

import type { Origin } from "../../base/event.ts";
import { printable } from "../../base/text.ts";
import type { Answer } from "../../host/payload.ts";
import { isTaken, takeOnce } from "../../store/once.ts";
import type { Store } from "../../store/store.ts";
import { conditionsOf } from "../conditions/table.ts";
import { type DeliveryContext, frameLesson, logDelivery, noticeOf } from "./deliver.ts";
import type { Mode } from "./lesson.ts";
import type { Hit } from "./match.ts";
import type { Finding } from "./occasions.ts";
import type { DeliveryOutcome } from "./outcome.ts";
import { isSuspended } from "./suspension.ts";

type GuardHit = Hit & Partial<Pick<Finding, "occasion" | "since">>;

// Past 10,000 characters the host shows only a preview.
const LONGEST_REASON = 9000;

/** An `always` guard that has stopped this many calls of a session leaves the next to the person. */
export const MAX_STOPS = 10;

const ENDINGS = {
  once:
    "This call was stopped once. If it is right as it is, make it again and it will go through.",
  always: "This call was not made. The person set this rule, and only they can lift it. " +
    "Do the work the way it says, or tell them why you cannot.",
  ask: "This call needs the person's approval.",
  finish: "Do that before you finish. If it cannot be done, say so and why.",
};

const ACTIONS = {
  once: "stopped a call once",
  always: "stopped a call",
  ask: "asks about a call",
  finish: "held a turn",
};

/** Stops a call for the guards that still may, or leaves it to the person. */
export function guard(
  store: Store,
  context: DeliveryContext,
  hits: readonly GuardHit[],
): Answer | undefined {
  const due = hits.filter((hit) =>
    !isSuspended(store, hit.lesson.id) && !isTaken(store, context, keyOf(hit, context))
  );
  if (due.length === 0) return undefined;
  return store.transaction(() => {
    const modes = new Map(due.map((hit) => [hit, modeOf(store, context, hit)]));
    // The person is not asked about a call that is stopped anyway.
    const asks = due.every((hit) => modes.get(hit) === "ask");
    // All are spent at once, or the promise that the call goes through the next time would be false.
    const armed = due.filter((hit) =>
      asks === (modes.get(hit) === "ask") && takeOnce(store, context, keyOf(hit, context))
    );
    if (armed.length === 0) return undefined;
    for (const { lesson } of armed) {
      if (lesson.mode === "always") settleGuard(store, context, lesson.id, "repeated");
    }
    const mode = asks ? "ask" : due.every((hit) => modes.get(hit) === "once") ? "once" : "always";
    return {
      ...deliverGuards(store, context, armed, mode),
      ...asks ? { ask: true } : { deny: true },
    };
  });
}

/** Words and logs some guards as one answer. */
export function deliverGuards(
  store: Store,
  context: DeliveryContext,
  hits: readonly GuardHit[],
  how: keyof typeof ENDINGS,
): Required<Pick<Answer, "text" | "notice">> {
  const ending = `\n${ENDINGS[how]}`;
  const given = [];
  let text = "";
  for (const hit of hits) {
    const piece = (text && "\n") + frameLesson(hit.lesson) + detailsOf(hit);
    if (text && text.length + piece.length > LONGEST_REASON) continue;
    takeOnce(store, context, `lesson:seen:${hit.lesson.id}`);
    logDelivery(store, context, hit, "guard", text ? piece : piece + ending);
    given.push(hit.lesson);
    text += piece;
  }
  const firm = how === "always" && given.find(({ mode }) => mode);
  const lift = firm ? `\nTo lift it: compound lesson remove ${firm.id}` : "";
  return { text: text + ending, notice: noticeOf(ACTIONS[how], given) + lift };
}

/** Gives an agent's open stops by one guard their outcome. */
export function settleGuard(
  store: Store,
  { session, agent }: Origin,
  lesson: string,
  outcome: DeliveryOutcome,
): void {
  store.run(
    `UPDATE deliveries SET outcome = ?
     WHERE session = ? AND agent = ? AND lesson = ? AND form = 'guard' AND outcome IS NULL`,
    ...[outcome, session, agent, lesson],
  );
}

/** `once` is spent until the next occasion. The other modes are spent only for one event. */
function keyOf({ lesson: { id, mode }, since }: GuardHit, context: DeliveryContext): string {
  const scope = mode ? context.id ?? crypto.randomUUID() : since;
  return `lesson:stopped:${id}${scope ? `:${scope}` : ""}`;
}

function modeOf(store: Store, { session }: DeliveryContext, { lesson }: GuardHit): Mode {
  if (lesson.mode !== "always") return lesson.mode ?? "once";
  const sql =
    "SELECT count(*) AS stops FROM deliveries WHERE session = ? AND lesson = ? AND form = 'guard'";
  return store.get<{ stops: number }>(sql, session, lesson.id)!.stops < MAX_STOPS
    ? "always"
    : "ask";
}

/** The working form, and the facts for which the conditions hold. */
function detailsOf({ lesson: { text, triggers, conditions }, occasion }: GuardHit): string {
  const [fix] = triggers.fixes ?? [];
  const facts = conditionsOf(conditions).flatMap(([kind, values]) =>
    occasion && kind.explain?.(values, occasion) || []
  );
  return (fix && !text.includes(fix) ? ` The working form is \`${fix}\`.` : "") +
    (facts.length > 0 ? `\n${printable(facts.join(" "))}` : "");
}
