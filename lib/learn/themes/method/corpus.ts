/** A project's prompts as weighted words, and how common each word and step is among them. */

import type { Prompt } from "./prompt.ts";
import { wordsOf } from "./words.ts";

/** A prompt with its words. */
export interface Entry {
  prompt: Prompt;
  words: readonly string[];
  /** How many entries are older. */
  place: number;
}

export interface Corpus {
  /** Oldest first. */
  entries: readonly Entry[];
  words: ReadonlyMap<string, WordUse>;
  /** How many prompts each step followed. */
  steps: ReadonlyMap<string, number>;
  /** For how many prompts the steps are known. */
  observed: number;
}

export interface WordUse {
  /** Its place among the corpus's words. */
  index: number;
  prompts: number;
  /** The first prompt that used it, and whether any other session, or any other text, did too. */
  first: Prompt;
  inOtherSession: boolean;
  inOtherText: boolean;
  weight: number;
}

/** A history is taken to have this many more prompts, in which any given word or step is rare. */
export const UNSEEN_PROMPTS = 30;

/** Without a ceiling, the rare details of a long history's prompts would outweigh their request. */
const MAX_RARITY = 6;

/** A word of one session only, or of one text however often it was sent, is a mere detail. */
const DETAIL_DISCOUNT = 0.2;

/** The prompts that may join a theme, oldest first. */
export function entriesOf(prompts: readonly Prompt[]): Entry[] {
  const stems = new Map<string, string>();
  return prompts
    .filter((prompt) => !prompt.skill)
    .sort((a, b) => a.at - b.at || (a.id < b.id ? -1 : 1))
    .map((prompt) => ({ prompt, words: [...wordsOf(prompt.text, stems)] }))
    .filter(({ words }) => words.length > 0)
    .map(({ prompt, words }, place) => ({ prompt, words, place }));
}

export function corpusOf(entries: readonly Entry[]): Corpus {
  const words = new Map<string, WordUse>();
  const steps = new Map<string, number>();
  for (const { prompt, words: used } of entries) {
    for (const step of prompt.steps) steps.set(step, (steps.get(step) ?? 0) + 1);
    for (const word of used) {
      const use = words.get(word);
      if (use) {
        use.prompts++;
        use.inOtherSession ||= use.first.session !== prompt.session;
        use.inOtherText ||= use.first.text !== prompt.text;
      } else {
        words.set(word, {
          index: words.size,
          prompts: 1,
          first: prompt,
          inOtherSession: false,
          inOtherText: false,
          weight: 0,
        });
      }
    }
  }
  for (const use of words.values()) {
    const rarity = Math.min(
      MAX_RARITY,
      Math.log(1 + (entries.length + UNSEEN_PROMPTS) / use.prompts),
    );
    use.weight = use.inOtherSession && use.inOtherText ? rarity : rarity * DETAIL_DISCOUNT;
  }
  return { entries, words, steps, observed: entries.filter(isObserved).length };
}

export function usesOf({ words }: Entry, corpus: Corpus): WordUse[] {
  return words.map((word) => corpus.words.get(word)!);
}

/** What the weights of an entry's words are divided by, so that the product of two is a cosine. */
export function lengthOf(uses: readonly WordUse[]): number {
  return Math.sqrt(uses.reduce((sum, { weight }) => sum + weight * weight, 0));
}

/** The entries of each session, in the order in which the sessions began. */
export function splitBySession(entries: readonly Entry[]): Entry[][] {
  return [...Map.groupBy(entries, ({ prompt }) => prompt.session).values()];
}

export function countSessions(entries: readonly Entry[]): number {
  return new Set(entries.map(({ prompt }) => prompt.session)).size;
}

export function isObserved({ prompt }: Entry): boolean {
  return !prompt.unobserved;
}
