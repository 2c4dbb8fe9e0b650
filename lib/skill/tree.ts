/** A skill's files, read once, so that what is checked, hashed and copied is the same thing. */

import { dirname, join } from "node:path";
import { UserError } from "../errors.ts";
import { decoded } from "../files/decoded.ts";
import { digest } from "../files/digest.ts";
import { namesIn, unlessMissing } from "../files/entries.ts";
import { explained } from "../files/explained.ts";

export const SKILL_FILE = "SKILL.md";
/** Holds a skill's suites and its routing pin. */
export const EVALS_FOLDER = "evals";

const MEGABYTE = 1_000_000;
const LARGEST_FILE = 5 * MEGABYTE;
const LARGEST_TREE = 25 * MEGABYTE;
/** What tools leave in a folder unasked. It would change the digest, and is no part of the skill. */
const LITTER = new Set([".git", ".DS_Store", "Thumbs.db", "__pycache__"]);

export interface SkillFile {
  /** From the skill's folder, with forward slashes. */
  path: string;
  bytes: Uint8Array;
  executable: boolean;
}

export type SkillTree = readonly SkillFile[];

/**
 * The files of a skill, in a fixed order. Its `evals/` is left out unless asked for, so that a
 * model under test never sees the cases, and a probe does not change the digest.
 */
export function readSkillTree(folder: string, { evals = false } = {}): SkillTree {
  requireFolder(folder);
  const files: SkillFile[] = [];
  let total = 0;
  for (const [path, info] of entriesUnder(folder, "", evals)) {
    const place = join(folder, path);
    requirePlainFile(place, info);
    if ((total += info.size) > LARGEST_TREE) {
      throw new UserError(
        `${folder} holds more than ${LARGEST_TREE / MEGABYTE} MB`,
        "Give the folder of one skill, and move large data out of it",
      );
    }
    const bytes = explained(place, "read", () => Deno.readFileSync(place));
    files.push({ path, bytes, executable: ((info.mode ?? 0) & 0o100) !== 0 });
  }
  if (files.some(({ path }) => path === SKILL_FILE)) return files;
  throw new UserError(`${folder} has no ${SKILL_FILE}`, "Give the folder of one skill");
}

/** `sha256:` and 64 digits, which change with any file's path, content or executable bit. */
export function digestOfTree(tree: SkillTree): string {
  const lines = tree.map(({ path, bytes, executable }) =>
    JSON.stringify([path, executable, digest(bytes)])
  );
  return `sha256:${digest(lines.sort().join("\n"))}`;
}

/** The text of one file, if the tree has it and it is text. */
export function textOf(tree: SkillTree, path: string): string | undefined {
  const file = tree.find((each) => each.path === path);
  return file && decoded(file.bytes);
}

/** A file to add to a tree. */
export function textFile(path: string, text: string): SkillFile {
  return { path, bytes: new TextEncoder().encode(text), executable: false };
}

/** Writes the files into `folder`, which is made if need be. */
export function writeSkillTree(folder: string, tree: SkillTree): void {
  for (const { path, bytes, executable } of tree) {
    const place = join(folder, path);
    explained(place, "write", () => {
      Deno.mkdirSync(dirname(place), { recursive: true });
      Deno.writeFileSync(place, bytes, { mode: executable ? 0o755 : 0o644 });
    });
  }
}

/** Refuses a path at which there is no folder. A link to one will do. */
export function requireFolder(folder: string): void {
  const info = explained(folder, "read", () => unlessMissing(() => Deno.statSync(folder)));
  if (info?.isDirectory) return;
  throw new UserError(
    info ? `${folder} is not a folder` : `Nothing is at ${folder}`,
    `Give the folder that holds the skill's ${SKILL_FILE}`,
  );
}

function* entriesUnder(
  root: string,
  prefix: string,
  evals: boolean,
): Generator<[path: string, info: Deno.FileInfo]> {
  const folder = join(root, prefix);
  for (const name of explained(folder, "read", () => namesIn(folder))) {
    const path = prefix + name;
    if (LITTER.has(name) || path === EVALS_FOLDER && !evals) continue;
    const info = explained(join(root, path), "read", () => Deno.lstatSync(join(root, path)));
    if (info.isDirectory) yield* entriesUnder(root, `${path}/`, evals);
    else yield [path, info];
  }
}

function requirePlainFile(place: string, { isSymlink, isFile, size }: Deno.FileInfo): void {
  if (isSymlink) {
    throw new UserError(`${place} is a symbolic link`, "Put a copy of its target in its place");
  }
  if (!isFile) throw new UserError(`${place} is not a regular file`, "Move it out of the skill");
  if (size > LARGEST_FILE) {
    throw new UserError(
      `${place} is larger than ${LARGEST_FILE / MEGABYTE} MB`,
      "Move it out of the skill",
    );
  }
}
