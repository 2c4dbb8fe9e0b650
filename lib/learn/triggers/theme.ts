/**
 * A prompt that belongs to a theme. The trigger's text is the theme's id, then its threshold and its
 * weighted words in thousandths: `3f9a01bc22 300 0c41e:412 9b7f0:385`. Each word is there as a hash,
 * since a lesson may be shared or exported.
 */

import { UserError } from "../../base/errors.ts";
import { type Matcher, matchStrength } from "../themes/method/matcher.ts";
import { hashWord, typedWords } from "./theme_words.ts";
import type { Miss, Trigger } from "./trigger.ts";

const FORM = /^[0-9a-f]{10} [1-9]\d*(?: [0-9a-f]{5}:\d+)+$/;

export const THEME: Trigger = {
  kind: "theme",
  rank: 25,
  check(text): void {
    if (FORM.test(text)) return;
    throw new UserError(
      "A theme's trigger is written by compound, and this one has been changed",
      "Restore it, or make it again with `compound lesson add TEXT --from THEME`",
    );
  },
  lookup: "theme",
  moment: () => "prompt",
  needles: (all) => all.flatMap((text) => Object.keys(matcherIn(text).words)),
  match(all, { themeWords = new Set() }): string | undefined {
    const found = all.find((text) => matchStrength(themeWords, matcherIn(text)) >= 1);
    return found && themeIdIn(found);
  },
  describe: (all) => all.map((text) => `a prompt of the theme ${themeIdIn(text)}`),
  misses: (all, { prompt }) =>
    all.map((text): Miss => {
      const strength = matchStrength(typedWords(prompt), matcherIn(text));
      const share = `${Math.floor(100 * strength)}% of the weight`;
      return [strength, `The prompt has ${share} that the theme ${themeIdIn(text)} needs`];
    }),
};

/** The trigger for a theme's prompts. */
export function themeTrigger({ id, matcher }: { id: string; matcher: Matcher }): string {
  const thousandths = (weight: number): number => Math.max(Math.round(1000 * weight), 1);
  const words = Object.entries(matcher.words).filter(([, weight]) => weight > 0)
    .map(([word, weight]) => `${hashWord(word)}:${thousandths(weight)}`);
  return [id, thousandths(matcher.threshold), ...words.sort()].join(" ");
}

export function themeIdIn(trigger: string): string {
  return trigger.split(" ", 1)[0]!;
}

/** The matcher in a trigger, which is for the words that `hashedWords` gives. */
export function matcherIn(trigger: string): Matcher {
  const [, threshold, ...pairs] = trigger.split(" ");
  const words = pairs.map((pair) => [pair.slice(0, 5), Number(pair.slice(6)) / 1000]);
  return { words: Object.fromEntries(words), threshold: Number(threshold) / 1000 };
}
