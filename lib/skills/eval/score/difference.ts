/** How far two arms differ over the same cases. A case counts once, however often it was run. */

import { type Interval, Z } from "../../../base/statistics.ts";

/** The cases that both arms resolved, and those among them that only one arm passed. */
export interface Pairs {
  cases: number;
  wins: number;
  losses: number;
}

export interface Difference extends Pairs {
  /** The candidate's pass rate less the comparator's, from -1 to 1. */
  estimate: number;
  /** At 95%. */
  interval: Interval;
  /** The interval holds zero: these cases cannot tell the arms apart. */
  too_few_cases: boolean;
}

/**
 * The difference, with Bonett and Price's interval for paired proportions. That alone would call
 * four wins out of four significant, so zero stays inside until the exact sign test rules it out.
 */
export function pairedDifference(pairs: Pairs): Difference | null {
  const { cases, wins, losses } = pairs;
  if (cases === 0) return null;
  const [won, lost] = [(wins + 1) / (cases + 2), (losses + 1) / (cases + 2)];
  const centre = won - lost;
  const reach = Z * Math.sqrt((won + lost - centre ** 2) / (cases + 2));
  const ends = [centre - reach, centre + reach, ...signTest(wins, losses) > 0.05 ? [0] : []];
  const [low, high] = [Math.max(Math.min(...ends), -1), Math.min(Math.max(...ends), 1)];
  return {
    ...pairs,
    estimate: (wins - losses) / cases,
    interval: [low, high],
    too_few_cases: low <= 0 && high >= 0,
  };
}

/** The chance of a split at least this uneven, in either direction, between equal arms. */
function signTest(wins: number, losses: number): number {
  const tosses = wins + losses;
  // In logarithms, because 2 to the power of a thousand cases overflows.
  let logTerm = -tosses * Math.LN2;
  let tail = 0;
  for (let heads = 0; heads <= Math.min(wins, losses); heads++) {
    tail += Math.exp(logTerm);
    logTerm += Math.log((tosses - heads) / (heads + 1));
  }
  return Math.min(2 * tail, 1);
}
