/** Changing `review.enabled`, which is more than a setting: it takes a yes, and wires a hook. */

import { UserError } from "../lib/errors.ts";
import type { Home } from "../lib/home.ts";
import { takeSteps } from "../lib/install/carry_out.ts";
import { planReviewHook } from "../lib/install/review_hook.ts";
import { changesOf } from "../lib/install/step.ts";
import { ceiling, TERMS } from "../lib/review/terms.ts";
import { changeSetting } from "../lib/settings_file.ts";
import { agreed, printChanges } from "./installer.ts";
import { paragraph } from "./layout.ts";
import { isInteractive, notice } from "./terminal.ts";

const WHAT_HAPPENS = "With review.enabled on, a review starts unasked when a session that edited " +
  `a lot has ended, at most once in ${TERMS.cooldownHours} hours. It sends that session's ` +
  "prompts, commands and error lines, and the waiting candidates of all projects, with secrets " +
  "masked. `compound queue review --dry-run` shows what that looks like.";

/** Gets a yes to spending money: from `--yes`, or from a person at the terminal. */
export async function maySpend(question: string, yes: boolean): Promise<boolean> {
  notice(paragraph(ceiling()));
  if (yes) return true;
  if (isInteractive()) return await agreed(question, false);
  throw new UserError(
    "A review costs money, and there is no terminal to ask on",
    "Add --yes to go ahead",
  );
}

/** Switches the review on. False if the person says no. */
export async function switchReviewOn(home: Home, yes: boolean): Promise<boolean> {
  const steps = planReviewHook(home, true);
  printChanges(changesOf(steps));
  notice(paragraph(WHAT_HAPPENS));
  if (!await maySpend("Switch the review on?", yes)) return false;
  await takeSteps(home, [...steps, { apply: () => changeSetting(home, "review.enabled", true) }]);
  return true;
}

/** Unwires the review. The setting is off by now, so nothing is spent even if this fails. */
export async function unwireReview(home: Home): Promise<void> {
  const steps = planReviewHook(home, false);
  if (steps.length > 0) await takeSteps(home, steps);
}
