/** Whatever spends money without being asked each time. */

import { dayOf } from "../../base/text.ts";
import { CLAIM_MODEL } from "../../host/claim_prompt.ts";
import { lastReviewFailure } from "../../learn/review/records.ts";
import { ceiling } from "../../learn/review/terms.ts";
import { settingsAskingFor } from "../install/switches.ts";
import { type Finding, type Installation, orPass, warn } from "./finding.ts";
import { wiredSwitches } from "./hooks.ts";
import { inSoundStore } from "./state.ts";

export function checkPaid({ home }: Installation): Finding[] {
  const wired = wiredSwitches(home);
  const problems: Finding[] = [];
  const stop = (setting: string): string =>
    `To stop it, run \`compound config set ${setting} off\``;
  if (wired.includes("review") && settingsAskingFor("review", home).length > 0) {
    problems.push(warn(`The paid review is on. ${ceiling()}`, stop("review.enabled")));
  }
  // The host makes this request itself, whatever the setting says by now.
  if (wired.includes("claimModel")) {
    const cost = `Each turn ends by sending the whole conversation to ${CLAIM_MODEL}.`;
    problems.push(warn(`The paid model check is on. ${cost}`, stop("gates.claim_model")));
  }
  return orPass(problems, "Nothing paid is switched on");
}

export function checkReview({ home }: Installation): Finding[] {
  return inSoundStore(home.state, (store) => {
    const failure = lastReviewFailure(store);
    if (!failure) return [];
    return [warn(`The review of ${dayOf(failure.at)} failed: ${failure.reason}`, failure.nextStep)];
  });
}
