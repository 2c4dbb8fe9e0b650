/**
 * Making attempts a few at a time, under one ceiling. A host cannot be told of what the others
 * spend, so each attempt is given its share of the money before it starts.
 */

export interface Budget {
  ceiling: number;
  spent: number;
  /** What the cheapest completed attempt cost. A smaller share would only be wasted. */
  cheapest?: number;
}

export interface TurnCost {
  dollars: number;
  /** A `cut` attempt used up its share before it could end. */
  ending: "completed" | "failed" | "cut";
}

export interface Turns {
  jobs: number;
  /** Without one, no attempt is given a share. */
  budget?: Budget;
  interrupted: AbortSignal;
}

/** Less than any request costs, and more than the error of adding up fractions. */
const NEGLIGIBLE_COST = 1e-6;

/** Goes on until the attempts or the money run out. If one throws, the others are stopped first. */
export async function takeTurns<Attempt>(
  attempts: readonly Attempt[],
  { jobs, budget, interrupted }: Turns,
  make: (attempt: Attempt, share: number | undefined, stop: AbortSignal) => Promise<TurnCost>,
): Promise<void> {
  const failure = new AbortController();
  const stop = AbortSignal.any([interrupted, failure.signal]);
  const waiting = attempts.map((attempt) => ({ attempt, needs: NEGLIGIBLE_COST }));
  let unpromised = budget ? budget.ceiling - budget.spent : Infinity;
  let cheapest = budget?.cheapest;
  let workers = jobs;
  let underWay = 0;
  let wasCut = false;

  // A worker whose share is too small leaves, so that the last one has all that is left.
  const work = async (): Promise<void> => {
    while (!stop.aborted && waiting[0] && !(wasCut && workers > 1)) {
      const share = unpromised / Math.min(workers - underWay, waiting.length);
      if (share < Math.max(waiting[0].needs, cheapest ?? 0)) break;
      const { attempt } = waiting.shift()!;
      const promised = budget ? share : 0;
      unpromised -= promised;
      underWay++;
      const { dollars, ending } = await make(attempt, budget && share, stop);
      underWay--;
      unpromised += promised - dollars;
      if (ending === "completed") cheapest = Math.min(cheapest ?? dollars, dollars);
      if (ending === "cut") {
        wasCut = true;
        waiting.unshift({ attempt, needs: Math.max(dollars, share) + NEGLIGIBLE_COST });
      }
      // Work that never waits, such as a replay, would otherwise not hear Ctrl-C.
      await new Promise((resume) => setTimeout(resume));
    }
    workers--;
  };
  await Promise.all(
    Array.from({ length: jobs }, () => work().catch((error) => failure.abort(error))),
  );
  stop.throwIfAborted();
}
