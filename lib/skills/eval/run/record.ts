/**
 * What a run leaves behind: facts, and never a verdict.
 *
 * ```
 * manifest.json   what ran and on what, with the digest of everything else
 * observations/   one file for each case and repetition
 * suite/          the suite, its fixtures and its validators, as they were
 * skill/          the skill, as it was
 * ```
 */

import { join } from "node:path";
import { UserError } from "../../../base/errors.ts";
import { digestOfJson, sha256 } from "../../../base/files/digest.ts";
import { namesIn, unlessMissing } from "../../../base/files/entries.ts";
import { withFileErrors } from "../../../base/files/file_errors.ts";
import { digestOfFolders, type Entry } from "../../../base/files/listing.ts";
import { parseObject } from "../../../base/json.ts";

export const CONFIGURATIONS = ["candidate", "baseline", "no_skill"] as const;
export const POLICIES = ["read-only", "workspace-write"] as const;
export const TRACKS = ["visible", "sealed"] as const;

export type Configuration = typeof CONFIGURATIONS[number];
export type Policy = typeof POLICIES[number];
export type Track = typeof TRACKS[number];

/** What decides a run's results. A run is resumed only if all of it is the same. */
export interface Setup {
  /** The skill that the suite is about. */
  skill: string;
  configuration: Configuration;
  track: Track;
  /** Covers the suite's fixtures and validators too. */
  suite_digest: string;
  skill_digest: string | null;
  host: string;
  /** False if no model was asked, and the answers were replayed. */
  live: boolean;
  host_version: string | null;
  /** The model that was asked for. Null leaves the choice to the host. */
  model: string | null;
  policy: Policy;
  allowed_validators: string[];
}

export interface Manifest extends Setup {
  version: 1;
  /** A `stopped` run met its cost ceiling, and lacks the observations that it could not afford. */
  status: "running" | "finished" | "stopped" | "integrity_error";
  started_at: string;
  /** Cases times repetitions. */
  planned: number;
  /** The digest of each file in `observations/`, by name. */
  observations: Record<string, string>;
  /** All that was paid, also for attempts that were made again. Null if the host does not say. */
  spent_usd: number | null;
  /** The digest of `suite/` and `skill/` together. */
  snapshot_digest: string;
}

/** Something in the workspace after an attempt. A link is never followed. */
export interface Artifact extends Entry {
  /** Of a file that `json_equals` names, if it holds JSON: `digestOfJson` of its value. */
  json_digest?: string;
  /** The start of a file whose text is checked, for a person to read. */
  excerpt?: string;
  /** Which values of the case's `file_contains` are in the file. */
  found?: string[];
}

export interface ValidatorRun {
  /** The place of its expectation in the case, from 0. */
  expectation: number;
  path: string;
  /** Null if it did not run, because nobody allowed it. */
  exit_code: number | null;
  output: string;
}

export interface Usage {
  turns: number | null;
  /** Input includes what was read from a cache or written to one. */
  tokens: { input: number; output: number } | null;
  cost_usd: number | null;
}

/** One repetition of one case. Unless it is `completed`, only `reason` and the usage say anything. */
export interface Observation extends Usage {
  case_id: string;
  /** From 1. */
  rep: number;
  status: "completed" | "not_run" | "infra_error" | "integrity_error";
  reason: string | null;
  /** The answer, cut to size and with secrets masked. Judge by the next two fields. */
  stdout: string;
  /** `sha256` of the answer as it was given. */
  stdout_digest: string;
  /** Which values of the case's `stdout_contains` and `stdout_not_contains` occur in it. */
  stdout_found: string[];
  /** Which values of its `command_run` and `command_not_run` were run. Version 0.2 had neither. */
  commands_found?: string[];
  stderr: string;
  exit_code: number | null;
  /** The skills that fired at any point, without a namespace. Null if the host cannot tell. */
  skills: string[] | null;
  /** What is at each path that an expectation names, spelled as it is there, and what changed. */
  artifacts: Artifact[];
  changes: { added: string[]; modified: string[]; removed: string[] };
  validators: ValidatorRun[];
  /** The model that answered, as the host names it. */
  model: string | null;
  duration_ms: number;
}

export interface Run {
  directory: string;
  manifest: Manifest;
  observations: Observation[];
}

export const MANIFEST = "manifest.json";
export const OBSERVATIONS = "observations";
export const SNAPSHOTS = ["suite", "skill"] as const;

/** A run that can be scored: it has ended, and nothing in it has been changed since. */
export function readRun(directory: string): Run {
  const run = readProgress(directory);
  const { status, observations, planned } = run.manifest;
  if (status === "running") {
    throw new UserError(
      `The run in ${directory} is unfinished: ${run.observations.length} of ${planned} attempts`,
      "Give the command that started it again, and it goes on from there",
    );
  }
  const stray = withFileErrors(directory, "read", () => namesIn(join(directory, OBSERVATIONS)))
    .find((name) => name.endsWith(".json") && !Object.hasOwn(observations, name));
  if (stray) throw alteredRunError(directory, `${OBSERVATIONS}/${stray} was added`);
  return run;
}

/** A run as far as it has come. The digests show an edit; they are no signature. */
export function readProgress(directory: string): Run {
  return withFileErrors(directory, "read", () => {
    const manifest = readManifest(directory);
    if (manifest.status === "integrity_error" || !isIntact({ directory, manifest })) {
      throw alteredRunError(directory, "its copy of the suite or the skill was changed");
    }

    const observations = Object.entries(manifest.observations).map(([name, digest]) => {
      const file = `${OBSERVATIONS}/${name}`;
      const text = unlessMissing(() => Deno.readTextFileSync(join(directory, file)));
      if (text !== undefined && sha256(text) === digest) return JSON.parse(text) as Observation;
      throw alteredRunError(directory, `${file} was ${text ? "changed" : "removed"}`);
    });
    return { directory, manifest, observations };
  });
}

/** Whether its copies of the suite and the skill are as they were made. */
export function isIntact({ directory, manifest }: Pick<Run, "directory" | "manifest">): boolean {
  return digestOfFolders(directory, SNAPSHOTS) === manifest.snapshot_digest;
}

function readManifest(directory: string): Manifest {
  const text = unlessMissing(() => Deno.readTextFileSync(join(directory, MANIFEST)));
  if (text === undefined) {
    throw new UserError(
      `${directory} is not a run: it has no ${MANIFEST}`,
      "Give a directory that `compound eval run` printed",
    );
  }
  const { digest, ...manifest } = parseObject(text) ?? {};
  if (digest !== digestOfJson(manifest)) {
    throw alteredRunError(directory, `${MANIFEST} was changed`);
  }
  if (manifest.version === 1) return manifest as unknown as Manifest;
  throw new UserError(`A newer compound made the run in ${directory}`, "Run `compound update`");
}

function alteredRunError(directory: string, what: string): UserError {
  return new UserError(`The run in ${directory} cannot be trusted: ${what}`, "Run the suite again");
}
