/** Refusing runs that cannot be scored together. */

import { UserError } from "../../../base/errors.ts";
import type { Configuration, Manifest, Run, Track } from "../run/record.ts";
import type { Mode, Suite } from "../suite.ts";

const FLAG_OF: Record<Track, string> = { visible: "--run", sealed: "--sealed-run" };

/** Refuses a run that is not of this very suite, on this track, and the only one of its arm. */
export function requireRunsOf(
  suite: Suite & { path: string; digest: string },
  track: Track,
  runs: readonly Run[],
): void {
  for (const run of runs) {
    const { directory, manifest, observations } = run;
    if (manifest.track !== track) {
      throw new UserError(
        `The run in ${directory} is of the ${manifest.track} track, not the ${track} one`,
        `Give it with ${FLAG_OF[manifest.track]}, or run the suite again with --track ${track}`,
      );
    }
    if (manifest.suite_digest !== suite.digest) {
      throw new UserError(
        `The run in ${directory} is not of ${suite.path} as it is now: the digests differ`,
        "It is of another suite, or the suite, a fixture or a validator has changed since. " +
          "A changed suite is a new experiment: run every configuration again",
      );
    }
    const planned = suite.cases.length * suite.reps;
    if (manifest.status === "finished" && observations.length !== planned) {
      throw new UserError(
        `The run in ${directory} has ${observations.length} observations, not ${planned}`,
        "Run the suite again",
      );
    }
    if (suite.mode === "no_skill" && manifest.configuration !== "no_skill") {
      throw new UserError(
        `The run in ${directory} is a ${manifest.configuration} run, which a no_skill suite lacks`,
        "Give only the no_skill run",
      );
    }
    const first = runs.find((other) => other.manifest.configuration === manifest.configuration)!;
    if (first !== run) {
      throw new UserError(
        `Two runs are of the ${manifest.configuration} configuration: ` +
          `${first.directory} and ${directory}`,
        "Give one run of each. To run the cases more often, raise the suite's reps",
      );
    }
  }
  if (hasRivalComparators(suite.mode, runs.map(({ manifest }) => manifest.configuration))) {
    throw new UserError(
      "A suite in mode create takes a baseline run or a no_skill run, and both were given",
      "Give the one that the candidate has to beat",
    );
  }
}

/** Then to lose one of the two would change the question, and with it the decision. */
export function hasRivalComparators(mode: Mode, arms: readonly Configuration[]): boolean {
  return mode === "create" && arms.includes("baseline") && arms.includes("no_skill");
}

interface Condition {
  name: string;
  of(run: Run): string | null;
  /** It need only be the same among runs that agree in this. */
  within?: keyof Manifest;
}

/** With any of these unequal, a difference in results need not be the skill's doing. */
const CONDITIONS: readonly Condition[] = [
  { name: "host", of: ({ manifest }) => manifest.host },
  { name: "policy", of: ({ manifest }) => manifest.policy, within: "track" },
  { name: "skill", of: ({ manifest }) => manifest.skill_digest, within: "configuration" },
];

/** Refuses runs that differ in more than the skill that each was given. */
export function requireComparable(runs: readonly Run[]): void {
  for (const [index, a] of runs.entries()) {
    for (const b of runs.slice(index + 1)) {
      for (const { name, of, within } of CONDITIONS) {
        const applies = !within || a.manifest[within] === b.manifest[within];
        if (applies && of(a) !== of(b)) throw mismatchError(name, [a, b], of);
      }
      if (!shareModel(a, b)) throw mismatchError("model", [a, b], modelLabel);
    }
  }
}

/** The models that answered. An alias, or the host's default, may stand for another one tomorrow. */
export function modelsOf({ observations }: Run): string[] {
  const answered = observations.filter(({ status }) => status === "completed");
  return [...new Set(answered.flatMap(({ model }) => model ?? []))].sort();
}

function shareModel(a: Run, b: Run): boolean {
  const [first, second] = [modelsOf(a).join(), modelsOf(b).join()];
  return first && second ? first === second : a.manifest.model === b.manifest.model;
}

function modelLabel(run: Run): string {
  return modelsOf(run).join(" and ") || (run.manifest.model ?? "the host's default");
}

function mismatchError(name: string, runs: readonly Run[], of: Condition["of"]): UserError {
  const sides = runs.map((run) => `${of(run)} in ${run.directory}`);
  return new UserError(
    `The runs differ in their ${name}: ${sides.join(", ")}`,
    `They cannot be compared. Run one again, with the same ${name} as the other`,
  );
}
