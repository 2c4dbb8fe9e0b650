/** The files of a skill, and their digest. */

import { basename } from "node:path";
import { UserError } from "../../base/errors.ts";
import { decodeText } from "../../base/files/decode.ts";
import { digest, sha256 } from "../../base/files/digest.ts";
import { namesIn } from "../../base/files/entries.ts";
import { statIfThere, withFileErrors } from "../../base/files/file_errors.ts";
import { type Item, readItems } from "../../base/files/tree.ts";
import { ancestors } from "../../base/paths.ts";

export const SKILL_FILE = "SKILL.md";
/** Holds a skill's suites and its routing pin. */
export const EVALS_FOLDER = "evals";
export const PIN_FILE = `${EVALS_FOLDER}/routing.json`;

export type SkillFile = Required<Item>;
export type SkillTree = readonly SkillFile[];

/**
 * The files of a skill, in a fixed order. Its `evals/` is left out unless asked for, so that a
 * model under test never sees the cases, and a probe does not change the digest.
 */
export function readSkillTree(folder: string, { evals = false } = {}): SkillTree {
  requireFolder(folder);
  const skips = (path: string): boolean =>
    basename(path) === ".git" || (path === EVALS_FOLDER && !evals);
  const names = withFileErrors(folder, "read", () => namesIn(folder));
  const files = readItems(folder, names, { whole: "the skill", skips })
    .filter((item): item is SkillFile => item.bytes !== undefined);
  if (files.some(({ path }) => path === SKILL_FILE)) return files;
  throw new UserError(`${folder} has no ${SKILL_FILE}`, "Give the folder of one skill");
}

/** `sha256:` and 64 digits, which change with any file's path, content or executable bit. */
export function digestOfTree(tree: SkillTree): string {
  const lines = tree.map(({ path, bytes, executable }) =>
    JSON.stringify([path, executable, digest(bytes)])
  );
  return sha256(lines.sort().join("\n"));
}

/** The text of one file, if the tree has it. */
export function textOf(tree: SkillTree, path: string): string | undefined {
  const file = tree.find((each) => each.path === path);
  return file && decodeText(file.bytes);
}

/** What `tree` has and `kept` lacks. A folder of which nothing is kept stands for its files. */
export function leftOutOf(tree: SkillTree, kept: SkillTree): string[] {
  const ways = new Set(kept.flatMap(({ path }) => ancestors(path)));
  const outermost = tree.flatMap(({ path }) => {
    const lost = ancestors(path).findLast((each) => !ways.has(each));
    return lost === undefined ? [] : lost === path ? path : `${lost}/`;
  });
  return [...new Set(outermost)];
}

/** Refuses a path at which there is no folder. A link to one will do. */
export function requireFolder(folder: string): void {
  const info = statIfThere(folder);
  if (info?.isDirectory) return;
  throw new UserError(
    info ? `${folder} is not a folder` : `Nothing is at ${folder}`,
    `Give the folder that holds the skill's ${SKILL_FILE}`,
  );
}
