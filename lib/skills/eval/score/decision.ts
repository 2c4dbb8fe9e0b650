/** The decision that the results of a suite support. Results are never averaged. */

import { counted } from "../../../base/text.ts";
import type { Configuration } from "../run/record.ts";
import type { Case, Mode } from "../suite.ts";
import { isUnresolved, type Status } from "./judge.ts";

export type Decision =
  | "adopt_candidate_for_selected_cases"
  | "handoff_candidate"
  | "keep_baseline"
  | "reject_candidate"
  | "no_skill_supported_for_selected_cases"
  | "no_skill_not_supported_for_selected_cases"
  | "inconclusive";

/** A value for each configuration whose run was given. */
export type ByArm<Value> = Partial<Record<Configuration, Value>>;

export interface CaseResults extends Pick<Case, "id" | "plane" | "critical"> {
  results: ByArm<{ status: Status }>;
}

export interface DecisionInput {
  mode: Mode;
  arms: ByArm<{ complete: boolean }>;
  cases: readonly CaseResults[];
}

export interface Ruling {
  decision: Decision;
  reason: string;
}

export type CaseChange = "gain" | "regression";

const NAMED_CASES = 3;

export function isPositive(decision: Decision): boolean {
  return decision === "adopt_candidate_for_selected_cases" || decision === "handoff_candidate" ||
    decision === "no_skill_supported_for_selected_cases";
}

/** The arm that a suite passes judgement on. */
export function subjectOf(mode: Mode): Configuration {
  return mode === "no_skill" ? "no_skill" : "candidate";
}

/** The arm that the candidate is measured against. No run stands in for a missing baseline. */
export function comparatorOf({ mode, arms }: Omit<DecisionInput, "cases">): Configuration | null {
  if (mode === "no_skill") return null;
  if (arms.baseline) return "baseline";
  return mode === "create" && arms.no_skill ? "no_skill" : null;
}

export function statusOf({ results }: CaseResults, arm: Configuration): Status {
  return results[arm]?.status ?? "inconclusive";
}

/** How the candidate changed a case, if both sides were seen. */
export function changeIn(one: CaseResults, comparator: Configuration): CaseChange | null {
  const [before, after] = [statusOf(one, comparator), statusOf(one, "candidate")];
  if (before === "passed" && after === "failed") return "regression";
  // A skill that is not there cannot be selected, so to win a routing case from it is no gain.
  const counts = comparator === "baseline" || one.plane === "execution";
  return counts && before === "failed" && after === "passed" ? "gain" : null;
}

export function decide(evidence: DecisionInput): Ruling {
  const subject = subjectOf(evidence.mode);
  const critical = evidence.cases.filter(({ critical }) => critical);
  const gap = gapIn(evidence, subject, critical);
  if (gap) return gap;
  const failures = critical.filter((one) => statusOf(one, subject) === "failed");
  if (evidence.mode === "no_skill") return decideNeed(critical, failures);
  if (evidence.mode === "create" && !comparatorOf(evidence)) {
    return decideAlone(evidence, critical, failures);
  }
  return decideAgainst(evidence, critical, failures);
}

type Cases = readonly CaseResults[];

function decideNeed(critical: Cases, failures: Cases): Ruling {
  if (critical.length === 0) return ruling("inconclusive", "The suite has no critical case");
  return failures.length > 0
    ? ruling(
      "no_skill_not_supported_for_selected_cases",
      `Without a skill, the host fails ${nameCases(failures, "critical case")}`,
    )
    : ruling("no_skill_supported_for_selected_cases", "Every critical case passes without a skill");
}

function decideAlone(evidence: DecisionInput, critical: Cases, failures: Cases): Ruling {
  if (failures.length > 0) return ruling("reject_candidate", criticalFailure(failures));
  // With no critical case, an outage alone would otherwise be enough for a handoff.
  const blind = evidence.cases.every((one) => isUnresolved(statusOf(one, "candidate")));
  if (blind) return ruling("inconclusive", "No case could be judged");
  const standing = critical.length > 0 ? "Every critical case passes" : "No case is critical";
  return ruling("handoff_candidate", `${standing}, and nothing was run to compare with`);
}

function decideAgainst(evidence: DecisionInput, critical: Cases, failures: Cases): Ruling {
  const { mode, cases } = evidence;
  const comparator = comparatorOf(evidence) ?? "baseline";
  const gap = gapIn(evidence, comparator, cases) ?? gapIn(evidence, "candidate", cases);
  if (gap) return gap;
  if (failures.length > 0) {
    const decision = mode === "optimize" ? "keep_baseline" : "reject_candidate";
    return ruling(decision, criticalFailure(failures));
  }
  const gains = cases.filter((one) => changeIn(one, comparator) === "gain");
  const gained = `Against the ${comparator} run, the candidate fixes ${nameCases(gains)}`;
  if (gains.length > 0 && critical.length > 0) {
    return ruling("adopt_candidate_for_selected_cases", `${gained}. Every critical case passes`);
  }
  return ruling(
    mode === "optimize" ? "keep_baseline" : "handoff_candidate",
    gains.length > 0 ? `${gained}, but adopting it takes a critical case` : gained,
  );
}

/** `inconclusive`, if an arm's run is not whole or says nothing about one of `cases`. */
function gapIn({ arms }: DecisionInput, arm: Configuration, cases: Cases): Ruling | undefined {
  if (!arms[arm]) return ruling("inconclusive", `The ${arm} run is missing`);
  if (!arms[arm].complete) return ruling("inconclusive", `The ${arm} run is incomplete`);
  const open = cases.filter((one) => isUnresolved(statusOf(one, arm)));
  if (open.length === 0) return undefined;
  return ruling("inconclusive", `In the ${arm} run, ${nameCases(open)} could not be judged`);
}

function criticalFailure(failures: Cases): string {
  return `The candidate fails ${nameCases(failures, "critical case")}`;
}

function nameCases(cases: Cases, noun = "case"): string {
  if (cases.length === 0) return `no ${noun}`;
  const ids = cases.slice(0, NAMED_CASES).map(({ id }) => id).join(", ");
  return `${counted(cases.length, noun)} (${ids}${cases.length > NAMED_CASES ? ", …" : ""})`;
}

function ruling(decision: Decision, reason: string): Ruling {
  return { decision, reason: `${reason}.` };
}
