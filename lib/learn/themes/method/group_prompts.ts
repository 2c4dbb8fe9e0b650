/** Finding the themes of one project's prompts. */

import {
  type Corpus,
  corpusOf,
  countSessions,
  entriesOf,
  type Entry,
  splitBySession,
} from "./corpus.ts";
import { describeTheme } from "./describe_theme.ts";
import { linkEntries } from "./link_entries.ts";
import { type Profile, profileOf } from "./profile.ts";
import type { Prompt } from "./prompt.ts";
import { MIN_THEME_SESSIONS, type Theme } from "./theme.ts";
import { callsSkill, isBare, isSameJob, isScripted, requiredWorth, worthOf } from "./worth.ts";

const MAX_PROPOSALS = 10;

/** The mean cosine that holds a group together, and that which does for a loose one. */
const MIN_SIMILARITY = 0.27;
const LOOSE_SIMILARITY = 0.2;

/** Loose groups are sought among this many of the latest prompts that joined no other. */
const MAX_LEFTOVERS = 2000;

/** Every theme among the prompts, best first. The order of the prompts makes no difference. */
export function groupPrompts(prompts: readonly Prompt[]): Theme[] {
  const corpus = corpusOf(entriesOf(prompts));
  const { proposed, others } = rankGroups(corpus);
  const loose = looseGroups([...proposed, ...others], corpus);
  return [
    ...proposed.map((profile) => describeTheme(profile, true)),
    ...[...others, ...loose].map((profile) => describeTheme(profile, false)),
  ];
}

/** The groups that are worth showing unasked, and the others, each best first. */
export function rankGroups(corpus: Corpus): { proposed: Profile[]; others: Profile[] } {
  const { entries } = corpus;
  const sessions = splitBySession(entries);
  const lonePrompts = new Set(sessions.filter((session) => session.length === 1).flat());
  const ranked = groupsAmong(entries, corpus, MIN_SIMILARITY)
    .map((profile) => {
      const isWorthless = isBare(profile) || callsSkill(profile) ||
        isScripted(profile, lonePrompts);
      return { profile, worth: isWorthless ? -1 : worthOf(profile) };
    })
    .sort((a, b) => b.worth - a.worth || b.profile.sessions - a.profile.sessions);

  const proposed: Profile[] = [];
  const others: Profile[] = [];
  for (const { profile, worth } of ranked) {
    const isProposed = proposed.length < MAX_PROPOSALS && worth >= requiredWorth(entries.length) &&
      !proposed.some((better) => isSameJob(better, profile));
    (isProposed ? proposed : others).push(profile);
  }
  return { proposed, others };
}

/** Weaker likenesses among the prompts left over. They are never proposed, but a reader may judge them. */
function looseGroups(found: readonly Profile[], corpus: Corpus): Profile[] {
  const grouped = new Set(found.flatMap(({ members }) => members));
  const leftovers = corpus.entries.filter((entry) => !grouped.has(entry)).slice(-MAX_LEFTOVERS);
  return groupsAmong(leftovers, corpus, LOOSE_SIMILARITY).sort((a, b) => worthOf(b) - worthOf(a));
}

function groupsAmong(entries: readonly Entry[], corpus: Corpus, minSimilarity: number): Profile[] {
  return linkEntries(entries, corpus, minSimilarity)
    .filter((members) => countSessions(members) >= MIN_THEME_SESSIONS)
    .map((members) => withoutStrays(profileOf(members, corpus), corpus));
}

/** A stray has one word of a group whose other prompts have several, and none of its usual steps. */
function withoutStrays(profile: Profile, corpus: Corpus): Profile {
  const words = new Set(profile.words.map(({ name }) => name));
  const steps = profile.steps.filter(({ share }) => share > 0.5);
  const kept = profile.members.filter((entry) =>
    entry.words.filter((word) => words.has(word)).length > 1 ||
    steps.some(({ name }) => entry.prompt.steps.includes(name))
  );
  const strays = profile.members.length - kept.length;
  const isTrimmed = strays > 0 && strays < kept.length && countSessions(kept) >= MIN_THEME_SESSIONS;
  return isTrimmed ? profileOf(kept, corpus) : profile;
}
