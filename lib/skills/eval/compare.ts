/** A whole experiment in one step: which arms it has, and the report on their runs. */

import { join } from "node:path";
import { UserError } from "../../base/errors.ts";
import { temporaryPath } from "../../base/files/atomic_write.ts";
import { namesIn } from "../../base/files/entries.ts";
import { withFileErrors } from "../../base/files/file_errors.ts";
import { requireSoundSkill } from "../skill/check.ts";
import type { Arm } from "./run/arm.ts";
import { type Plan, planRuns, type RunOptions } from "./run/plan.ts";
import type { Run, Track } from "./run/record.ts";
import { requireComparable } from "./score/admit.ts";
import { type Report, scoreRuns } from "./score/report.ts";
import { writeReport } from "./score/write.ts";
import { requireSealedPair, type SuiteFile } from "./suite.ts";

export interface Comparison {
  suite: SuiteFile;
  sealed?: SuiteFile;
  /** The folders of the skills. In mode `create`, no baseline means no skill. */
  candidate?: string;
  baseline?: string;
  /** Holds the runs, and the report of the latest comparison. */
  outputDir: string;
}

const RUNS = "runs";

/** Checks all that can be checked for free. Attempts that were completed before are kept. */
export function planComparison(
  comparison: Comparison,
  options: Omit<RunOptions, "runsDir">,
): Promise<Plan> {
  const { suite, sealed, outputDir } = comparison;
  if (sealed) requireSealedPair(suite, sealed);
  requireSkills(comparison);
  requireNoOtherReport(outputDir);
  const arms = [
    ...armsOf(suite, "visible", comparison),
    ...sealed ? armsOf(sealed, "sealed", comparison) : [],
  ];
  return planRuns(arms, { ...options, runsDir: join(outputDir, RUNS), reuseFinished: true });
}

/** Scores the runs, and puts the report in place of the last one. */
export function concludeComparison(
  { suite, sealed, outputDir }: Comparison,
  runs: readonly Run[],
): Report {
  requireOneModel(runs);
  const on = (track: Track): string[] =>
    runs.filter(({ manifest }) => manifest.track === track).map(({ directory }) => directory);
  const report = scoreRuns(
    { suite, runs: on("visible") },
    sealed && { suite: sealed, runs: on("sealed") },
  );
  const draft = temporaryPath(outputDir);
  writeReport(report, draft);
  withFileErrors(outputDir, "write", () => {
    for (const name of namesIn(draft)) Deno.renameSync(join(draft, name), join(outputDir, name));
    Deno.removeSync(draft);
  });
  return report;
}

function armsOf(suite: SuiteFile, track: Track, { candidate, baseline }: Comparison): Arm[] {
  const comparator: Arm = baseline === undefined
    ? { suite, track, configuration: "no_skill" }
    : { suite, track, configuration: "baseline", skillRoot: baseline };
  if (candidate === undefined) return [comparator];
  return [comparator, { suite, track, configuration: "candidate", skillRoot: candidate }];
}

/** The baseline is not checked: its faults may be the very ones that the candidate mends. */
function requireSkills({ suite: { mode, skill }, candidate, baseline }: Comparison): void {
  if (mode === "no_skill") return;
  const lacking = (arm: string): UserError =>
    new UserError(`A suite in mode ${mode} needs a ${arm}`, `Give its folder with --${arm}`);
  if (candidate === undefined) throw lacking("candidate");
  if (mode === "optimize" && baseline === undefined) throw lacking("baseline");
  requireSoundSkill(candidate, skill);
}

/** The arms share all else. The same command would keep them, and so be refused again. */
function requireOneModel(runs: readonly Run[]): void {
  try {
    requireComparable(runs);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const next = "Name the model in full with --model, or start afresh with another --output-dir";
    throw new UserError(error.message, next);
  }
}

function requireNoOtherReport(outputDir: string): void {
  const names = withFileErrors(outputDir, "read", () => namesIn(outputDir));
  const report = names.find((name) => /^report\.(json|md)$/.test(name));
  if (!report || names.includes(RUNS)) return;
  throw new UserError(
    `${join(outputDir, report)} is not from an earlier comparison, and would be replaced`,
    "Choose another --output-dir",
  );
}
