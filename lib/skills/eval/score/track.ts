/** The results of one suite: each case in each arm, what each arm cost, and the decision. */

import { type Rate, sum } from "../../../base/statistics.ts";
import { type Configuration, CONFIGURATIONS, type Observation, type Run } from "../run/record.ts";
import type { Case, Suite } from "../suite.ts";
import {
  type ByArm,
  type CaseChange,
  changeIn,
  comparatorOf,
  decide,
  type Ruling,
  statusOf,
} from "./decision.ts";
import { type Difference, pairedDifference } from "./difference.ts";
import { isUnresolved, type Judgement, judgeObservation, worstOf } from "./judge.ts";

/** A case in one arm: as bad as its worst repetition. */
export interface Result extends Pick<Judgement, "status" | "reason"> {
  repetitions: Judgement[];
}

export interface ScoredCase
  extends Pick<Case, "id" | "source" | "plane" | "category" | "critical"> {
  results: ByArm<Result>;
  change: CaseChange | null;
}

/** A run in figures. The totals cover all its repetitions, and are null if the host gave none. */
export interface Arm {
  run: string;
  skill_digest: string | null;
  complete: boolean;
  /** The cases that passed, of those that were resolved. */
  pass_rate: Rate;
  unresolved: number;
  turns: number | null;
  tokens: number | null;
  cost_usd: number | null;
}

export interface TrackReport extends Ruling, Pick<Suite, "mode" | "reps"> {
  comparator: Configuration | null;
  arms: ByArm<Arm>;
  difference: Difference | null;
  /** The cases that the comparator passes and the candidate fails. */
  regressions: string[];
  cases: ScoredCase[];
}

/** Scores runs that are known to be of this suite, one for each configuration at most. */
export function scoreTrack(suite: Suite, runs: readonly Run[]): TrackReport {
  const { mode, reps } = suite;
  const cases = suite.cases.map(({ id, source, plane, category, critical }): ScoredCase => (
    { id, source, plane, category, critical, results: {}, change: null }
  ));
  const arms: ByArm<Arm> = {};
  for (const arm of CONFIGURATIONS) {
    const run = runs.find(({ manifest }) => manifest.configuration === arm);
    if (!run) continue;
    const { results, complete } = judgeRun(suite, run);
    results.forEach((result, index) => cases[index]!.results[arm] = result);
    arms[arm] = { complete, ...figuresOf(run, results) };
  }
  const comparator = comparatorOf({ mode, arms });
  for (const one of cases) one.change = comparator && changeIn(one, comparator);
  return {
    ...decide({ mode, arms, cases }),
    mode,
    reps,
    comparator,
    arms,
    difference: comparator && differenceOver(cases, comparator),
    regressions: cases.filter(({ change }) => change === "regression").map(({ id }) => id),
    cases,
  };
}

function judgeRun(
  { cases, reps }: Suite,
  { manifest, observations }: Run,
): { results: Result[]; complete: boolean } {
  const byCase = Map.groupBy(observations, ({ case_id }) => case_id);
  let complete = observations.length === cases.length * reps;
  const results = cases.map((one) => {
    const repetitions = Array.from({ length: reps }, (_, index) => {
      const found = byCase.get(one.id)?.filter(({ rep }) => rep === index + 1) ?? [];
      complete &&= found.length === 1;
      return judgeObservation(one, found.length === 1 ? found[0] : undefined, manifest);
    });
    const { status, reason } = worstOf(repetitions)!;
    return { status, reason, repetitions };
  });
  return { results, complete };
}

function figuresOf(run: Run, results: readonly Result[]): Omit<Arm, "complete"> {
  const total = (valueOf: (seen: Observation) => number | null): number | null => {
    const known = run.observations.map(valueOf).filter((value) => value !== null);
    return known.length > 0 ? sum(known, (value) => value) : null;
  };
  const resolved = results.filter(({ status }) => !isUnresolved(status));
  return {
    run: run.directory,
    skill_digest: run.manifest.skill_digest,
    pass_rate: {
      count: sum(resolved, ({ status }) => +(status === "passed")),
      of: resolved.length,
    },
    unresolved: results.length - resolved.length,
    turns: total(({ turns }) => turns),
    tokens: total(({ tokens }) => tokens && tokens.input + tokens.output),
    cost_usd: total(({ cost_usd }) => cost_usd),
  };
}

function differenceOver(cases: ScoredCase[], comparator: Configuration): Difference | null {
  // As with gains: against no skill, every routing case would be won before it began.
  const pairs = cases.filter((one) =>
    (comparator === "baseline" || one.plane === "execution") &&
    !isUnresolved(statusOf(one, comparator)) && !isUnresolved(statusOf(one, "candidate"))
  );
  return pairedDifference({
    cases: pairs.length,
    wins: sum(pairs, ({ change }) => +(change === "gain")),
    losses: sum(pairs, ({ change }) => +(change === "regression")),
  });
}
