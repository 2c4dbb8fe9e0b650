/**
 * The files by which a shell script tells that Deno need not start. All follow from the store. A
 * word list or an idle note that is missing, or older than the store's file, means "start Deno".
 */

import type { Origin } from "../base/event.ts";
import { unlessMissing, unlessSystemError } from "../base/files/unless.ts";
import { parentOf } from "../base/paths.ts";
import type { Store } from "./store.ts";

/** The folders, inside the state directory. */
export const PRECHECK = {
  /** A word list for each moment at which a hook may have nothing to say. */
  words: "precheck/words",
  /** An empty file for each agent whose next results all have to be seen. */
  watched: "precheck/watched",
  /** A note for each session whose status line has nothing of ours to show. */
  idle: "precheck/idle",
} as const;

type Folder = keyof typeof PRECHECK;

/** The moments that have a word list. A "tool" here is a skill or an MCP tool. */
export const MOMENTS = [
  "before-turn",
  "before-edit",
  "before-shell",
  "before-tool",
  "after-shell",
  "after-tool",
] as const;
export type Moment = typeof MOMENTS[number];

/** The path of a file in one of the folders, or of the folder itself. */
export function precheckPath({ path }: Pick<Store, "path">, folder: Folder, name = ""): string {
  return `${parentOf(path)}/${PRECHECK[folder]}/${name}`;
}

/** Whether an id from a payload can be a file's name. The scripts start Deno for any other. */
export function isPlainId(id: string): boolean {
  return /^[\w-]{0,100}$/.test(id);
}

/** Whether the pre-check takes the word lists for current. */
export function hasWordLists(store: Pick<Store, "path">): boolean {
  const changed = (path: string): number | undefined =>
    unlessMissing(() => Deno.statSync(path).mtime?.getTime());
  // They are dropped together, and this one is written last.
  const last = precheckPath(store, "words", MOMENTS.at(-1));
  return (changed(last) ?? -1) >= (changed(store.path) ?? 0);
}

/** Lets `merge` change the store's file without putting the word lists out of date. */
export function keepingWordLists(store: Pick<Store, "path">, merge: () => void): void {
  const wereCurrent = hasWordLists(store);
  merge();
  if (!wereCurrent) return;
  // A list that has been dropped meanwhile stays missing. Deno cuts a time to the millisecond.
  const after = new Date(Deno.statSync(store.path).mtime!.getTime() + 1);
  for (const moment of MOMENTS) {
    unlessMissing(() => Deno.utimeSync(precheckPath(store, "words", moment), after, after));
  }
}

/** Call this in the transaction that adds or removes a trigger. The next hook makes the lists again. */
export function dropWordLists(store: Pick<Store, "path">): void {
  clearFolder(store, "words");
}

/** Call this when there is something new to show: in its transaction, or after it. */
export function wakeStatusLine(store: Pick<Store, "path">): void {
  clearFolder(store, "idle");
}

export function flagWatched(
  store: Store,
  { session, agent }: Pick<Origin, "session" | "agent">,
  watched: boolean,
): void {
  if (!isOnDisk(store) || !isPlainId(session) || !isPlainId(agent)) return;
  const name = `${session}.${agent}`;
  unlessSystemError(() =>
    watched
      ? writePrecheckFile(store, "watched", name, "")
      : Deno.removeSync(precheckPath(store, "watched", name))
  );
}

/** Writes a file. A reader that finds it without its last line takes it for missing. */
export function writePrecheckFile(store: Store, folder: Folder, name: string, text: string): void {
  const write = (): true => {
    Deno.writeTextFileSync(precheckPath(store, folder, name), text, { mode: 0o600 });
    return true;
  };
  if (unlessMissing(write)) return;
  Deno.mkdirSync(precheckPath(store, folder), { recursive: true, mode: 0o700 });
  write();
}

export function clearFolder(store: Pick<Store, "path">, folder: Folder): void {
  if (!isOnDisk(store)) return;
  unlessMissing(() => Deno.removeSync(precheckPath(store, folder), { recursive: true }));
}

function isOnDisk({ path }: Pick<Store, "path">): boolean {
  return path !== ":memory:";
}
