/** Which project a directory belongs to. */

import {
  ancestors,
  isAbsolute,
  lastSegment,
  parentOf,
  relativeTo,
  toForwardSlashes,
} from "../../base/paths.ts";

/** One working copy. The worktrees of a repository have different roots and the same project. */
export interface Checkout {
  root: string;
  /** The real path of the repository's main working copy, or of a launch directory outside git. */
  project: string;
  git: boolean;
}

const WORKTREE_LAYOUT =
  /^(.+?)(?:\/\.claude\/worktrees|\/\.worktrees|-worktrees|\.worktrees)\/[^/]+/;

/** The worktree that a path lies in, if it follows one of the usual layouts. */
export function checkoutByLayout(directory: string): Checkout | undefined {
  const [root, project] = WORKTREE_LAYOUT.exec(directory) ?? [];
  return root && project ? { root, project: realPath(project) ?? project, git: true } : undefined;
}

/** `path` with its links resolved, or undefined if it is gone or out of reach. */
export function realPath(path: string): string | undefined {
  try {
    return isAbsolute(path) ? toForwardSlashes(Deno.realPathSync(path)) : undefined;
  } catch {
    return undefined;
  }
}

/** The git checkout around a directory. Its root is spelled as `directory` is, links and all. */
export function checkoutOnDisk(directory: string): Checkout | undefined {
  const real = realPath(directory);
  if (real === undefined) return undefined;
  for (const root of ancestors(real)) {
    const project = projectAt(root);
    if (project === undefined) continue;
    const spelled = ancestors(directory).find((folder) => realPath(folder) === root);
    return { root: spelled ?? root, project, git: true };
  }
  return undefined;
}

function projectAt(root: string): string | undefined {
  if (firstLine(`${root}/.git/HEAD`) !== undefined) return root;
  const own = linkedGitFolder(root);
  if (own === undefined) return undefined;
  const common = firstLine(`${own}/commondir`);
  // A submodule has no common directory, and is a repository of its own.
  if (common === undefined) return realPath(own) ? root : checkoutByLayout(root)?.project ?? root;
  const shared = realPath(from(own, common)) ?? root;
  return lastSegment(shared).startsWith(".") ? parentOf(shared) : shared;
}

function linkedGitFolder(root: string): string | undefined {
  const named = firstLine(`${root}/.git`)?.match(/^gitdir: (.+)/)?.[1];
  return named === undefined ? undefined : from(root, named);
}

/** What a checkout has checked out. */
export interface Head {
  /** Undefined if it is detached or not known. */
  branch?: string;
  /** The branch before it, to which `git checkout -` goes. */
  previous?: string;
  /** A merge waits for its commit. */
  merging?: boolean;
}

export function headOnDisk(root: string): Head {
  const folder = linkedGitFolder(root) ?? `${root}/.git`;
  const branch = firstLine(`${folder}/HEAD`)?.match(/^ref: refs\/heads\/(.+)/)?.[1];
  // With the reftable format, HEAD is a stub that names this branch.
  return {
    branch: branch === ".invalid" ? undefined : branch,
    merging: firstLine(`${folder}/MERGE_HEAD`) !== undefined,
  };
}

/** The roots of a repository's linked worktrees. */
export function worktreesOnDisk(project: string): string[] {
  const folder = `${project}/.git/worktrees`;
  if (realPath(folder) === undefined) return [];
  return [...Deno.readDirSync(folder)].flatMap(({ name }) => {
    const link = firstLine(`${folder}/${name}/gitdir`);
    return link && realPath(parentOf(from(`${folder}/${name}`, link))) || [];
  });
}

function from(base: string, path: string): string {
  return isAbsolute(toForwardSlashes(path)) ? toForwardSlashes(path) : `${base}/${path}`;
}

function firstLine(path: string): string | undefined {
  try {
    return Deno.readTextFileSync(path).split(/\r?\n/, 1)[0];
  } catch {
    return undefined;
  }
}

/** A file's path inside its checkout, or inside a worktree that is nested in it. */
export function pathInCheckout(root: string | undefined, path: string): string | undefined {
  const inside = root === undefined ? undefined : relativeTo(root, toForwardSlashes(path));
  return inside?.replace(/^\.(?:claude\/)?worktrees\/[^/]+\//, "");
}
