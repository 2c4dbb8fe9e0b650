/** Recording the outcomes of deliveries. */

import type { Origin } from "../../base/event.ts";
import { parseCommand } from "../../base/shell/parse.ts";
import type { Part } from "../../base/shell/part.ts";
import type { Store } from "../../store/store.ts";
import type { PlacedCall } from "../history/calls.ts";
import type { findRecovery } from "../mining/recovery.ts";
import { lessonsById } from "./catalog.ts";
import { type Lesson, momentsOf } from "./lesson.ts";
import { type DeliveryOutcome, judgeOutcome } from "./outcome.ts";
import { suspendIfContradicted } from "./suspension.ts";

interface Open {
  id: number;
  lesson: string;
  event: string | null;
  at: number;
  form: string;
}

/** An agent's recent calls. The search for a recovery comes with them if any of them failed. */
export interface Recent {
  calls: readonly PlacedCall[];
  findRecovery: typeof findRecovery | undefined;
}

/** Judges an agent's open deliveries by its recent calls. True if any is still open. */
export function settleOutcomes(store: Store, agent: Origin, recent: Recent): boolean {
  const open = store.all<Open>(
    `SELECT id, lesson, event, at, form FROM deliveries
     WHERE session = ? AND agent = ? AND outcome IS NULL AND form != 'withheld'`,
    agent.session,
    agent.agent,
  );
  let anyOpen = false;
  for (const delivery of open) {
    const [lesson] = lessonsById(store, delivery.lesson);
    const outcome = lesson ? outcomeOf(store, delivery, lesson, recent) : "unknown";
    if (outcome === undefined) {
      anyOpen = true;
      continue;
    }
    store.transaction(() => {
      const sql = "UPDATE deliveries SET outcome = ? WHERE id = ? AND outcome IS NULL";
      store.run(sql, outcome, delivery.id);
      if (lesson && outcome === "contradicted") suspendIfContradicted(store, lesson, agent.at);
    });
  }
  return anyOpen;
}

/** Whether the index of calls is too little to judge a guard by, so that the hooks do as it happens. */
export function needsEvent({ triggers, conditions, mode }: Lesson): boolean {
  return Boolean(conditions ?? mode ?? triggers.at) || momentsOf(triggers).includes("edit");
}

function outcomeOf(
  store: Store,
  { event, at, form }: Open,
  lesson: Lesson,
  { calls, findRecovery }: Recent,
): DeliveryOutcome | undefined {
  if (form === "guard" && needsEvent(lesson)) return undefined;
  // A prompt is no call, and a call that a guard stopped is not recorded by the hooks.
  const index = calls.findIndex((call) => call.id === event);
  const trigger = form === "reminder" ? calls[index] : undefined;
  const later = index >= 0 ? calls.slice(index + 1) : calls.filter((call) => call.at > at);
  return judgeOutcome(lesson, {
    trigger,
    stopped: form === "guard",
    later,
    recovery: trigger?.failure && findRecovery?.(trigger, trigger.failure, later)?.call,
    partsBefore: (call, text) => partsBefore(store, call, text),
  });
}

function partsBefore(store: Store, { session, at, id }: PlacedCall, text: string): Part[] {
  return store.all<{ input: string }>(
    `SELECT input FROM calls WHERE session = (SELECT id FROM sessions WHERE key = ?)
       AND kind = 'shell' AND outcome != 'refused' AND at <= ? AND id IS NOT ? AND instr(input, ?)`,
    ...[session, at, id, text],
  ).flatMap(({ input }) => parseCommand(input));
}
