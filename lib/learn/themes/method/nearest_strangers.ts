import { matchStrength } from "./matcher.ts";
import type { Prompt } from "./prompt.ts";
import type { Theme } from "./theme.ts";
import { wordsOf } from "./words.ts";

/**
 * Prompts that share words with a theme and yet neither belong to it nor match it, nearest first.
 * Each wording comes once.
 */
export function nearestStrangers(
  theme: Pick<Theme, "prompts" | "matcher">,
  prompts: readonly Prompt[],
  count: number,
): Prompt[] {
  const members = new Set(theme.prompts);
  const byWording = new Map<string, { prompt: Prompt; strength: number }>();
  for (const prompt of prompts) {
    if (prompt.skill || members.has(prompt.id)) continue;
    const words = wordsOf(prompt.text);
    const strength = matchStrength(words, theme.matcher);
    if (strength > 0 && strength < 1) byWording.set([...words].join(" "), { prompt, strength });
  }
  return [...byWording.values()]
    .sort((a, b) => b.strength - a.strength)
    .slice(0, count)
    .map(({ prompt }) => prompt);
}
