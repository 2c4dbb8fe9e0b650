/**
 * A project's worktrees and the branch of each. A call hook cannot read `.git`, so the session hook
 * records them, and the call hook follows the commands that change them.
 */

import type { CallEvent, ResultEvent } from "../../base/event.ts";
import { lastSegment, normalizePath } from "../../base/paths.ts";
import {
  checkoutOnDisk,
  type Head,
  headOnDisk,
  worktreesOnDisk,
} from "../../store/project/checkout.ts";
import { type GitCall, gitCallOf } from "../../store/project/git_call.ts";
import { placeOfPath, recordCheckout } from "../../store/project/records.ts";
import { pathAt, type Run, runsOf } from "../../store/project/runs.ts";
import type { Store } from "../../store/store.ts";

export function recordedHead(store: Store, root: string): Head {
  const row = store.get<{ value: string }>("SELECT value FROM meta WHERE key = ?", `head:${root}`);
  return row ? JSON.parse(row.value) : {};
}

/** Records a checkout's head, and says whether that was news. */
export function recordHead(store: Store, root: string, head: Head): boolean {
  const { branch, merging = false } = head;
  const known = recordedHead(store, root);
  if (known.branch === branch && (known.merging ?? false) === merging) return false;
  const previous = known.branch === branch ? known.previous : known.branch;
  const value = JSON.stringify({ branch, previous, merging });
  store.run("REPLACE INTO meta VALUES (?, ?)", `head:${root}`, value);
  return true;
}

/** Reads the head of the checkout around `directory` from the disk, and says whether it had changed. */
export function refreshHead(store: Store, directory: string): boolean {
  const root = checkoutOnDisk(directory)?.root;
  return root !== undefined && recordHead(store, root, headOnDisk(root));
}

/** Records the other worktrees of the project around `directory`, which rules hold in too. */
export function refreshWorktrees(store: Store, directory: string): void {
  const project = checkoutOnDisk(directory)?.project;
  for (const root of project ? worktreesOnDisk(project) : []) {
    recordCheckout(store, { root, project: project!, git: true }, root);
    recordHead(store, root, headOnDisk(root));
  }
}

/**
 * In a transcript, the branch that came with a call stands in for the disk. In a worktree some hosts
 * still give the main checkout's, which git lets no other have.
 */
export function noteBranch(store: Store, { cwd, branch }: CallEvent): void {
  const place = branch && placeOfPath(store, cwd);
  if (!place) return;
  const { root, project } = place;
  if (root !== project && recordedHead(store, project).branch === branch) return;
  recordHead(store, root, { ...recordedHead(store, root), branch });
}

/** The head after a use of git that passes, from its words alone. */
export function headAfter(head: Head, { subcommand, args }: GitCall): Head {
  if (subcommand === "commit" || args.includes("--abort")) return { ...head, merging: false };
  if (subcommand === "merge") return { ...head, merging: args.includes("--no-commit") };
  if (subcommand !== "checkout" && subcommand !== "switch") return head;
  const creates = args.findIndex((word) => /^-[qf]*[bBcC]$|^--(?:create|orphan)$/.test(word));
  if (creates >= 0) return { branch: args[creates + 1], previous: head.branch };
  const [name, ...paths] = args.filter((word) => word === "-" || !word.startsWith("-"));
  const restoresFiles = subcommand === "checkout" &&
    (paths.length > 0 || /^\.|\.[a-z]{1,5}$|\/$/.test(name ?? ".") ||
      args.some((word) => /^--(?:ours|theirs)?$/.test(word)));
  if (restoresFiles) return head;
  const branch = name === "-" ? head.previous : name;
  return { branch: args.includes("--detach") ? undefined : branch, previous: head.branch };
}

/** The worktree that a use of git adds, if it does. */
function addedWorktree(
  { part }: Run,
  { subcommand, args, directory }: GitCall,
): { root: string; branch: string | undefined } | undefined {
  if (subcommand !== "worktree" || args[0] !== "add") return undefined;
  const [at, start] = [...args.keys()].filter((index) =>
    index > 0 && !args[index]!.startsWith("-") && !/^(?:-[bB]|--reason)$/.test(args[index - 1]!)
  );
  const path = at && pathAt(part, part.words.length - args.length + at, directory);
  if (!path) return undefined;
  const root = normalizePath(path);
  const named = args.find((_, index) => /^-[bB]$/.test(args[index - 1] ?? ""));
  const branch = named ?? (start ? args[start] : lastSegment(root));
  return { root, branch: args.some((word) => /^(?:-d|--detach)$/.test(word)) ? undefined : branch };
}

const SWITCHED = /^(?:Switched to (?:and reset |a new )?branch|Already on|Reset branch) '(.+)'/gm;

/** Follows what a finished command did to its checkouts. What git printed outranks the words. */
export function followHead(store: Store, { input, cwd, ending, output }: ResultEvent): void {
  const heads = new Map<string, Head>();
  for (const run of runsOf(input, cwd)) {
    const git = gitCallOf(run);
    const directory = git ? git.directory : run.part.words[0] === "gh" && run.directory;
    const place = directory && placeOfPath(store, normalizePath(directory));
    if (!place) continue;
    const { root, project } = place;
    const added = git && (ending === "ok" || /^HEAD is now at/m.test(output)) &&
      addedWorktree(run, git);
    if (added) {
      recordCheckout(store, { root: added.root, project, git: true }, added.root);
      recordHead(store, added.root, { branch: added.branch });
    }
    const head = heads.get(root) ?? recordedHead(store, root);
    const changesNothing = ending !== "ok" ||
      git?.subcommand === "checkout" && /^(?:Updated \d+ paths?|error: )/m.test(output);
    heads.set(root, git && !changesNothing ? headAfter(head, git) : head);
  }
  const printed = heads.size === 1 ? [...output.matchAll(SWITCHED)].at(-1)?.[1] : undefined;
  const conflicts = /^Automatic merge failed/m.test(output);
  for (const [root, { branch, merging }] of heads) {
    recordHead(store, root, { branch: printed ?? branch, merging: conflicts || merging });
  }
}
