/** From a group's profile to the theme that people and hooks see. */

import type { Entry } from "./corpus.ts";
import type { Matcher } from "./matcher.ts";
import type { Profile } from "./profile.ts";
import type { Theme } from "./theme.ts";
import { kindOf, TYPICAL_SHARE } from "./worth.ts";

export const MATCHER_WORDS = 24;
const MAX_STEPS = 8;

/** A matcher's weights have length 1, so this is near a cosine. */
export const MATCH_THRESHOLD = 0.68;

export function describeTheme(profile: Profile, proposed: boolean): Theme {
  const matcher = matcherOf(profile);
  const { id, text } = representativeOf(profile.members, matcher).prompt;
  return {
    prompts: profile.members.map(({ prompt }) => prompt.id),
    representative: id,
    text,
    sessions: profile.sessions,
    steps: typicalSteps(profile),
    kind: kindOf(profile),
    proposed,
    matcher,
  };
}

/** Weighs each word by how common it is in the group, and how rare outside. */
export function matcherOf({ words }: Profile): Matcher {
  const heaviest = words
    .map(({ name, share, lift }) => ({ name, weight: share * Math.log(1 + lift) }))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MATCHER_WORDS);
  const length = Math.hypot(...heaviest.map(({ weight }) => weight));
  const rounded = heaviest
    .map(({ name, weight }) => [name, Math.round(100 * weight / length) / 100] as const)
    .filter(([, weight]) => weight > 0);
  return { words: Object.fromEntries(rounded), threshold: MATCH_THRESHOLD };
}

/** The member with the most of the theme's words and the least else. The newest wins a tie. */
function representativeOf(members: readonly Entry[], matcher: Matcher): Entry {
  const fits = members.map(({ words }) =>
    words.reduce((sum, word) => sum + (matcher.words[word] ?? 0), 0) / Math.sqrt(words.length + 1)
  );
  return members[fits.lastIndexOf(fits.reduce((a, b) => Math.max(a, b)))]!;
}

function typicalSteps({ members, steps }: Profile): string[] {
  const meanPlace = (step: string): number => {
    const places = members.map(({ prompt }) => prompt.steps.indexOf(step)).filter((at) => at >= 0);
    return places.reduce((sum, place) => sum + place, 0) / places.length;
  };
  return steps
    .filter(({ share }) => share >= TYPICAL_SHARE)
    .slice(0, MAX_STEPS)
    .map(({ name }) => ({ name, place: meanPlace(name) }))
    .sort((a, b) => a.place - b.place)
    .map(({ name }) => name);
}
