/** Writing a run's directory, so that it can be resumed whenever it is cut short. */

import { join } from "node:path";
import { UserError } from "../../../base/errors.ts";
import { writeAtomically } from "../../../base/files/atomic_write.ts";
import { digestOfJson, sha256 } from "../../../base/files/digest.ts";
import { namesIn } from "../../../base/files/entries.ts";
import { withFileErrors } from "../../../base/files/file_errors.ts";
import { digestOfFolders } from "../../../base/files/listing.ts";
import { tryLock } from "../../../base/files/lock.ts";
import { writeItems } from "../../../base/files/tree.ts";
import type { LoadedArm } from "./arm.ts";
import {
  MANIFEST,
  type Manifest,
  type Observation,
  OBSERVATIONS,
  readProgress,
  type Run,
  type Setup,
  SNAPSHOTS,
} from "./record.ts";

/** A run that this process alone may write, until it is disposed. */
export interface Journal extends Run, Disposable {}

/** The newest run of the same setup that is intact, has one of `statuses`, and is not in use. */
export function findJournal(
  runsDir: string,
  setup: Setup,
  statuses: readonly Manifest["status"][],
): Journal | undefined {
  const names = withFileErrors(runsDir, "read", () => namesIn(runsDir));
  for (const name of names.filter((each) => each.includes(labelOf(setup))).reverse()) {
    const directory = join(runsDir, name);
    using held = new DisposableStack();
    try {
      if (!held.use(lockRun(directory))) continue;
      const run = readProgress(directory);
      if (!statuses.includes(run.manifest.status)) continue;
      const lock = held.move();
      return { ...run, [Symbol.dispose]: () => lock.dispose() };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }
  return undefined;
}

export function newJournal(runsDir: string, setup: Setup, { frozen, skill }: LoadedArm): Journal {
  const started_at = new Date().toISOString();
  return withFileErrors(runsDir, "write", () => {
    Deno.mkdirSync(runsDir, { recursive: true });
    const prefix = `${started_at.replace(/[-:]|\..*/g, "")}-${labelOf(setup)}-`;
    const directory = Deno.makeTempDirSync({ dir: runsDir, prefix });
    const lock = lockRun(directory);
    Deno.mkdirSync(join(directory, OBSERVATIONS));
    writeItems(suiteFilesOf(directory), frozen.items);
    Deno.writeTextFileSync(join(directory, "suite", "suite.json"), asFile(frozen.suite));
    if (skill) writeItems(join(directory, "skill"), skill.tree);
    const manifest: Manifest = {
      version: 1,
      status: "running",
      ...setup,
      started_at,
      planned: frozen.suite.cases.length * frozen.suite.reps,
      spent_usd: null,
      snapshot_digest: digestOfFolders(directory, SNAPSHOTS),
      observations: {},
    };
    const journal = { directory, manifest, observations: [] };
    amend(journal, {});
    return { ...journal, [Symbol.dispose]: () => lock?.[Symbol.dispose]() };
  });
}

/** Where the run's copies of the fixtures and validators are. */
export function suiteFilesOf(directory: string): string {
  return join(directory, "suite", "files");
}

/** Forgets each attempt that did not complete, so that it is made again. */
export function reopen(run: Run): void {
  const listed = Object.entries(run.manifest.observations);
  const isKept = (_: unknown, index: number): boolean =>
    run.observations[index]?.status === "completed";
  const observations = Object.fromEntries(listed.filter(isKept));
  run.observations = run.observations.filter(isKept);
  amend(run, { status: "running", observations });
  const folder = join(run.directory, OBSERVATIONS);
  for (const name of namesIn(folder).filter((each) => !Object.hasOwn(observations, each))) {
    withFileErrors(folder, "write", () => Deno.removeSync(join(folder, name), { recursive: true }));
  }
}

/** The file comes first: until the manifest lists it, it does not count. */
export function record(run: Run, observation: Observation, position: number): void {
  const { case_id, rep } = observation;
  const name = `${position + 1}-${case_id.replace(/[^\w-]+/g, "_")}.${rep}.json`;
  const text = asFile(observation);
  save(join(run.directory, OBSERVATIONS, name), text);
  run.observations.push(observation);
  amend(run, { observations: { ...run.manifest.observations, [name]: sha256(text) } });
}

export function amend({ directory, manifest }: Run, changes: Partial<Manifest>): void {
  Object.assign(manifest, changes);
  save(join(directory, MANIFEST), asFile({ ...manifest, digest: digestOfJson(manifest) }));
}

/** The part of a directory's name that runs of the same setup share. */
function labelOf(setup: Setup): string {
  return `${setup.configuration}-${setup.track}-${digestOfJson(setup).slice(-12)}`;
}

function lockRun(directory: string): Disposable | undefined {
  const path = join(directory, ".lock");
  return withFileErrors(path, "write", () => tryLock(path));
}

function save(path: string, text: string): void {
  withFileErrors(path, "write", () => writeAtomically(path, text));
}

function asFile(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
