import { closest, distance } from "fastest-levenshtein";

/** The choice that `typed` was probably meant to be, if any is near enough. */
export function nearest(typed: string, choices: readonly string[]): string | undefined {
  if (choices.length === 0) return undefined;
  const best = closest(typed, choices);
  if (distance(typed, best) <= Math.max(2, typed.length / 3)) return best;
  return choices.find((choice) => typed.length > 1 && choice.includes(typed));
}
