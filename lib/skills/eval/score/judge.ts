/** Whether one observation meets the expectations of its case. */

import { digestOfJson, sha256 } from "../../../base/files/digest.ts";
import { maskSecrets } from "../../../base/secrets.ts";
import { oneLine, shorten } from "../../../base/text.ts";
import type { Observation, Setup } from "../run/record.ts";
import { bareName, type Case, type Expectation, mustFire } from "../suite.ts";

/** Worst first. A failure that was seen outranks a gap, since no way of filling the gap undoes it. */
const STATUSES = ["failed", "inconclusive", "not_run", "passed"] as const;
export type Status = typeof STATUSES[number];

export interface Check {
  kind: Expectation["kind"];
  /** An indicative check is shown, and never counts. An unobservable one is `not_run`. */
  evidence: "objective" | "indicative" | "unobservable";
  status: Status;
  /** What was seen, or why nothing could be. */
  detail: string;
}

export interface Judgement {
  status: Status;
  /** Why it did not pass. */
  reason: string | null;
  checks: Check[];
}

type Context = Pick<Setup, "skill" | "live">;
type Finding = Omit<Check, "kind">;
type Kind<Name> = Extract<Expectation, { kind: Name }>;

const QUOTED_LENGTH = 160;

export function isUnresolved(status: Status): boolean {
  return status === "inconclusive" || status === "not_run";
}

/** The first of the items whose status is worst. */
export function worstOf<Item extends { status: Status }>(items: readonly Item[]): Item | undefined {
  return items.toSorted((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status))[0];
}

/** Judges one repetition of a case. A run's manifest serves as the context. */
export function judgeObservation(
  { expectations }: Pick<Case, "expectations">,
  seen: Observation | undefined,
  context: Context,
): Judgement {
  if (!seen) return { status: "inconclusive", reason: "no observation was made", checks: [] };
  if (seen.status !== "completed") {
    const status = seen.status === "not_run" ? "not_run" : "inconclusive";
    return { status, reason: oneLine(seen.reason ?? seen.status), checks: [] };
  }
  const checks = expectations.map((expected, index) => ({
    kind: expected.kind,
    ...find(expected, index, seen, context),
  }));
  const worst = worstOf(checks.filter(({ evidence }) => evidence !== "indicative"));
  if (!worst) return { status: "not_run", reason: "it has only indicative checks", checks };
  return { status: worst.status, reason: worst.status === "passed" ? null : worst.detail, checks };
}

/** Why no live answer can pass a case, if none can. */
export function beyondLiveHosts({ expectations }: Case): string | undefined {
  const kinds = expectations.map(({ kind }) => kind);
  const unseen = kinds.find((kind) => kind === "stdout_equals" || kind === "exit_code");
  if (unseen) return `${unseen} is unobservable`;
  const onlyWords = kinds.every((kind) =>
    kind === "stdout_contains" || kind === "stdout_not_contains"
  );
  return onlyWords ? "all its checks are indicative" : undefined;
}

function find(expected: Expectation, index: number, seen: Observation, context: Context): Finding {
  switch (expected.kind) {
    case "json_equals":
    case "file_sha256":
    case "file_contains":
      return findContent(expected, seen);
    case "command_run":
    case "command_not_run": {
      const ran = seen.commands_found?.includes(expected.value) ?? false;
      const detail = `"${quote(expected.value)}" was ${ran ? "run" : "not run"}`;
      return objective(ran === (expected.kind === "command_run"), detail);
    }
    case "file_exists":
    case "file_not_exists": {
      const exists = seen.artifacts.some(({ path }) => path === expected.path);
      const detail = `${quote(expected.path)} ${exists ? "exists" : "does not exist"}`;
      return objective(exists === (expected.kind === "file_exists"), detail);
    }
    case "validator":
      return findValidation(expected, index, seen);
    case "selected_skill":
      return findSelection(expected, seen, context);
    case "stdout_contains":
    case "stdout_not_contains": {
      const found = seen.stdout_found.includes(expected.value);
      const detail = `the answer ${found ? "contains" : "lacks"} "${quote(expected.value)}"`;
      const finding = objective(found === (expected.kind === "stdout_contains"), detail);
      if (!context.live) return finding;
      const caveat = "a model's words do not show what it did";
      return { ...finding, evidence: "indicative", detail: `${detail}, but ${caveat}` };
    }
    case "stdout_equals":
      if (context.live) return unobservable("a live host gives a model's prose, not exact output");
      return objective(
        seen.stdout_digest === sha256(expected.value),
        `the output is ${quote(JSON.stringify(seen.stdout))}`,
      );
    case "exit_code":
      if (context.live) return unobservable("a live host's exit code is its own, not the task's");
      if (seen.exit_code === null) return unobservable("no exit code was recorded");
      return objective(seen.exit_code === expected.value, `the exit code is ${seen.exit_code}`);
  }
}

function findContent(
  expected: Kind<"json_equals" | "file_sha256" | "file_contains">,
  seen: Observation,
): Finding {
  const name = quote(expected.path);
  const file = seen.artifacts.find(({ path }) => path === expected.path);
  if (!file) return objective(false, `${name} does not exist`);
  if (file.kind !== "file") return objective(false, `${name} is not a regular file`);
  if (expected.kind === "file_sha256") {
    return objective(file.sha256 === expected.value, `${name} has the digest ${file.sha256}`);
  }
  if (expected.kind === "file_contains") {
    if (!file.found) return unobservable(`${name} is too large to search`);
    const found = file.found.includes(expected.value);
    return objective(found, `${name} ${found ? "contains" : "lacks"} "${quote(expected.value)}"`);
  }
  if (file.json_digest === undefined) return objective(false, `${name} is not JSON`);
  const wanted = quote(JSON.stringify(expected.value));
  return file.json_digest === digestOfJson(expected.value)
    ? objective(true, `${name} holds ${wanted}`)
    : objective(false, `${name} holds ${quote(file.excerpt ?? "another value")}, not ${wanted}`);
}

function findValidation({ path }: Kind<"validator">, index: number, seen: Observation): Finding {
  const run = seen.validators.find(({ expectation }) => expectation === index);
  if (!run || run.exit_code === null) {
    return unobservable(`${quote(path)} did not run: allow it with --allow-validator`);
  }
  const said = run.output.trim() === "" ? "" : `: ${quote(run.output)}`;
  return objective(run.exit_code === 0, `${quote(path)} exited with ${run.exit_code}${said}`);
}

function findSelection(
  { value }: Kind<"selected_skill">,
  { skills }: Observation,
  { skill, live }: Context,
): Finding {
  if (skills === null) return unobservable("the host does not report which skills it calls");
  const detail = `${skills.length === 0 ? "no skill" : quote(skills.join(", "))} was selected`;
  // Live, no other skill is on offer. So all that a case can ask is whether this one fires.
  if (live) return objective(skills.includes(skill) === mustFire(skill, value), detail);
  return objective(value === null ? skills.length === 0 : skills.includes(bareName(value)), detail);
}

function objective(met: boolean, detail: string): Finding {
  return { evidence: "objective", status: met ? "passed" : "failed", detail };
}

function unobservable(detail: string): Finding {
  return { evidence: "unobservable", status: "not_run", detail };
}

function quote(text: string): string {
  return shorten(oneLine(maskSecrets(text)), QUOTED_LENGTH);
}
