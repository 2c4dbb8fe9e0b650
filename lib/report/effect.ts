/**
 * Whether anything changed with a lesson. The unit is the session, since the failures of one session
 * are not independent, and a session that began before the lesson did counts as before it.
 */

import {
  changeInMean,
  changeInRate,
  FEWEST,
  type Interval,
  mean,
  type Rate,
} from "../base/statistics.ts";
import { dayOf } from "../base/text.ts";
import type { Lesson } from "../learn/lessons/lesson.ts";
import type { LoggedDelivery, ProjectSession, SeenFailure } from "./record.ts";

export type Verdict = "better" | "worse" | "no clear change" | "too few to tell" | "not recorded";

/** Two sides, and the interval of the second less the first: null if there are too few to tell. */
export interface Comparison<Side> {
  without: Side;
  with: Side;
  interval: Interval | null;
}

export interface DayCount {
  day: string;
  count: number;
}

export interface FailureRate {
  failures: number;
  /** Those that had the failure, of all. */
  sessions: Rate;
  /** Only the days that had any. */
  days: { day: string; failures: number }[];
}

export interface RecoveryCost {
  sessions: number;
  /** From failure to recovery: the mean of the sessions' means. */
  calls: number | null;
}

/** A comparison is null if the lesson has no signature, or none of its reminders was withheld. */
export interface Effect {
  verdict: Verdict;
  /** Only a holdout can show a cause. */
  basis: "before and after" | "holdout";
  /** The day of the first session that the lesson could have applied to. */
  from: string | null;
  failures: Comparison<FailureRate> | null;
  recovery: Comparison<RecoveryCost> | null;
  holdout: Comparison<RecoveryCost> | null;
}

/** When a session began its work in the first of its projects, and in the last. */
export interface Starts {
  first: number;
  last: number;
}

/** Some sessions. A large history has too many to list them anew for each lesson. */
type Sessions = Pick<ReadonlySet<string>, "has" | "size">;

/** What is on record within a lesson's scope. */
export interface LessonRecord {
  sessions: ReadonlyMap<string, Starts>;
  /** Undefined if the lesson has no signature. */
  failures: readonly SeenFailure[] | undefined;
  deliveries: readonly LoggedDelivery[];
  /** Where the time after the lesson is cut. The time before it is the baseline, and never is. */
  since: number;
}

/** The sessions that made these visits, the earliest first. */
export function startsOf(visits: readonly ProjectSession[]): Map<string, Starts> {
  const sessions = new Map<string, Starts>();
  for (const { session, start } of visits.toSorted((a, b) => a.start - b.start)) {
    sessions.getOrInsert(session, { first: start, last: start }).last = start;
  }
  return sessions;
}

export function effectOf({ created, tier }: Lesson, observed: LessonRecord): Effect {
  const { sessions, failures, deliveries, since } = observed;
  const sent = deliveries.filter(({ form }) => form !== "withheld");
  const tried = tier === "note" || sent.length >= FEWEST;
  const [earliest] = sessions.values();
  const blank = {
    from: earliest ? dayOf(earliest.first) : null,
    basis: "before and after",
  } as const;
  if (!failures) {
    const verdict = tried ? "not recorded" : "too few to tell";
    return { verdict, ...blank, failures: null, recovery: null, holdout: null };
  }

  const sentAs = (wanted: LoggedDelivery["form"]): Set<string> =>
    sessionsOf(deliveries.filter(({ form }) => form === wanted));
  const before = sessionsWhere(sessions, ({ first }) => first < created);
  const later = sessionsWhere(sessions, ({ first, last }) => first >= created && last >= since);
  const withheld = sentAs("withheld");
  const notWithheld = failures.filter(({ session }) =>
    before.has(session) || !withheld.has(session)
  );
  const compared = {
    failures: compareFailureRates(failures, before, later, tried),
    recovery: compareRecoveryCosts(notWithheld, before, later, tried),
    holdout: withheld.size === 0
      ? null
      : compareRecoveryCosts(failures, withheld, sentAs("reminder").difference(withheld), tried),
  };
  const controlled = compared.holdout?.interval;
  if (controlled) {
    return { verdict: verdictOn([controlled]), ...blank, basis: "holdout", ...compared };
  }
  const intervals = [compared.failures.interval, compared.recovery.interval].filter((each) =>
    each !== null
  );
  return { verdict: verdictOn(intervals), ...blank, ...compared };
}

function sessionsOf(rows: readonly { session: string }[]): Set<string> {
  return new Set(rows.map(({ session }) => session));
}

function sessionsWhere(all: LessonRecord["sessions"], test: (starts: Starts) => boolean): Sessions {
  let size = 0;
  for (const starts of all.values()) if (test(starts)) size++;
  return { size, has: (session) => all.has(session) && test(all.get(session)!) };
}

function compareFailureRates(
  failures: readonly SeenFailure[],
  without: Sessions,
  given: Sessions,
  tried: boolean,
): Comparison<FailureRate> {
  const side = (sessions: Sessions): FailureRate => {
    const own = failures.filter(({ session }) => sessions.has(session));
    return {
      failures: own.length,
      sessions: { count: sessionsOf(own).size, of: sessions.size },
      days: countByDay(own.map(({ at }) => at)).map(({ day, count }) => ({ day, failures: count })),
    };
  };
  const [first, second] = [side(without), side(given)];
  return {
    without: first,
    with: second,
    interval: tried ? changeInRate(first.sessions, second.sessions) : null,
  };
}

function compareRecoveryCosts(
  failures: readonly SeenFailure[],
  without: Sessions,
  given: Sessions,
  tried: boolean,
): Comparison<RecoveryCost> {
  const costsIn = (sessions: Sessions): number[] => {
    const recovered = failures.filter(({ session, cost }) =>
      cost !== null && sessions.has(session)
    );
    return Array.from(
      Map.groupBy(recovered, ({ session }) => session).values(),
      (own) => mean(own.map(({ cost }) => cost!)),
    );
  };
  const side = (costs: number[]): RecoveryCost => ({
    sessions: costs.length,
    calls: costs.length > 0 ? mean(costs) : null,
  });
  const [first, second] = [costsIn(without), costsIn(given)];
  return {
    without: side(first),
    with: side(second),
    interval: tried ? changeInMean(first, second) : null,
  };
}

/** How many of some times fall on each day that has any, the earliest day first. */
export function countByDay(times: readonly number[]): DayCount[] {
  const days = Map.groupBy(times.toSorted((a, b) => a - b), (at) => dayOf(at));
  return Array.from(days, ([day, { length }]) => ({ day, count: length }));
}

/** Lower is better in every measure. If any measure got worse, the verdict is "worse". */
export function verdictOn(intervals: readonly Interval[]): Verdict {
  if (intervals.length === 0) return "too few to tell";
  if (intervals.some(([low]) => low > 0)) return "worse";
  return intervals.some(([, high]) => high < 0) ? "better" : "no clear change";
}
