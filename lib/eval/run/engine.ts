/** Carrying out a plan: the attempts, a few at a time, until they or the money run out. */

import type { Arm } from "./arm.ts";
import { makeAttempt, notRun, type Outcome } from "./attempt.ts";
import { shareOf } from "./budget.ts";
import { listenForInterrupt } from "./interrupt.ts";
import { amend, isIntact, newJournal, record, reopen } from "./journal.ts";
import { DEFAULTS } from "./limits.ts";
import { type Attempt, type Plan, planRuns, type RunOptions } from "./plan.ts";
import type { Manifest, Observation, Run } from "./record.ts";

export interface Progress {
  manifest: Manifest;
  observation: Observation;
  done: number;
  total: number;
}

type Report = (progress: Progress) => void;

/** Runs one arm without asking anybody. To show the cost first, plan it and then carry it out. */
export async function runSuite(arm: Arm, options: RunOptions, report?: Report): Promise<Run> {
  using plan = await planRuns([arm], options);
  return (await carryOut(plan, report))[0]!;
}

/** The runs, in the order of their arms. After an interrupt it throws, and they can be resumed. */
export async function carryOut(plan: Plan, report: Report = () => {}): Promise<Run[]> {
  using held = new DisposableStack();
  const interrupt = held.use(listenForInterrupt());
  const journals = new Map(plan.runs.map((run) => {
    if (run.earlier) reopen(run.earlier);
    return [run, run.earlier ?? held.use(newJournal(plan.options.runsDir, run.setup, run))];
  }));

  let done = 0;
  await takeTurns(plan, interrupt.signal, async (attempt, allowance, stop) => {
    const journal = journals.get(attempt.run)!;
    const { connection, options: { timeoutSeconds = DEFAULTS.timeoutSeconds } } = plan;
    const outcome = "attempt" in connection && attempt.unavailable === undefined
      ? await makeAttempt(attempt, { connection, journal, timeoutSeconds, allowance, stop })
      : { observation: notRun(attempt, attempt.unavailable ?? null) };
    const { observation, overAllowance } = outcome;
    const { manifest } = journal;
    if (observation.cost_usd !== null) {
      amend(journal, { spent_usd: (manifest.spent_usd ?? 0) + observation.cost_usd });
    }
    if (overAllowance || stop.aborted && observation.status !== "completed") return outcome;
    record(journal, observation, attempt.position);
    report({ manifest, observation, done: ++done, total: plan.attempts.length });
    return outcome;
  });

  return [...journals.values()].map(({ directory, manifest, observations }) => {
    const run = { directory, manifest, observations };
    const ending = observations.length < manifest.planned ? "stopped" : "finished";
    amend(run, { status: isIntact(run) ? ending : "integrity_error" });
    return run;
  });
}

/** Gives each attempt its share of the ceiling. If one throws, the others are stopped first. */
async function takeTurns(
  { attempts, ceiling, spent, options: { jobs = DEFAULTS.jobs } }: Plan,
  interrupted: AbortSignal,
  make: (attempt: Attempt, allowance: number | undefined, stop: AbortSignal) => Promise<Outcome>,
): Promise<void> {
  const failure = new AbortController();
  const stop = AbortSignal.any([interrupted, failure.signal]);
  const budget = { ceiling: ceiling ?? 0, spent, promised: 0 };
  const waiting = [...attempts];
  let underWay = 0;
  let isSpent = false;

  const work = async (): Promise<void> => {
    for (let attempt; !stop.aborted && (attempt = waiting.shift());) {
      const isPaid = ceiling !== undefined && attempt.unavailable === undefined;
      const share = isPaid ? shareOf(budget, Math.min(jobs - underWay, waiting.length + 1)) : 0;
      if (isPaid && (isSpent ||= share === 0)) continue;
      budget.promised += share;
      underWay++;
      const { observation, overAllowance } = await make(attempt, isPaid ? share : undefined, stop);
      underWay--;
      budget.promised -= share;
      budget.spent += observation.cost_usd ?? 0;
      if (overAllowance) isSpent = true;
      // Work that never waits, such as a replay, would otherwise not hear Ctrl-C.
      await new Promise((resume) => setTimeout(resume));
    }
  };
  await Promise.all(
    Array.from({ length: jobs }, () => work().catch((error) => failure.abort(error))),
  );
  stop.throwIfAborted();
}
