/** Reading a suite, and finding the fixtures and validators that it names. */

import { dirname, join, posix, resolve } from "node:path";
import { UserError } from "../../base/errors.ts";
import { requireText } from "../../base/files/decode.ts";
import { entryAt } from "../../base/files/entries.ts";
import { statIfThere, withFileErrors } from "../../base/files/file_errors.ts";
import { EVALS_FOLDER } from "../skill/tree.ts";
import { parseSuite } from "./suite_parse.ts";
import type { Fault } from "./suite_rules.ts";
import type { Case, Expectation, Suite } from "./suite_shape.ts";

export type { Case, Expectation, Mode, Suite } from "./suite_shape.ts";

const SUITE_BYTES = 1_000_000;

/**
 * A suite and where it was found. Each case's `fixture` and each validator's `path` has been looked
 * up: it exists, is relative to `folder`, and has no link on the way.
 */
export interface SuiteFile extends Suite {
  /** The absolute path of the file. */
  path: string;
  folder: string;
}

/** The suite at `path`, which may also be its folder, or that of a skill with one in `evals/`. */
export function readSuite(path: string): SuiteFile {
  const name = statIfThere(path)?.isDirectory ? suiteIn(path) : path;
  const text = requireText(bytesOf(name), name);
  const folder = dirname(resolve(name));
  const suite = parseSuite(
    text,
    name,
    ({ cases }) => cases.flatMap((one, index) => locateFiles(one, index, folder)),
  );
  return { ...suite, path: resolve(name), folder };
}

export function isAboutCommand(
  expected: Expectation,
): expected is Extract<Expectation, { kind: `command_${string}` }> {
  return expected.kind === "command_run" || expected.kind === "command_not_run";
}

/** Refuses a sealed suite that is not a held-out part of the same experiment. */
export function requireSealedPair(visible: Suite, sealed: Suite): void {
  for (const field of ["skill", "mode", "reps"] as const) {
    if (visible[field] === sealed[field]) continue;
    const [held, open] = [sealed[field], visible[field]];
    throw new UserError(
      `The sealed suite's ${field} is ${held}, but the visible suite's is ${open}`,
      "Give both suites the same skill, mode and reps",
    );
  }
  const seen = new Set(visible.cases.map(({ id }) => id));
  const shared = sealed.cases.find(({ id }) => seen.has(id));
  if (shared) {
    throw new UserError(
      `The case "${shared.id}" is in both the visible and the sealed suite`,
      "A case that was once visible cannot count as sealed: write a new one",
    );
  }
}

function suiteIn(folder: string): string {
  const own = join(folder, "suite.json");
  return [own, join(folder, EVALS_FOLDER, "suite.json")].find(statIfThere) ?? own;
}

function bytesOf(path: string): Uint8Array {
  const info = statIfThere(path);
  if (!info?.isFile) {
    throw new UserError(
      `There is no suite file at ${path}`,
      "Check the path, or start a suite with `compound eval new NAME`",
    );
  }
  if (info.size > SUITE_BYTES) {
    const cause = `${path} is over ${SUITE_BYTES.toLocaleString("en")} bytes`;
    throw new UserError(cause, "Move large inputs into fixtures, or split the suite");
  }
  return withFileErrors(path, "read", () => Deno.readFileSync(path));
}

/** Rewrites a case's paths to where their files are, and returns a fault for each that is not. */
function locateFiles(one: Case, index: number, folder: string): Fault[] {
  const faults: Fault[] = [];
  const locate = (
    field: Fault["path"],
    wanted: "isDirectory" | "isFile",
    places: string[],
  ): string => {
    const tried = [...new Set(places.map((place) => posix.join(place, ".")))];
    const linked = tried.find((place) => passesLink(folder, place));
    const found = tried.find((place) => entryIn(folder, place)?.[wanted]);
    const message = linked
      ? `leads through a symlink, which could leave the suite's folder: ${linked}`
      : found === undefined && `was not found. Looked beside the suite for ${tried.join(" and ")}`;
    if (message) faults.push({ path: ["cases", index, ...field], message });
    return found ?? tried[0]!;
  };
  if (one.fixture !== undefined) {
    one.fixture = locate(["fixture"], "isDirectory", [`fixtures/${one.fixture}`, one.fixture]);
  }
  for (const [position, expectation] of one.expectations.entries()) {
    if (expectation.kind !== "validator") continue;
    const places = [`${one.fixture ?? "."}/${expectation.path}`, expectation.path];
    expectation.path = locate(["expectations", position, "path"], "isFile", places);
  }
  return faults;
}

function entryIn(folder: string, path: string): Deno.FileInfo | undefined {
  return withFileErrors(join(folder, path), "read", () => entryAt(join(folder, path)));
}

function passesLink(folder: string, path: string): boolean {
  if (path === ".") return false;
  return passesLink(folder, posix.dirname(path)) || entryIn(folder, path)?.isSymlink === true;
}

/** A skill's name without its plugin's. */
export function bareName(name: string): string {
  return name.replace(/^.*:/, "");
}

/** A case that expects another skill, or none, is one in which `skill` must not fire. */
export function mustFire(skill: string, expected: string | null): boolean {
  return expected !== null && bareName(expected) === skill;
}
