/** Carrying out a plan: the attempts, a few at a time, until they or the money run out. */

import { makeAttempt, notRun } from "./attempt.ts";
import { amend, newJournal, record, reopen } from "./journal.ts";
import { DEFAULTS } from "./limits.ts";
import { listenForInterrupt, type Plan } from "./plan.ts";
import { isIntact, type Manifest, type Observation, type Run } from "./record.ts";
import { type Budget, takeTurns, type TurnCost } from "./turns.ts";

export interface Progress {
  manifest: Manifest;
  observation: Observation;
  done: number;
  total: number;
}

type OnProgress = (progress: Progress) => void;

/** The runs, in the order of their arms. After an interrupt it throws, and they can be resumed. */
export async function executePlan(plan: Plan, report: OnProgress = () => {}): Promise<Run[]> {
  using held = new DisposableStack();
  const interrupt = held.use(listenForInterrupt());
  const journals = new Map(plan.runs.map((run) => {
    if (run.earlier) reopen(run.earlier);
    return [run, run.earlier ?? held.use(newJournal(plan.options.runsDir, run.setup, run))];
  }));

  const possible = plan.attempts.filter(({ unavailable }) => unavailable === undefined);
  let done = 0;
  const { connection, options } = plan;
  const { jobs = DEFAULTS.jobs, timeoutSeconds = DEFAULTS.timeoutSeconds } = options;
  const turns = { jobs, budget: budgetOf(plan), interrupted: interrupt.signal };
  if ("attempt" in connection) {
    await takeTurns(possible, turns, async (attempt, allowance, stop): Promise<TurnCost> => {
      const journal = journals.get(attempt.run)!;
      const terms = { connection, journal, timeoutSeconds, allowance, stop };
      const { observation, overAllowance } = await makeAttempt(attempt, terms);
      const dollars = observation.cost_usd ?? 0;
      if (observation.cost_usd !== null) {
        amend(journal, { spent_usd: (journal.manifest.spent_usd ?? 0) + dollars });
      }
      if (overAllowance) return { dollars, ending: "cut" };
      const isCompleted = observation.status === "completed";
      if (isCompleted || !stop.aborted) {
        record(journal, observation, attempt.position);
        report({ manifest: journal.manifest, observation, done: ++done, total: possible.length });
      }
      return { dollars, ending: isCompleted ? "completed" : "failed" };
    });
  }
  for (const attempt of plan.attempts) {
    const { run, unavailable, position } = attempt;
    if (unavailable) record(journals.get(run)!, notRun(attempt, unavailable), position);
  }
  return [...journals.values()].map(close);
}

function budgetOf({ ceiling, spent, runs }: Plan): Budget | undefined {
  if (ceiling === undefined) return undefined;
  const costs = runs.flatMap(({ earlier }) => earlier?.observations ?? [])
    .flatMap(({ status, cost_usd }) => status === "completed" ? cost_usd ?? [] : []);
  return { ceiling, spent, cheapest: costs.length > 0 ? Math.min(...costs) : undefined };
}

function close({ directory, manifest, observations }: Run): Run {
  const run = { directory, manifest, observations };
  const ending = observations.length < manifest.planned ? "stopped" : "finished";
  amend(run, { status: isIntact(run) ? ending : "integrity_error" });
  return run;
}
