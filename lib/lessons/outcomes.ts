/** Recording the outcomes of deliveries. */

import type { Origin } from "../event.ts";
import type { PlacedCall } from "../history/calls.ts";
import { parseCommand } from "../shell/parse.ts";
import { type Part, programOf } from "../shell/part.ts";
import type { Store } from "../store/store.ts";
import { lessonsById } from "./catalog.ts";
import { isLike, judge } from "./outcome.ts";
import { suspendIfContradicted } from "./suspension.ts";

interface Open {
  id: number;
  lesson: string;
  event: string | null;
  at: number;
  form: string;
}

/** Judges an agent's open deliveries by its recent calls. True if any is still open. */
export function settleOutcomes(store: Store, agent: Origin, calls: readonly PlacedCall[]): boolean {
  const open = store.all<Open>(
    `SELECT id, lesson, event, at, form FROM deliveries
     WHERE session = ? AND agent = ? AND outcome IS NULL AND form != 'withheld'`,
    agent.session,
    agent.agent,
  );
  const ranBefore = (step: Part, call: PlacedCall): boolean =>
    store.all<{ input: string }>(
      `SELECT input FROM calls WHERE session = (SELECT id FROM sessions WHERE key = ?)
         AND kind = 'shell' AND at <= ? AND id IS NOT ? AND instr(input, ?)`,
      ...[agent.session, call.at, call.id, programOf(step)],
    ).some(({ input }) => parseCommand(input).some((part) => isLike(step, part)));

  return open.filter(({ id, lesson: lessonId, event, at, form }) => {
    const [lesson] = lessonsById(store, lessonId);
    const index = calls.findIndex((call) => call.id === event);
    const later = index >= 0 ? calls.slice(index + 1) : calls.filter((call) => call.at > at);
    const trigger = form === "reminder" ? calls[index] : undefined;
    const outcome = lesson ? judge(lesson, { trigger, later, ranBefore }) : "unknown";
    if (outcome === undefined) return true;
    store.transaction(() => {
      store.run("UPDATE deliveries SET outcome = ? WHERE id = ? AND outcome IS NULL", outcome, id);
      if (lesson && outcome === "contradicted") suspendIfContradicted(store, lesson, agent.at);
    });
    return false;
  }).length > 0;
}
