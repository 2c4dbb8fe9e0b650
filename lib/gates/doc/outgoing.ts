/** What a push would send, going by what was last fetched. No remote is contacted. */

import type { ChangedFile } from "../file_kinds.ts";
import type { Repository } from "../git.ts";
import type { Destination } from "./destination.ts";

/** A push with more commits is an import or a rewrite of history, and is not checked. */
const MAX_COMMITS = 100;

/** The files of the outgoing commits. Undefined if there are too many, or it cannot be told. */
export async function outgoingChanges(
  { git }: Repository,
  { remote, branch, ifThere }: Destination,
  pendingCommits: number,
): Promise<ChangedFile[] | undefined> {
  const prefix = `refs/remotes/${remote}/`;
  const refs = linesOf(await git(["for-each-ref", "--format=%(refname)", prefix]));
  const known = (name: string): boolean => refs.includes(prefix + name);
  if (refs.length === 0 || ifThere && !known(branch)) return undefined;

  // What was merged in from the default branch is not this push's work, nor its documentation.
  const bases = [branch, ["HEAD", "main", "master"].find(known) ?? branch].filter(known);
  const sent = bases.length > 0 ? bases.map((name) => prefix + name) : [`--remotes=${remote}`];
  const limit = `--max-count=${MAX_COMMITS + 1}`;
  const commits = await git(["rev-list", limit, "HEAD", "--not", ...sent, "--"]);
  if (commits === undefined) return undefined;
  if (linesOf(commits).length + pendingCommits > MAX_COMMITS) return undefined;

  // A merge prints nothing here: its changes are those of the commits that it brings.
  const options = "--stdin --root -r -z --numstat --no-commit-id --no-renames --no-textconv";
  const counts = await git(["diff-tree", ...options.split(" ")], commits);
  return counts?.split("\0").flatMap((entry) => {
    const [, added, path] = /^(\d+|-)\t(?:\d+|-)\t([^]+)$/.exec(entry) ?? [];
    return path ? { path, binary: added === "-" } : [];
  });
}

function linesOf(text = ""): string[] {
  return text.split("\n").filter(Boolean);
}
