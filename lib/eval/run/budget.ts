/** Sharing a ceiling among attempts that run at once. Each is told its share before it starts. */

export interface Budget {
  ceiling: number;
  spent: number;
  /** The shares of the attempts that are under way. */
  promised: number;
}

/** Less than any request costs, and more than the error of adding up fractions. */
const DUST = 1e-6;

/** The share of one of `starting` attempts. Zero if nothing is left. */
export function shareOf({ ceiling, spent, promised }: Budget, starting: number): number {
  const share = (ceiling - spent - promised) / starting;
  return share < DUST ? 0 : share;
}
