import { corpusOf, entriesOf } from "./corpus.ts";
import { describeTheme, MATCH_THRESHOLD, MATCHER_WORDS, matcherOf } from "./describe_theme.ts";
import { profileOf } from "./profile.ts";
import type { Prompt } from "./prompt.ts";
import type { Theme } from "./theme.ts";

/**
 * One theme from several that mean the same, or undefined if none of their prompts is left.
 * `prompts` are all of the project's.
 */
export function mergeThemes(
  themes: readonly Pick<Theme, "prompts">[],
  prompts: readonly Prompt[],
): Theme | undefined {
  const corpus = corpusOf(entriesOf(prompts));
  const profileOfIds = (ids: readonly string[]) => {
    const wanted = new Set(ids);
    return profileOf(corpus.entries.filter(({ prompt }) => wanted.has(prompt.id)), corpus);
  };
  const whole = profileOfIds(themes.flatMap((theme) => theme.prompts));
  if (whole.members.length === 0) return undefined;

  // Averaging would drown the smaller wording, so each word keeps its greatest weight in any part.
  const words: Record<string, number> = {};
  for (const profile of [whole, ...themes.map((theme) => profileOfIds(theme.prompts))]) {
    for (const [word, weight] of Object.entries(matcherOf(profile).words)) {
      words[word] = Math.max(weight, words[word] ?? 0);
    }
  }
  const heaviest = Object.entries(words).sort((a, b) => b[1] - a[1]).slice(0, MATCHER_WORDS);
  const matcher = { words: Object.fromEntries(heaviest), threshold: MATCH_THRESHOLD };
  return { ...describeTheme(whole, true), matcher };
}
