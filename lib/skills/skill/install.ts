/** Putting a skill where the host finds it, and never over one that is someone else's. */

import { dirname, join } from "node:path";
import { UserError } from "../../base/errors.ts";
import { entryAt, followLinks, namesIn, removeIfThere } from "../../base/files/entries.ts";
import { withFileErrors } from "../../base/files/file_errors.ts";
import { writeItems } from "../../base/files/tree.ts";
import type { Home } from "../../base/home.ts";
import { archivedSkill, moveFolder, writeWhy } from "./archive.ts";
import { digestOfTree, PIN_FILE, readSkillTree, type SkillTree } from "./tree.ts";

export const SKILL_SCOPES = ["project", "global"] as const;
export type SkillScope = (typeof SKILL_SCOPES)[number];

/** What is safe as a folder's name, after a slash in a prompt and unquoted in a shell. */
export const SKILL_NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]{0,63}$/u;

/** A skill's name, and the places that it could have. */
export interface Site {
  home: Home;
  /** The checkout that the project scope means. */
  root: string;
  skill: string;
}

export interface SkillPlacement extends Site {
  scope: SkillScope;
  tree: SkillTree;
  /** The fingerprints of what compound has installed under this name. */
  ours: ReadonlySet<string>;
  /** One of those went to this very place. */
  wasForged: boolean;
}

export interface Installed {
  path: string;
  /** Where the skill that it replaced is kept. */
  replaced: string | null;
  /** The host watches only the skills folders that it found at launch. */
  newFolder: boolean;
  /** The project's copy of the skill, which this one now hides. */
  hides: string | null;
}

const ANOTHER_NAME = "Give the draft another name, in its folder and its frontmatter";

export function skillPath({ home, root, skill }: Site, scope: SkillScope): string {
  return join(scope === "global" ? home.host : join(root, ".claude"), "skills", skill);
}

/** Changes with any edit of a skill or its suites, but not with a probe. */
export function fingerprintOf(tree: SkillTree): string {
  return digestOfTree(tree.filter(({ path }) => path !== PIN_FILE));
}

/** Installs a skill whole or not at all. Only one process may do so at a time. */
export function installSkill(placement: SkillPlacement): Installed {
  const { home, skill, scope, tree } = placement;
  const path = skillPath(placement, scope);
  const hides = checkNameClash(placement);
  const newFolder = !entryAt(dirname(path));
  // An install that was killed may have put the skill in place, and left its stage.
  withFileErrors(path, "write", () => unstage(path));
  const present = treeAt(path);
  if (present && digestOfTree(present) === digestOfTree(tree)) {
    return { path, replaced: null, newFolder, hides };
  }
  const occupied = entryAt(path) && !(entryAt(path)?.isDirectory && namesIn(path).length === 0);
  if (occupied && (entryAt(path)?.isSymlink || !isOurs(placement, path))) {
    const retire = `\`compound skill retire ${skill} --why TEXT\``;
    throw placement.wasForged
      ? new UserError(
        `${path} was changed after it was forged`,
        `Copy any change that should stay, archive it with ${retire}, and run this again`,
      )
      : new UserError(
        `${path} is a skill that was not forged here`,
        `${ANOTHER_NAME}, or archive that one with ${retire}`,
      );
  }
  const replaced = occupied ? archivedSkill(home, skill) : null;
  swapIn(tree, path, replaced);
  return { path, replaced, newFolder, hides };
}

/** Refuses a name that is in use elsewhere. Returns our own project copy, if it would be hidden. */
function checkNameClash(placement: SkillPlacement): string | null {
  const { scope, skill } = placement;
  const project = skillPath(placement, "project");
  const global = skillPath(placement, "global");
  const command = [project, global].map((path) => join(path, "../../commands", `${skill}.md`))
    .find(entryAt);
  if (command) throw new UserError(`The command ${command} has this name`, ANOTHER_NAME);

  const other = scope === "project" ? global : project;
  if (namesIn(other).length === 0 || followLinks(project) === followLinks(global)) return null;
  if (scope === "project") {
    const replace = isOurs(placement, other) ? ", or replace that one: --scope global" : "";
    throw new UserError(`Your own skill ${other} would hide it`, ANOTHER_NAME + replace);
  }
  if (isOurs(placement, other)) return other;
  throw new UserError(`It would hide the project's own skill, ${other}`, ANOTHER_NAME);
}

function isOurs({ ours, tree }: SkillPlacement, path: string): boolean {
  const present = treeAt(path);
  return present !== undefined && [...ours, fingerprintOf(tree)].includes(fingerprintOf(present));
}

function treeAt(path: string): SkillTree | undefined {
  try {
    return readSkillTree(path, { evals: true });
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/** On the same disk as the skill, and one level deeper than the host looks. */
function stageFor(path: string): string {
  return join(dirname(path), ".compound-stage", "next");
}

function unstage(path: string): void {
  removeIfThere(dirname(stageFor(path)), { recursive: true });
}

function swapIn(tree: SkillTree, path: string, archive: string | null): void {
  withFileErrors(path, "write", () => {
    try {
      writeItems(stageFor(path), tree);
      if (archive) {
        moveFolder(path, archive);
        writeWhy(archive, "Replaced", Date.now(), `Another version was put at ${path}.`);
      }
      Deno.renameSync(stageFor(path), path);
    } finally {
      unstage(path);
    }
  });
}
