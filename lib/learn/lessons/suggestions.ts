/** What the record of deliveries suggests doing with lessons. The person decides. */

import { DAY_MS } from "../../base/limits.ts";
import { counted } from "../../base/text.ts";
import { forgedLineages } from "../../store/ledger.ts";
import type { Store } from "../../store/store.ts";
import { allLessons } from "./catalog.ts";
import type { Lesson } from "./lesson.ts";
import { isSuspended } from "./suspension.ts";

/** Something that needs a decision. */
export interface Suggestion {
  kind: "suspended" | "guard" | "remove" | "skill";
  lessons: Lesson[];
  /** What the record shows, and what follows from it. */
  reason: string;
  command: string;
}

const OFTEN = 3;
const UNUSED_DAYS = 90;
const SEQUENCE = { lessons: 3, sessions: 2 };

interface Tally {
  lesson: string;
  latest: number;
  repeated: number;
  followed: number;
}

/** Every suggestion, the suspended lessons first. */
export function suggestions(store: Store, now = Date.now()): Suggestion[] {
  const lessons = allLessons(store).filter(({ tier }) => tier !== "note");
  const tallies = new Map(
    store.all<Tally>(
      `SELECT lesson, max(at) AS latest, total(outcome = 'repeated') AS repeated,
         total(outcome = 'followed') AS followed FROM deliveries GROUP BY lesson`,
    ).map((tally) => [tally.lesson, tally]),
  );
  const single = lessons.flatMap((lesson) =>
    suggestionFor(store, lesson, tallies.get(lesson.id), now) ?? []
  );
  single.sort((a, b) => Number(b.kind === "suspended") - Number(a.kind === "suspended"));
  return [...single, ...sequences(store, lessons)];
}

function suggestionFor(
  store: Store,
  lesson: Lesson,
  tally: Tally | undefined,
  now: number,
): Suggestion | undefined {
  const { id, tier } = lesson;
  const { repeated = 0, followed = 0 } = tally ?? {};
  const lessons = [lesson];
  if (isSuspended(store, id)) {
    const reason = "Suspended: the call that it warns of worked in two sessions running. " +
      `Remove it, or bring it back with \`compound queue accept ${id}\``;
    return { kind: "suspended", lessons, reason, command: `compound lesson remove ${id}` };
  }
  if (tier === "reminder" && repeated >= OFTEN && repeated >= followed) {
    const reason = `The failure came again after ${
      counted(repeated, "reminder")
    }. A guard would stop the call`;
    return { kind: "guard", lessons, reason, command: guardCommand(lesson) };
  }
  const latest = tally?.latest ?? heldSince(store, lesson) ?? now;
  if (now - latest < UNUSED_DAYS * DAY_MS) return undefined;
  const reason = `It has not fired for ${counted(Math.floor((now - latest) / DAY_MS), "day")}`;
  return { kind: "remove", lessons, reason, command: `compound lesson remove ${id}` };
}

/** A lesson that knows only an error has to be told which call to stop. */
function guardCommand({ id, triggers: { commands, tools, signatures } }: Lesson): string {
  const key = signatures?.[0]?.key;
  const isMcp = key?.startsWith("mcp__");
  if (commands || tools || key && !isMcp) return `compound lesson move ${id} --tier guard`;
  return `compound lesson edit ${id} --tier guard ${isMcp ? `--tool ${key}` : "--command CMD"}`;
}

/** Notes that lessons came from another store. They bring their dates, and not their deliveries. */
export function noteImport(store: Store): void {
  store.run("REPLACE INTO meta VALUES ('last_import', ?)", Date.now());
}

/** Since when a lesson could have fired here. A team's file may be far older than this clone. */
function heldSince(store: Store, { shared, created }: Lesson): number | undefined {
  if (shared) return undefined;
  const imported = store.get<{ value: number }>("SELECT value FROM meta WHERE key = 'last_import'");
  return Math.max(created, imported?.value ?? 0);
}

/** Lessons that fire one after another, session after session, are the steps of a procedure. */
function sequences(store: Store, lessons: readonly Lesson[]): Suggestion[] {
  const byId = new Map(lessons.map((lesson) => [lesson.id, lesson]));
  // Lessons that arrive together are no sequence, so each event stands for its first.
  const rows = store.all<{ session: string; agent: string; lesson: string }>(
    `SELECT session, agent, lesson, min(id) AS first FROM deliveries
     GROUP BY session, agent, coalesce(event, id) ORDER BY first`,
  ).filter(({ lesson }) => byId.has(lesson));
  const sessionsOf = new Map<string, Set<string>>();
  for (const own of Map.groupBy(rows, ({ session, agent }) => `${session} ${agent}`).values()) {
    const order = [...new Set(own.map(({ lesson }) => lesson))];
    for (let end = SEQUENCE.lessons; end <= order.length; end++) {
      const run = order.slice(end - SEQUENCE.lessons, end).join(" ");
      sessionsOf.set(run, (sessionsOf.get(run) ?? new Set()).add(own[0]!.session));
    }
  }
  const forged = forgedLineages(store);
  return [...sessionsOf].flatMap(([run, { size }]): Suggestion | [] => {
    const steps = run.split(" ").map((id) => byId.get(id)!);
    if (size < SEQUENCE.sessions || steps.some(({ lineage }) => forged.has(lineage))) return [];
    const sessions = counted(size, "session");
    return {
      kind: "skill",
      lessons: steps,
      reason: `They fired in this order in ${sessions}, and may be the steps of one skill. ` +
        "Ask Claude to forge it",
      command: `compound forge start NAME 6 SUMMARY --from ${steps[0]!.id}`,
    };
  });
}
