/** What a replay came to, read from the store that it filled. */

import { allLessons } from "../../learn/lessons/catalog.ts";
import type { Delivery } from "../../learn/lessons/deliver.ts";
import type { Store } from "../../store/store.ts";

export interface Figures {
  sessions: number;
  failures: number;
  /** Failures that an earlier session had met already, leaving out test and compile failures. */
  repeats: number;
  /** Failures for which the agent was given a lesson, then or at the same failure earlier. */
  failuresWithLesson: number;
  goodCalls: number;
  /** Good calls that a guard stopped, or that a command trigger put a reminder on. */
  interrupted: number;
  lessons: { id: string; text: string; tier: string; deliveries: number }[];
  deliveries: (Pick<Delivery, "session" | "agent" | "form" | "trigger"> & {
    lesson: string;
    call: string | null;
  })[];
}

export function figuresOf(store: Store): Figures {
  const count = (from: string): number =>
    store.get<{ n: number }>(`SELECT count(*) AS n FROM ${from}`)!.n;
  const deliveries = store.all<Figures["deliveries"][number]>(
    `SELECT lesson, session, agent, event AS call, form, trigger FROM deliveries
     WHERE form != 'withheld' ORDER BY id`,
  ).map((row) => ({ ...row }));
  const byLesson = Map.groupBy(deliveries, ({ lesson }) => lesson);
  return {
    sessions: count("sessions"),
    failures: count("calls WHERE signature IS NOT NULL"),
    repeats: count(
      `calls AS later WHERE signature IS NOT NULL AND cause NOT IN ('test', 'code', 'silent')
         AND session != (SELECT session FROM calls WHERE signature = later.signature ORDER BY at)`,
    ),
    failuresWithLesson: count(
      `calls AS later WHERE signature IS NOT NULL AND EXISTS (
         SELECT 1 FROM calls WHERE signature = later.signature AND session = later.session
           AND agent = later.agent AND seq <= later.seq AND id IN (SELECT event FROM deliveries))`,
    ),
    goodCalls: count("calls WHERE kind != 'edit' AND outcome IN ('ok', 'unclear')"),
    interrupted: count(
      `calls WHERE outcome IN ('ok', 'unclear')
         AND id IN (SELECT event FROM deliveries WHERE form = 'guard' OR trigger = 'command')`,
    ),
    lessons: allLessons(store).filter(({ tier }) => tier !== "note")
      .map(({ id, text, tier }) => ({ id, text, tier, deliveries: byLesson.get(id)?.length ?? 0 })),
    deliveries,
  };
}
