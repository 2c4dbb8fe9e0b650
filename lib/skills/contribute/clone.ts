/**
 * A throwaway clone of the upstream. Nothing of it is checked out, so neither its attributes and
 * links nor anybody's ignore rules can change what is committed.
 */

import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { writeItems } from "../../base/files/tree.ts";
import { shellWord } from "../../host/wiring.ts";
import type { SkillTree } from "../skill/tree.ts";
import type { Repository, User } from "./github.ts";
import { Refusal } from "./refusal.ts";
import { findTool, lookup, outputOf, runTool, type ToolTask, write } from "./tool.ts";

export interface CommitContents {
  /** The new folder, from the top of the repository. */
  destination: string;
  files: SkillTree;
  message: string;
  author: User;
}

/** GitHub answers before a new fork can be reached. */
const FORK_PAUSES_MS = [1_000, 2_000, 4_000, 8_000, 15_000];

/** Clones the default branch into the empty folder `root`, and gives the paths of its files. */
export async function cloneInto(root: string, upstream: Repository): Promise<string[]> {
  const step = lookup(`Reading the files of ${upstream.full_name}`);
  // Not shallow: a fork that has fallen behind would refuse the push.
  const flags = ["--bare", "--single-branch", "--no-tags", "--filter=blob:none"];
  const branch = `--branch=${upstream.default_branch}`;
  await git(root, step, ["clone", ...flags, branch, "--", upstream.clone_url, join(root, "git")]);
  const listed = await git(root, step, ["ls-tree", "-r", "-z", "--name-only", "HEAD"]);
  return listed.split("\0").filter(Boolean);
}

/** Commits on top of the default branch, and gives the commit's id. */
export async function commitIn(root: string, change: CommitContents): Promise<string> {
  const { destination, files, message, author: { id, login, name } } = change;
  const step = lookup("Making the commit");
  const run = (...args: string[]) => git(root, step, args);
  writeItems(join(root, "files"), files);
  await run("read-tree", "HEAD");
  for (const { path, executable } of files) {
    const blob = await run("hash-object", "-w", "--no-filters", join(root, "files", path));
    const entry = `${executable ? "100755" : "100644"},${blob},${destination}/${path}`;
    await run("update-index", "--add", "--cacheinfo", entry);
  }
  const tree = await run("write-tree", "--missing-ok");
  // The address that git is set up with may be a private one.
  const email = `${id}+${login}@users.noreply.github.com`;
  const env = Object.fromEntries(["AUTHOR", "COMMITTER"].flatMap((role) => [
    [`GIT_${role}_NAME`, name || login],
    [`GIT_${role}_EMAIL`, email],
  ]));
  return await git(root, step, ["commit-tree", tree, "-p", "HEAD", "-m", message], env);
}

/** `wanted`, or that with a number if `remote` has such a branch. No branch is ever moved. */
export async function freeBranch(
  root: string,
  remote: Repository,
  wanted: string,
): Promise<string> {
  const taken = await branchesOf(root, remote);
  let branch = wanted;
  for (let number = 2; taken.includes(branch); number++) branch = `${wanted}-${number}`;
  return branch;
}

export async function push(
  root: string,
  commit: string,
  remote: Repository,
  branch: string,
): Promise<void> {
  const nextStep = "No pull request was opened. Put that right, and try again. " +
    "If it names a workflow, run `gh auth refresh --scopes workflow` first";
  const step = write(`Pushing to ${remote.full_name}`, nextStep);
  await git(root, step, ["push", "--", remote.clone_url, `${commit}:refs/heads/${branch}`]);
}

async function branchesOf(root: string, remote: Repository): Promise<string[]> {
  const nextStep = "Nothing was pushed. Try again in a few minutes";
  const step = { ...lookup(`Reading ${remote.full_name}`), nextStep };
  for (const pauses = [...FORK_PAUSES_MS];; await pause(pauses.shift())) {
    try {
      const listed = await git(root, step, ["ls-remote", "--heads", "--", remote.clone_url]);
      return listed.match(/(?<=\trefs\/heads\/).*/g) ?? [];
    } catch (error) {
      if (!(error instanceof Refusal) || pauses.length === 0) throw error;
    }
  }
}

async function git(
  root: string,
  step: ToolTask,
  args: readonly string[],
  env: Record<string, string> = {},
): Promise<string> {
  // gh's sign-in serves git too, without a change to the person's configuration.
  const helper = `!${shellWord(findTool("gh"))} auth git-credential`;
  const settings = ["-c", "credential.helper=", "-c", `credential.helper=${helper}`];
  const places = { GIT_DIR: join(root, "git"), GIT_INDEX_FILE: join(root, "index") };
  const command = [findTool("git"), ...settings, ...args] as const;
  return outputOf(step, await runTool(step, command, { env: { ...places, ...env } })).trimEnd();
}
