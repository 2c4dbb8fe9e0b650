/** A history with one chore and one correction, for the tests of what is done with a theme. */

import assert from "node:assert/strict";
import { DAY_MS } from "../../../lib/base/limits.ts";
import { type ListedTheme, listThemes, updateThemes } from "../../../lib/learn/queue/themes.ts";
import type { Live } from "../../support/live.ts";
import { type Transcript, transcript } from "../../support/transcripts.ts";

export const CHORE = [
  "address the review comments on the pull request",
  "there are new review comments, please address them",
  "read the review comments and address each one",
  "address the latest review comments",
];
export const CORRECTION = [
  "never edit the generated client by hand",
  "no, the client is generated, do not edit it",
  "stop editing the generated client",
];
export const NEW_WORDINGS = {
  chore: "could you address those review comments now?",
  correction: "again: the generated client is not to be edited",
};
export const UNRELATED = "why is the login page slow on mobile?";

const ONE_OFFS = [
  "write comments for the parser, its error recovery and the tokenizer tables",
  "review how the billing cron handles leap years and daylight saving",
  "change the shipping address form so that postcodes are validated inline",
  "rename the invoice table",
  "explain the caching layer",
  "upgrade the image library",
  "draw a diagram of the queues",
  "translate the welcome mail",
];

/** Writes a session that began some days ago, or with a negative number in the future. */
export function sessionAt(
  box: Pick<Live, "project" | "projects">,
  daysAgo: number,
  tell: (session: Transcript) => Transcript,
): void {
  tell(transcript({ cwd: box.project, start: Date.now() - daysAgo * DAY_MS })).write(box.projects);
}

export function writeHistory(box: Pick<Live, "project" | "projects">): void {
  CHORE.forEach((text, n) =>
    sessionAt(
      box,
      30 - n,
      (session) =>
        session.prompt(text).fails("gh pr comments", 'unknown command "comments" for "gh pr"')
          .bash(`gh pr view ${n + 1} --comments`, "Rename total").edit("src/total.ts")
          .bash("git push").say("Done."),
    )
  );
  CORRECTION.forEach((text, n) =>
    sessionAt(
      box,
      20 - n,
      (session) =>
        session.prompt(ONE_OFFS[n]!).edit("src/client.gen.ts").say("Done.")
          .prompt(text).bash("make generate").say("Done."),
    )
  );
  ONE_OFFS.slice(CORRECTION.length).forEach((text, n) =>
    sessionAt(box, 10 - n, (session) => session.prompt(text).edit(`src/part${n}.ts`).say("Done."))
  );
}

export async function learnThemes(box: Live): Promise<Record<"chore" | "correction", ListedTheme>> {
  const stores = { index: box.store, own: box.store };
  await box.learn();
  updateThemes(stores);
  const themes = listThemes(stores);
  const [chore, correction] = [CHORE, CORRECTION]
    .map((wordings) => themes.find(({ text }) => wordings.includes(text)));
  assert(chore && correction, JSON.stringify(themes));
  return { chore, correction };
}
