/** Whether a new prompt belongs to a theme. A hook loads this, so it imports only `words.ts`. */

import { wordsOf } from "./words.ts";

/** All that is needed to recognise a theme's prompts. It holds none of them. */
export interface Matcher {
  /** Words, as `wordsOf` gives them, with their weights. */
  words: Record<string, number>;
  /** What the weights of a short prompt's words must add up to. */
  threshold: number;
}

/** A prompt with more words than this needs more weight, since it meets some words by chance. */
const SHORT_PROMPT_WORDS = 4;

/** One word makes a match only if it is half of the prompt, or has this weight in the theme. */
const DECISIVE_WEIGHT = 0.85;

/** How well a prompt's words fit a matcher. From 1 upwards it is a match. */
export function matchStrength(words: ReadonlySet<string>, matcher: Matcher): number {
  let weight = 0;
  let met = 0;
  for (const word of words) {
    if (!Object.hasOwn(matcher.words, word)) continue;
    weight += matcher.words[word]!;
    met++;
  }
  const dilution = Math.sqrt(Math.max(1, words.size / SHORT_PROMPT_WORDS));
  const strength = weight / dilution / matcher.threshold;
  const isCoincidence = met === 1 && words.size > 2 && weight < DECISIVE_WEIGHT;
  return isCoincidence ? strength / 2 : strength;
}

/** The theme that a typed prompt matches best, if it matches any. */
export function matchTheme<T extends { matcher: Matcher }>(
  text: string,
  themes: readonly T[],
): T | undefined {
  return bestTheme(wordsOf(text), themes);
}

/** The same, for a prompt whose words are known. */
export function bestTheme<T extends { matcher: Matcher }>(
  words: ReadonlySet<string>,
  themes: readonly T[],
): T | undefined {
  let best: T | undefined;
  let bestStrength = 0;
  for (const theme of themes) {
    const strength = matchStrength(words, theme.matcher);
    if (strength >= 1 && strength > bestStrength) [best, bestStrength] = [theme, strength];
  }
  return best;
}
