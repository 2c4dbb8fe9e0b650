/** What a command line commits before it pushes. The gate runs before any of it has happened. */

import { unlessSystemError } from "../../base/files/unless.ts";
import { onlyInspects } from "../../base/shell/effects.ts";
import { programOf } from "../../base/shell/part.ts";
import { setOf } from "../../base/shell/word_table.ts";
import { checkoutOnDisk } from "../../store/project/checkout.ts";
import { type GitCall, gitCallOf } from "../../store/project/git_call.ts";
import type { Run } from "../../store/project/runs.ts";
import { type Arguments, hasFlag, readArguments } from "../arguments.ts";
import type { ChangedFile } from "../file_kinds.ts";
import type { Repository } from "../git.ts";

/** Changed files that a commit will take. */
interface Selection {
  directory: string;
  /** With none, the whole work tree. */
  paths: string[];
  takes: "staged" | "tracked" | "all";
}

export interface Pending {
  commits: number;
  /** The last commit keeps the message of the one that it replaces. */
  keepsMessage: boolean;
  /** A branch that is created and checked out on the way. */
  branch?: string;
  selections: Selection[];
}

const VALUED = setOf(`-m -F -C -c -t --message --file --reuse-message --reedit-message --template
  --author --date --trailer --fixup --squash --cleanup`);
const UNFORESEEABLE = "-p --patch -i --interactive --include --pathspec-from-file -n --dry-run";
/** These leave the branch's own commits, the index and the work tree as they are. */
const HARMLESS = setOf("fetch pull push tag");
const SNIFFED_BYTES = 8000;

/** What the runs before a push add to it. Undefined if that cannot be told without running them. */
export function pendingOf(earlier: readonly Run[], directory: string): Pending | undefined {
  const root = checkoutOnDisk(directory)?.root;
  const pending: Pending = { commits: 0, keepsMessage: true, selections: [] };
  const added: Selection[] = [];
  let mayHaveEdited = false;
  for (const run of earlier) {
    if (onlyInspects(run.part) || programOf(run.part) === "export") continue;
    const call = gitCallOf(run);
    if (!call) mayHaveEdited = true;
    if (!call || HARMLESS.has(call.subcommand)) continue;
    if (call.directory === undefined) return undefined;
    if (checkoutOnDisk(call.directory)?.root !== root) continue;

    const created = createdBranch(call);
    if (created) {
      pending.branch = created;
      continue;
    }
    const given = readArguments(call.args, VALUED);
    // To `commit`, -n means "without hooks".
    if (call.subcommand === "commit") given.flags.delete("-n");
    const selection = selectionOf(call.subcommand, given, call.directory);
    // Any other program may have written the documentation.
    if (!selection || mayHaveEdited) return undefined;
    if (call.subcommand === "add") added.push(selection);
    else {
      pending.commits++;
      pending.keepsMessage &&= hasFlag(given, "--amend") && hasFlag(given, "--no-edit");
      pending.selections.push(selection);
      if (given.operands.length === 0) pending.selections.push(...added.splice(0));
      // A new file that is committed by name was added first, and is still untracked now.
      else if (added.length > 0) selection.takes = "all";
    }
  }
  return pending;
}

function createdBranch({ subcommand, args: [flag, name, ...start] }: GitCall): string | undefined {
  const creates = ["checkout -b", "switch -c"].includes(`${subcommand} ${flag}`);
  return creates && start.length === 0 && !/[$`]/.test(name ?? "") ? name : undefined;
}

function selectionOf(verb: string, given: Arguments, directory: string): Selection | undefined {
  const paths = given.operands;
  if (hasFlag(given, UNFORESEEABLE) || paths.some((path) => /^~|[$`{]/.test(path))) {
    return undefined;
  }
  if (verb === "commit") {
    const takes = paths.length > 0 || hasFlag(given, "-a --all") ? "tracked" : "staged";
    return { directory, paths, takes };
  }
  // A forced add takes ignored files, which git's status leaves out.
  if (verb !== "add" || hasFlag(given, "-f --force")) return undefined;
  return { directory, paths, takes: hasFlag(given, "-u --update") ? "tracked" : "all" };
}

/** The files that the pending commits will hold. Undefined if git cannot say. */
export async function pendingChanges(
  { git }: Repository,
  { selections }: Pending,
): Promise<ChangedFile[] | undefined> {
  const changes: ChangedFile[] = [];
  for (const { directory, paths, takes } of selections) {
    const options = "--porcelain -z --no-renames --ignore-submodules=dirty".split(" ");
    const untracked = takes === "all" ? "-uall" : "-uno";
    const status = await git(["-C", directory, "status", ...options, untracked, "--", ...paths]);
    if (status === undefined) return undefined;
    const root = checkoutOnDisk(directory)?.root;
    for (const entry of status.split("\0")) {
      if (entry === "" || takes === "staged" && entry.startsWith(" ")) continue;
      changes.push({ path: entry.slice(3), binary: isBinary(`${root}/${entry.slice(3)}`) });
    }
  }
  return changes;
}

/** By git's own test: a zero byte near the start. */
function isBinary(path: string): boolean {
  return unlessSystemError(() => {
    if (!Deno.lstatSync(path).isFile) return false;
    using file = Deno.openSync(path);
    const start = new Uint8Array(SNIFFED_BYTES);
    return start.subarray(0, file.readSync(start) ?? 0).includes(0);
  }) ?? false;
}
