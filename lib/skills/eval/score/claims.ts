/** What a report may say, which is never more than its runs have shown. */

import { type Decision, type DecisionInput, isPositive, statusOf, subjectOf } from "./decision.ts";
import { isUnresolved } from "./judge.ts";

export type Claims = Record<"proven" | "disproven" | "unverified" | "not_run", string[]>;

/** How the held-out cases bear on the visible decision. */
export type Agreement = "agrees" | "contradicts" | "inconclusive";

type Decided = DecisionInput & { decision: Decision };
type Claim = [list: keyof Claims, name: string];

const PASSES: Claim = ["proven", "candidate_passes_selected_cases"];
const NO_GAIN: Claim = ["disproven", "candidate_gain_on_selected_cases"];

const BY_DECISION: Partial<Record<Decision, Claim>> = {
  adopt_candidate_for_selected_cases: PASSES,
  handoff_candidate: PASSES,
  keep_baseline: NO_GAIN,
  reject_candidate: NO_GAIN,
  no_skill_supported_for_selected_cases: ["proven", "no_skill_baseline_passes_selected_cases"],
  no_skill_not_supported_for_selected_cases: [
    "disproven",
    "no_skill_sufficiency_on_selected_cases",
  ],
};

const BY_AGREEMENT: Record<Agreement, Claim> = {
  agrees: ["proven", "visible_decision_reproduced_on_held_out_cases"],
  contradicts: ["disproven", "visible_decision_reproduced_on_held_out_cases"],
  inconclusive: ["not_run", "held_out_case_confirmation"],
};

const NEVER_VERIFIED = [
  "generalization_beyond_selected_cases",
  "long_term_stability",
  "runtime_safety",
  "host_activation",
];

export function agreementOf(visible: Decision, sealed: Decision): Agreement {
  if (visible === "inconclusive" || sealed === "inconclusive") return "inconclusive";
  return isPositive(visible) === isPositive(sealed) ? "agrees" : "contradicts";
}

export function claimsOf(visible: Decided, sealed: Decided | null, live: boolean): Claims {
  const claims: Claims = {
    proven: [],
    disproven: [],
    unverified: [...NEVER_VERIFIED],
    not_run: [],
  };
  const add = ([list, name]: Claim): void => void claims[list].push(name);

  if (!live) add(["proven", "fixture_pipeline_completed_on_selected_cases"]);
  const earned = BY_DECISION[visible.decision];
  if (earned && (earned[0] !== "proven" || (live && passesAnything(visible)))) add(earned);
  if (!live || !routingWasSeen(visible)) add(["not_run", "automatic_routing"]);
  add(
    sealed
      ? BY_AGREEMENT[agreementOf(visible.decision, sealed.decision)]
      : ["unverified", "behavior_on_held_out_cases"],
  );
  return claims;
}

/** A suite with no critical case can end in a handoff although every case failed. */
function passesAnything({ mode, cases }: DecisionInput): boolean {
  return cases.some((one) => statusOf(one, subjectOf(mode)) === "passed");
}

function routingWasSeen({ mode, cases }: DecisionInput): boolean {
  const routing = cases.filter(({ plane }) => plane === "routing");
  return routing.length > 0 &&
    !routing.some((one) => isUnresolved(statusOf(one, subjectOf(mode))));
}
