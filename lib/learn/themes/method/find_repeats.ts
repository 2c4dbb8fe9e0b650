/** What the themes would have caught, had they been kept as soon as they were proposed. */

import { corpusOf, entriesOf, type Entry, splitBySession } from "./corpus.ts";
import { matcherOf } from "./describe_theme.ts";
import { rankGroups } from "./group_prompts.ts";
import { bestTheme, type Matcher } from "./matcher.ts";
import type { Prompt } from "./prompt.ts";

/** A prompt that matched a theme, and the earlier prompt of that theme that is most like it. */
export interface Repeat {
  prompt: string;
  like: string;
}

interface Proposal {
  members: readonly Entry[];
  matcher: Matcher;
}

/** The nearest prompt is sought among this many of a theme's latest. */
const COMPARED_MEMBERS = 100;

/** Each prompt that matches a theme proposed from earlier sessions alone. */
export function findRepeats(prompts: readonly Prompt[]): Repeat[] {
  const entries = entriesOf(prompts);
  const repeats: Repeat[] = [];
  let proposals: Proposal[] = [];
  let grouped = 0;
  let known = 0;
  for (const session of splitBySession(entries)) {
    // Sessions overlap, so only what was typed before this one began is known to it.
    while (entries[known] !== session[0]) known++;
    if (isStale(grouped, known)) {
      proposals = rankGroups(corpusOf(entries.slice(0, known))).proposed
        .map((profile) => ({ members: profile.members, matcher: matcherOf(profile) }));
      grouped = known;
    }
    for (const entry of session) {
      const proposal = bestTheme(new Set(entry.words), proposals);
      if (proposal) repeats.push({ prompt: entry.prompt.id, like: nearestMember(entry, proposal) });
    }
  }
  return repeats;
}

/**
 * A short history is grouped again once it has grown a little, and a long one once it has doubled,
 * so the work stays in proportion to its length. Older themes can only miss a repeat.
 */
function isStale(grouped: number, known: number): boolean {
  const growth = Math.min(1, Math.max(0.06, grouped / 6000));
  return known > grouped * (1 + growth);
}

function nearestMember({ words }: Entry, { members, matcher }: Proposal): string {
  const typed = new Set(words);
  const latest = members.slice(-COMPARED_MEMBERS);
  const likenesses = latest.map((member) =>
    member.words.reduce(
      (sum, word) => typed.has(word) ? sum + 1 + (matcher.words[word] ?? 0) : sum,
      0,
    ) / Math.sqrt(member.words.length)
  );
  return latest[likenesses.lastIndexOf(Math.max(...likenesses))]!.prompt.id;
}
