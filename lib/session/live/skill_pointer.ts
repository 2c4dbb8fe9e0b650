/** Pointing the agent to an installed skill whose description shares rare words with a prompt. */

import type { PromptEvent } from "../../base/event.ts";
import { oneLine, shorten } from "../../base/text.ts";
import type { ListedSkill } from "../../host/skills.ts";
import { nudge } from "../../learn/lessons/nudges.ts";
import type { Store } from "../../store/store.ts";

const SHARED_WORDS = 2;
const EVERYDAY = `about after also always another asks before being between build change check code
  could create does done each every file from have help into just like look make more need never
  only other please project should skill some task test than that their them then there these they
  thing this through update used user using want were what when where which while will with work
  would write your`;

function wordsOf(text: string): Set<string> {
  const words = text.toLowerCase().match(/[^\s!-/:-@[-`{-~]{4,40}/g) ?? [];
  return new Set(words.map((word) => word.replace(/(?<=...[^s])s$/, "")));
}

/** Records, for the call hook, the words that only one of a checkout's skills is described by. */
export function recordSkills(store: Store, root: string, skills: readonly ListedSkill[]): void {
  const everyday = wordsOf(EVERYDAY);
  const uses = skills.flatMap(({ name, description }) =>
    [...wordsOf(`${name} ${description}`).difference(everyday)].map((word) => ({ word, name }))
  );
  store.transaction(() => {
    store.run("DELETE FROM skill_words WHERE root = ?", root);
    for (const [word, [only, ...others]] of Map.groupBy(uses, ({ word }) => word)) {
      if (others.length > 0) continue;
      store.run("INSERT INTO skill_words VALUES (?, ?, ?)", root, word, only!.name);
    }
  });
}

/** The pointer to the skill that fits a prompt best, once a session for each skill. */
export function pointToSkill(
  store: Store,
  prompt: PromptEvent,
  place: { root: string; project: string },
): string | undefined {
  // A person who types /name has made their choice.
  if (prompt.text.startsWith("/")) return undefined;
  const best = store.get<{ skill: string }>(
    `SELECT skill FROM skill_words WHERE root = ? AND word IN (SELECT value FROM json_each(?))
     GROUP BY skill HAVING count(*) >= ? ORDER BY count(*) DESC, skill`,
    ...[place.root, JSON.stringify([...wordsOf(prompt.text.slice(0, 8000))]), SHARED_WORDS],
  );
  if (!best) return undefined;
  const text = `compound: the installed skill "${
    shorten(oneLine(best.skill), 64)
  }" may fit this request.`;
  return nudge(store, prompt, place.project, { kind: "pointer", subject: best.skill, text });
}
