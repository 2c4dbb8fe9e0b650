/** Wiring and unwiring the review hook in an install, with nothing else in the settings touched. */

import { join } from "node:path";
import { UserError } from "../errors.ts";
import { entryAt } from "../files/entries.ts";
import type { Home } from "../home.ts";
import { withReviewHook } from "../host/settings_hooks.ts";
import { readSettings } from "../settings.ts";
import type { Choices } from "./choices.ts";
import { hookChunks } from "./chunks.ts";
import { makeEdit } from "./edits.ts";
import { isInstalled } from "./installed.ts";
import { readManifest, updateManifest } from "./manifest.ts";
import { readIn } from "./release.ts";
import { SETTINGS_PART } from "./settings_edit.ts";
import type { Step } from "./step.ts";

/**
 * Whether an install wires the review. The setting is not enough, since a hook can write it: the
 * person's yes is kept in the manifest, where no hook can.
 */
export function wiresReview(home: Home, choices: Choices): boolean {
  return choices.review && !choices.stateOnly && readSettings(home.state)["review.enabled"];
}

/** The steps that record the person's choice, and wire or unwire the hook to match. */
export function planReviewHook(home: Home, review: boolean): Step[] {
  const { release = "", choices } = readManifest(home);
  if (review) requireReady(home, release, choices);
  if (!release) return [];
  const choose = (review: boolean | undefined): void =>
    updateManifest(home, (manifest) => manifest.choices = { ...manifest.choices, review });
  const record: Step = {
    apply(onFailure): void {
      onFailure(() => choose(choices?.review));
      choose(review || undefined);
    },
  };
  const chunks = hookChunks((file) => readIn(join(home.app, release), file));
  const edit = makeEdit({
    ...SETTINGS_PART,
    what: "the review hook",
    write: (text, bare, path) =>
      text && withReviewHook(text, { ...home, release, chunks, review }, bare ?? "", path),
  }, home);
  return [record, ...edit];
}

function requireReady(home: Home, release: string, choices: Partial<Choices> = {}): void {
  if (!release || !isInstalled(home) || !entryAt(join(home.app, release, "review.js"))) {
    throw new UserError(
      "The review hook needs compound to be installed",
      "Run `compound install` first. `compound queue review` works without",
    );
  }
  if (choices.stateOnly) {
    throw new UserError(
      "compound was installed with --state-only, and a review reads a transcript",
      "Run `compound install --no-state-only` first",
    );
  }
}
