/** Small histories of prompts for the tests of the grouping method. */

import type { Prompt } from "../../../../lib/learn/themes/method/prompt.ts";

export type Draft = Partial<Prompt> & { text: string };

/** The drafts as prompts, an hour apart, and each in a session of its own unless it names one. */
export function history(...drafts: (Draft | Draft[])[]): Prompt[] {
  return drafts.flat().map((draft, place) => ({
    id: `p${place}`,
    session: `s${place}`,
    at: place * 3_600_000,
    source: "turn",
    steps: [],
    before: [],
    interrupted: false,
    ...draft,
  }));
}

/** One draft for each wording, all with the same surroundings. */
export function said(wordings: readonly string[], around: Partial<Prompt> = {}): Draft[] {
  return wordings.map((text) => ({ ...around, text }));
}

export const REVIEW_STEPS = ["gh pr view", "gh api", "git push"];

export const REVIEWS = said([
  "address the review comments on my PR",
  "there are new comments from the reviewer, please fix them",
  "go through the PR review comments and reply to each",
], { steps: REVIEW_STEPS });

export const RELEASES = said([
  "cut a release and publish it to npm",
  "time to publish a new release",
  "bump the version, tag the release and publish",
], { steps: ["npm version", "git tag", "npm publish"] });

export const ONE_OFFS = said([
  "why is the login page slow on Safari?",
  "rename Account to Customer everywhere",
  "explain how the cache gets invalidated",
  "the sidebar overlaps the footer on phones",
  "add a column for the delivery date",
  "write comments for the parser's public functions",
  "review my design for the billing queue",
  "upgrade the database driver",
], { steps: ["npm test"] });
