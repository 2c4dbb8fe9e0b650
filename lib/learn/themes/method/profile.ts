/** What sets a group of prompts apart from the rest of a history. */

import {
  type Corpus,
  countSessions,
  type Entry,
  isObserved,
  lengthOf,
  splitBySession,
  UNSEEN_PROMPTS,
  usesOf,
} from "./corpus.ts";

/** A word or a step that a group has in two sessions or more. */
export interface Trait {
  name: string;
  /** The part of the group's prompts that have it. */
  share: number;
  /** How many times commoner it is in the group than outside. */
  lift: number;
  /** The information, in nats, that it gives about one prompt of the group. */
  gain: number;
}

export interface Profile {
  members: readonly Entry[];
  sessions: number;
  /** The most telling first. */
  words: Trait[];
  steps: Trait[];
  /** The mean cosine between prompts of different sessions. */
  cohesion: number;
  /** How much of the history its prompts stretch over, from 0 to 1. */
  reach: number;
}

/** Every group is taken to stretch over this many more prompts, as a short history cannot tell. */
const GRANTED_STRETCH = 15;

export function profileOf(members: readonly Entry[], corpus: Corpus): Profile {
  return {
    members,
    sessions: countSessions(members),
    words: traitsOf(members, ({ words }) => words, {
      prompts: corpus.entries.length,
      having: (word) => corpus.words.get(word)!.prompts,
    }),
    steps: traitsOf(members.filter(isObserved), ({ prompt }) => prompt.steps, {
      prompts: corpus.observed,
      having: (step) => corpus.steps.get(step)!,
    }),
    cohesion: cohesionOf(splitBySession(members), corpus),
    reach: reachOf(members, corpus),
  };
}

/**
 * The stretch is measured against a mean of the whole history and of the part since it began, so a
 * habit that is new reaches further than one that has ended.
 */
function reachOf(members: readonly Entry[], { entries }: Corpus): number {
  const [first, last] = [members[0]?.place ?? 0, members.at(-1)?.place ?? 0];
  const possible = Math.sqrt(entries.length * (entries.length - first));
  return (last - first + 1 + GRANTED_STRETCH) / (possible + GRANTED_STRETCH);
}

function traitsOf(
  members: readonly Entry[],
  namesOf: (entry: Entry) => readonly string[],
  history: { prompts: number; having: (name: string) => number },
): Trait[] {
  const others = history.prompts - members.length + UNSEEN_PROMPTS;
  const traits: Trait[] = [];
  for (const [name, { prompts, sessions }] of tally(splitBySession(members), namesOf)) {
    if (sessions < 2) continue;
    const share = prompts / members.length;
    const outside = (history.having(name) - prompts + 0.5) / others;
    const lift = share / outside;
    const divergence = lift > 1 ? share * Math.log(lift) - share + outside : 0;
    // The first session only names the trait. The later ones are the evidence for it.
    traits.push({ name, share, lift, gain: divergence * (sessions - 1) / sessions });
  }
  return traits.sort((a, b) => b.gain - a.gain);
}

function tally(
  bySession: readonly Entry[][],
  namesOf: (entry: Entry) => readonly string[],
): Map<string, { prompts: number; sessions: number }> {
  const counts = new Map<string, { prompts: number; sessions: number; last: number }>();
  bySession.forEach((entries, session) => {
    for (const entry of entries) {
      for (const name of namesOf(entry)) {
        const count = counts.get(name);
        if (count) {
          count.prompts++;
          if (count.last !== session) count.sessions++;
          count.last = session;
        } else counts.set(name, { prompts: 1, sessions: 1, last: session });
      }
    }
  });
  return counts;
}

/** Compares each session's prompts with the sum of the sessions before, so no pair is visited. */
function cohesionOf(bySession: readonly Entry[][], corpus: Corpus): number {
  const earlier = new Map<string, number>();
  let [earlierCount, pairs, total] = [0, 0, 0];
  for (const entries of bySession) {
    const weighed = entries.map((entry) => {
      const uses = usesOf(entry, corpus);
      const length = lengthOf(uses);
      return { words: entry.words, weights: uses.map(({ weight }) => weight / length) };
    });
    for (const { words, weights } of weighed) {
      words.forEach((word, at) => total += weights[at]! * (earlier.get(word) ?? 0));
    }
    for (const { words, weights } of weighed) {
      words.forEach((word, at) => earlier.set(word, weights[at]! + (earlier.get(word) ?? 0)));
    }
    pairs += earlierCount * entries.length;
    earlierCount += entries.length;
  }
  return pairs === 0 ? 0 : total / pairs;
}
