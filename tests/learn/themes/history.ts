/** Sessions in which a person keeps asking for the same things. */

import { join } from "node:path";
import { DAY_MS } from "../../../lib/base/limits.ts";
import { type ListedTheme, listThemes, updateThemes } from "../../../lib/learn/queue/themes.ts";
import type { Live } from "../../support/live.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { type Transcript, transcript } from "../../support/transcripts.ts";

export const REVIEWS = [
  "address the review comments on the PR",
  "there are new review comments, please address them",
  "go through the review comments and address each",
] as const;

/** The same request, with no word in common. */
export const FEEDBACK = [
  "handle the bot's feedback threads",
  "the bot left feedback threads, handle them",
  "please handle those feedback threads from the bot",
] as const;

/** A session that starts `day` days after one fixed day, a month ago. */
export function sessionOn(box: Sandbox, day: number): Transcript {
  const today = Math.floor(Date.now() / DAY_MS);
  return transcript({ cwd: box.project, start: (today - 30 + day) * DAY_MS });
}

/** Writes one session for each wording, in which the agent answers a review. */
export function askForReviews(box: Sandbox, wordings: readonly string[], firstDay = 0): string[] {
  return wordings.map((wording, at) =>
    sessionOn(box, firstDay + at).prompt(wording)
      .fails("gh pr view --threads", "unknown flag: --threads")
      .bash(`gh pr view ${at + 1} --json reviews`).bash("cat src/cart.ts").edit("src/cart.ts")
      .bash(`gh pr comment ${at + 1} --body Done`).write(join(box.host, "projects"))
  );
}

/** Does what `learn` does, and gives every theme. */
export async function learnThemes(box: Live): Promise<ListedTheme[]> {
  const stores = { index: box.store, own: box.store };
  await box.learn();
  updateThemes(stores);
  return listThemes(stores);
}
