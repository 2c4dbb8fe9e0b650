/** From a suite and its runs to a report. Nothing is executed. */

import { resolve } from "node:path";
import { freezeSuite } from "../run/frozen.ts";
import { readRun, type Run, type Track } from "../run/record.ts";
import { requireSealedPair, type SuiteFile } from "../suite.ts";
import { modelsOf, requireComparable, requireRunsOf } from "./admit.ts";
import { type Agreement, agreementOf, type Claims, claimsOf } from "./claims.ts";
import { summaryOf } from "./summary.ts";
import { scoreTrack, type TrackReport } from "./track.ts";

/** A suite, and the directories of its runs. */
export interface Experiment {
  suite: SuiteFile;
  runs: readonly string[];
}

interface SuiteReport extends TrackReport {
  suite: { path: string; digest: string };
}

/** What `report.json` holds. The top level is about the visible suite. */
export interface Report extends SuiteReport {
  version: 1;
  /** The decision in one plain sentence. */
  summary: string;
  skill: string;
  /** The digest of the very skill that the decision is about. Null without a candidate run. */
  candidate_digest: string | null;
  host: string | null;
  /** False if the answers were replayed, so that nothing was learned of any model. */
  live: boolean;
  models: string[];
  claims: Claims;
  limits: string[];
  sealed: (SuiteReport & { agreement: Agreement }) | null;
}

/** Verifies the runs, and scores them. The sealed track never changes the visible decision. */
export function scoreRuns(visible: Experiment, sealed?: Experiment): Report {
  if (sealed) requireSealedPair(visible.suite, sealed.suite);
  const open = scoreSuite(visible, "visible");
  const held = sealed && scoreSuite(sealed, "sealed");
  const runs = [...open.runs, ...held?.runs ?? []];
  requireComparable(runs);

  const { decision, reason, ...results } = open.report;
  const live = runs.some(({ manifest }) => manifest.live);
  return {
    version: 1,
    summary: summaryOf(open.report),
    decision,
    reason,
    skill: visible.suite.skill,
    candidate_digest: results.arms.candidate?.skill_digest ?? null,
    host: runs[0]?.manifest.host ?? null,
    live,
    models: [...new Set(runs.flatMap(modelsOf))],
    claims: claimsOf(open.report, held?.report ?? null, live),
    limits: limitsOf(open.report, runs, held !== undefined),
    ...results,
    sealed: held
      ? { agreement: agreementOf(decision, held.report.decision), ...held.report }
      : null,
  };
}

function scoreSuite(experiment: Experiment, track: Track): { report: SuiteReport; runs: Run[] } {
  const suite = { path: experiment.suite.path, digest: freezeSuite(experiment.suite).digest };
  const runs = experiment.runs.map((directory) => readRun(resolve(directory)));
  requireRunsOf({ ...experiment.suite, ...suite }, track, runs);
  return { runs, report: { suite, ...scoreTrack(experiment.suite, runs) } };
}

function limitsOf({ mode, arms }: TrackReport, runs: readonly Run[], sealed: boolean): string[] {
  const { candidate, baseline } = arms;
  const limits = {
    selected_cases_only: true,
    not_installed: true,
    not_released: true,
    fixture_host_only: !runs.some(({ manifest }) => manifest.live),
    no_held_out_cases: !sealed,
    baseline_not_run: mode === "optimize" && !baseline,
    candidate_equals_baseline: candidate && candidate.skill_digest === baseline?.skill_digest,
    host_versions_differ: new Set(runs.flatMap((run) => run.manifest.host_version ?? [])).size > 1,
  };
  return Object.entries(limits).filter(([, holds]) => holds).map(([name]) => name);
}
