/** Whatever spends money without being asked each time. */

import { join } from "node:path";
import { textAt } from "../host/session_files.ts";
import { MARKER, REVIEW_WIRE, SETTINGS_FILE } from "../host/wiring.ts";
import { lastReviewFailure } from "../review/records.ts";
import { ceiling } from "../review/terms.ts";
import { readSettings } from "../settings.ts";
import { dayOf } from "../text.ts";
import { type Finding, pass, type Patient, warn } from "./finding.ts";
import { inSoundStore } from "./sound_store.ts";

export function checkPaid({ home }: Patient): Finding[] {
  if (!readSettings(home.state)["review.enabled"]) return [pass("Nothing paid is switched on")];
  const isWired = textAt(join(home.host, SETTINGS_FILE))?.includes(MARKER + REVIEW_WIRE.hook);
  return [
    isWired
      ? warn(
        `The paid review is on. ${ceiling()}`,
        "To stop it, run `compound config set review.enabled off`",
      )
      : warn(
        "review.enabled is on, but its hook is not wired, so no review starts by itself",
        "After `compound install`, run `compound config set review.enabled on`. Or set it off",
      ),
  ];
}

export function checkReview({ home }: Patient): Finding[] {
  return inSoundStore(home.state, (store) => {
    const failure = lastReviewFailure(store);
    if (!failure) return [];
    return [warn(`The review of ${dayOf(failure.at)} failed: ${failure.reason}`, failure.nextStep)];
  });
}
