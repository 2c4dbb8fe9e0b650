/** The report on whether lessons work. */

import { maskSecrets } from "../base/secrets.ts";
import { type Rate, sum } from "../base/statistics.ts";
import type { SuggestedStep } from "../base/suggested_step.ts";
import { counted, dayOf, oneLine, shorten } from "../base/text.ts";
import { allLessons } from "../learn/lessons/catalog.ts";
import type { Lesson } from "../learn/lessons/lesson.ts";
import type { NudgeKind } from "../learn/lessons/nudges.ts";
import { suggestions } from "../learn/lessons/suggestions.ts";
import { isSuspended } from "../learn/lessons/suspension.ts";
import type { Filter } from "../learn/mining/overview.ts";
import {
  type Candidate,
  isWaiting,
  listCandidates,
  type Stores,
} from "../learn/queue/candidates.ts";
import { type Effect, effectOf, type LessonRecord, startsOf } from "./effect.ts";
import { type Funnel, funnelOf, type Outcomes, outcomesOf } from "./funnel.ts";
import {
  deliveriesIn,
  failuresOf,
  type LoggedDelivery,
  nudgesIn,
  projectSessions,
  signatureFinder,
} from "./record.ts";

/** What was sent to the model, and what came of it. */
export interface DeliveryTotals {
  deliveries: number;
  withheld: number;
  characters: number;
  outcomes: Outcomes;
}

export interface LessonResult
  extends Pick<Lesson, "id" | "lineage" | "tier" | "project" | "text">, DeliveryTotals, Effect {
  /** The day on which it was kept. */
  created: string;
  suspended: boolean;
}

export interface LessonsReport {
  since: string | null;
  /** Over all lessons, removed ones too. Null if nothing was ever due. */
  totals: DeliveryTotals | null;
  lessons: LessonResult[];
  funnel: Funnel;
  nudges: { kind: NudgeKind; uptake: Rate; characters: number }[];
  decisions: SuggestedStep[];
}

/** Reads the index as it stands: scan and mine it first. */
export function lessonsReport(stores: Stores, filter: Filter): LessonsReport {
  const { since, project } = filter;
  const lessons = allLessons(stores.own)
    .filter((lesson) => project === undefined || (lesson.project ?? project) === project);
  const deliveries = deliveriesIn(stores, filter);
  const candidates = listCandidates(stores, filter);
  return {
    since: since === undefined ? null : dayOf(since),
    totals: deliveries.length > 0 ? totalsOf(deliveries) : null,
    lessons: resultsOf(stores, filter, lessons, deliveries),
    funnel: funnelOf(stores, filter, candidates, deliveries.filter(wasSent)),
    nudges: Array.from(
      Map.groupBy(nudgesIn(stores, filter), ({ kind }) => kind),
      ([kind, own]) => ({
        kind,
        uptake: { count: own.filter(({ taken }) => taken !== null).length, of: own.length },
        characters: sum(own, ({ characters }) => characters),
      }),
    ),
    decisions: [...lessonDecisions(stores, lessons), ...queueDecisions(candidates)],
  };
}

function wasSent({ form }: LoggedDelivery): boolean {
  return form !== "withheld";
}

function totalsOf(deliveries: readonly LoggedDelivery[]): DeliveryTotals {
  const sent = deliveries.filter(wasSent);
  return {
    deliveries: sent.length,
    withheld: deliveries.length - sent.length,
    characters: sum(sent, ({ characters }) => characters),
    outcomes: outcomesOf(sent),
  };
}

function resultsOf(
  { own, index }: Stores,
  filter: Filter,
  lessons: readonly Lesson[],
  logged: readonly LoggedDelivery[],
): LessonResult[] {
  const visits = lessons.length > 0 ? projectSessions(index) : [];
  const sessionsByScope = new Map<string | undefined, LessonRecord["sessions"]>();
  const sessionsIn = (scope: string | undefined): LessonRecord["sessions"] =>
    startsOf(visits.filter(({ project }) => (scope ?? project) === project));
  const byLesson = Map.groupBy(logged, ({ lesson }) => lesson);
  const signaturesOf = signatureFinder(index);
  return lessons.map((lesson): LessonResult => {
    const { id, lineage, tier, project, text, created } = lesson;
    const scope = project ?? filter.project;
    const signatures = signaturesOf(lesson);
    const deliveries = byLesson.get(id) ?? [];
    const effect = effectOf(lesson, {
      sessions: sessionsByScope.getOrInsertComputed(scope, sessionsIn),
      failures: signatures.length === 0
        ? undefined
        : failuresOf(index, signatures).filter((each) => (scope ?? each.project) === each.project),
      deliveries,
      since: filter.since ?? 0,
    });
    const about = { id, lineage, tier, project, text: maskSecrets(text), created: dayOf(created) };
    return { ...about, suspended: isSuspended(own, id), ...totalsOf(deliveries), ...effect };
  }).sort((a, b) => b.deliveries - a.deliveries);
}

function quote(text: string): string {
  return `“${shorten(oneLine(maskSecrets(text)), 180)}”`;
}

function lessonDecisions({ own }: Stores, lessons: readonly Lesson[]): SuggestedStep[] {
  const shown = new Set(lessons.map(({ id }) => id));
  return suggestions(own).filter((each) => each.lessons.every(({ id }) => shown.has(id)))
    .map((each) => ({
      reason: `${each.lessons.map(({ text }) => quote(text)).join(" ")} ${each.reason}`,
      command: each.command,
    }));
}

/** A failure that was seen once is often chance, so only confirmed candidates ask for a decision. */
function queueDecisions(candidates: readonly Candidate[]): SuggestedStep[] {
  return candidates.filter((each) => each.status === "confirmed" && isWaiting(each)).map((
    { id, text, sessions },
  ) => ({
    reason: `${quote(text)} Seen in ${counted(sessions, "session")}, and not yet a lesson`,
    command: `compound queue accept ${id}`,
  }));
}
