/** The sentence with which a report opens. */

import { counted } from "../../../base/text.ts";
import type { Decision } from "./decision.ts";
import type { TrackReport } from "./track.ts";

const IN_WORDS: Record<Decision, string> = {
  adopt_candidate_for_selected_cases: "Adopt the candidate",
  handoff_candidate: "Nothing rules the candidate out, but it is not shown to help",
  keep_baseline: "Keep the skill as it is",
  reject_candidate: "Do not adopt the candidate",
  no_skill_supported_for_selected_cases: "These cases need no skill",
  no_skill_not_supported_for_selected_cases:
    "The model does not manage these cases without a skill",
  inconclusive: "These runs decide nothing",
};

/** The decision in plain words, and whether it could be chance. */
export function summaryOf({ decision, difference, comparator }: TrackReport): string {
  if (!difference?.too_few_cases) return `${IN_WORDS[decision]}.`;
  const other = comparator === "baseline" ? "the baseline" : "no skill";
  const subject = IN_WORDS[decision].includes("candidate") ? "it" : "the candidate";
  const cases = `${counted(difference.cases, "case")} ${difference.cases === 1 ? "is" : "are"}`;
  const link = decision === "inconclusive" || decision === "handoff_candidate" ? "and" : "though";
  return `${IN_WORDS[decision]}, ${link} ${cases} too few to tell ${subject} from ${other}.`;
}
