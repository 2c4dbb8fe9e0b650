/** Suites and runs made in memory, from a shorthand for what happened in each case. */

import { digestOfJson, sha256 } from "../../../lib/base/files/digest.ts";
import type {
  Configuration,
  Manifest,
  Observation,
  Run,
} from "../../../lib/skills/eval/run/record.ts";
import { scoreTrack } from "../../../lib/skills/eval/score/track.ts";
import type { Case, Mode, Suite } from "../../../lib/skills/eval/suite.ts";

export function observation(fields: Partial<Observation> = {}): Observation {
  return {
    case_id: "a",
    rep: 1,
    status: "completed",
    reason: null,
    stdout: "",
    stdout_digest: sha256(fields.stdout ?? ""),
    stdout_found: [],
    stderr: "",
    exit_code: 0,
    skills: [],
    artifacts: [],
    changes: { added: [], modified: [], removed: [] },
    validators: [],
    model: null,
    turns: null,
    tokens: null,
    cost_usd: null,
    duration_ms: 1,
    ...fields,
  };
}

function work(right: boolean, validator: number | null = 0): Partial<Observation> {
  return {
    artifacts: [{ path: "out.json", kind: "file", json_digest: digestOfJson(right) }],
    validators: [{ expectation: 1, path: "check", exit_code: validator, output: "" }],
    skills: right ? ["totals"] : [],
  };
}

/** What a repetition can come to. The spoiled ones carry wrong work, or right, that must not count. */
export const OUTCOMES = {
  pass: work(true),
  fail: work(false),
  outage: { ...work(false), status: "infra_error", reason: "429" },
  timeout: { ...work(true), status: "infra_error", reason: "Too slow" },
  tampered: { ...work(true), status: "integrity_error", reason: "A validator changed out.json" },
  skipped: { status: "not_run", reason: "No host" },
  unobservable: { ...work(true, null), skills: null },
  missing: null,
} satisfies Record<string, Partial<Observation> | null>;

export type Outcome = keyof typeof OUTCOMES;

/** A case, and its outcome in each arm: one, or one for each repetition. */
export interface Story extends Partial<Record<Configuration, Outcome | Outcome[]>> {
  critical?: boolean;
  plane?: Case["plane"];
}

function caseOf({ critical = true, plane = "execution" }: Story, index: number): Case {
  const expectations: Case["expectations"] = plane === "routing"
    ? [{ kind: "selected_skill", value: "totals" }]
    : [
      { kind: "json_equals", path: "out.json", value: true },
      { kind: "validator", path: "check", args: [], timeout_seconds: 1 },
    ];
  const labels = { source: "synthetic", category: "core" } as const;
  return { id: `case${index + 1}`, ...labels, plane, critical, prompt: "Work.", expectations };
}

/** Scores live runs. An arm has a run if the first story speaks of it. */
export function scored(mode: Mode, ...stories: Story[]) {
  const arms = (["candidate", "baseline", "no_skill"] as const).filter((arm) => stories[0]![arm]);
  const reps = Math.max(1, ...arms.map((arm) => [stories[0]![arm]].flat().length));
  const suite: Suite = { version: 1, skill: "totals", mode, reps, cases: stories.map(caseOf) };
  const runs = arms.map((configuration): Run => ({
    directory: configuration,
    manifest: { configuration, skill: "totals", live: true, skill_digest: null } as Manifest,
    observations: stories.flatMap((story, index) =>
      [story[configuration]!].flat().flatMap((outcome, rep) => {
        const fields = OUTCOMES[outcome];
        return fields
          ? [observation({ ...fields, case_id: `case${index + 1}`, rep: rep + 1 })]
          : [];
      })
    ),
  }));
  return scoreTrack(suite, runs);
}
