/**
 * Each checkout's branch. A call hook cannot read `.git`, so the session hook records it, and the
 * call hook follows the commands that change it.
 */

import type { CallEvent, ResultEvent } from "../../base/event.ts";
import { normalizePath } from "../../base/paths.ts";
import { checkoutOnDisk, type Head, headOnDisk } from "../../store/project/checkout.ts";
import { type GitCall, gitCallOf } from "../../store/project/git_call.ts";
import { placeOfPath } from "../../store/project/records.ts";
import { runsOf } from "../../store/project/runs.ts";
import type { Store } from "../../store/store.ts";

export function recordedHead(store: Store, root: string): Head {
  const row = store.get<{ value: string }>("SELECT value FROM meta WHERE key = ?", `head:${root}`);
  return row ? JSON.parse(row.value) : {};
}

/** Records a checkout's head, and says whether that was news. */
export function recordHead(store: Store, root: string, { branch, merging = false }: Head): boolean {
  const known = recordedHead(store, root);
  if (known.branch === branch && (known.merging ?? false) === merging) return false;
  store.run("REPLACE INTO meta VALUES (?, ?)", `head:${root}`, JSON.stringify({ branch, merging }));
  return true;
}

/** Reads the head of the checkout around `directory` from the disk, and says whether it had changed. */
export function refreshHead(store: Store, directory: string): boolean {
  const root = checkoutOnDisk(directory)?.root;
  return root !== undefined && recordHead(store, root, headOnDisk(root));
}

/** In a transcript, the branch that came with a call stands in for the disk. */
export function noteBranch(store: Store, { cwd, branch }: CallEvent): void {
  const root = branch && placeOfPath(store, cwd)?.root;
  if (root) recordHead(store, root, { ...recordedHead(store, root), branch });
}

/** The head after a use of git that passes, from its words alone. */
export function headAfter(head: Head, { subcommand, args }: GitCall): Head {
  if (subcommand === "commit" || args.includes("--abort")) return { ...head, merging: false };
  if (subcommand === "merge") return { ...head, merging: args.includes("--no-commit") };
  if (subcommand !== "checkout" && subcommand !== "switch") return head;
  const creates = args.findIndex((word) => /^-[qf]*[bBcC]$|^--(?:create|orphan)$/.test(word));
  if (creates >= 0) return { branch: args[creates + 1] };
  const [name, ...paths] = args.filter((word) => word === "-" || !word.startsWith("-"));
  const restoresFiles = subcommand === "checkout" &&
    (paths.length > 0 || /^\.|\.[a-z]{1,5}$|\/$/.test(name ?? ".") ||
      args.some((word) => /^--(?:ours|theirs)?$/.test(word)));
  if (restoresFiles) return head;
  return { branch: name === "-" || args.includes("--detach") ? undefined : name };
}

const SWITCHED = /^(?:Switched to (?:and reset |a new )?branch|Already on|Reset branch) '(.+)'/gm;

/** Follows what a finished command did to its checkouts. What git printed outranks the words. */
export function followHead(store: Store, { input, cwd, ending, output }: ResultEvent): void {
  const heads = new Map<string, Head>();
  for (const run of runsOf(input, cwd)) {
    const git = gitCallOf(run);
    const directory = git ? git.directory : run.part.words[0] === "gh" && run.directory;
    const root = directory && placeOfPath(store, normalizePath(directory))?.root;
    if (!root) continue;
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
