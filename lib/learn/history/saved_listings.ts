/**
 * Finding transcripts without listing the folders that have not changed, as listing one takes four
 * times as long as asking for its times. Every transcript is still asked for its own.
 *
 * Adding, removing or renaming an entry sets a folder's `ctime`, which no program can set back. So a
 * listing holds for as long as the `ctime` that was read just before it.
 */

import { unlessSystemError } from "../../base/files/unless.ts";
import { parentOf } from "../../base/paths.ts";
import { readForgotten } from "../../store/forgotten.ts";
import { networkTypeOf } from "../../store/network.ts";
import { findTranscripts, type Found, listFolder, type Listing } from "./find_transcripts.ts";

type Saved = [folder: string, changed: number, listing: Listing];

/** Deno gives `ctime` in whole seconds and some disks in twos, so a young one may hide a later change. */
export const SETTLED_MS = 3000;

/** Fewer folders than this are listed in less time than it takes to save the listings again. */
export const WORTH_SAVING = 200;

/** What `forget` leaves in place of a text, in any file of compound's. */
const OVERWRITTEN = "***";

export function listingsPath(state: string): string {
  return `${state}/listings.json`;
}

/** What `findTranscripts` gives for `path`, with the help of the listings that are saved in `state`. */
export function findWithSavedListings(path: string, state: string, now = Date.now()): Found {
  const known = loadListings(state);
  const current: Saved[] = [];
  let unsaved = 0;
  const found = findTranscripts([path], (folder) => {
    const changed = Deno.statSync(folder).ctime?.getTime() ?? 0;
    let saved = known.get(folder);
    if (saved?.[1] !== changed) {
      saved = [folder, changed, listFolder(folder)];
      if (changed === 0 || changed > now - SETTLED_MS) return saved[2];
      unsaved++;
    }
    current.push(saved);
    return saved[2];
  });
  if (unsaved >= WORTH_SAVING && keepsFolderTimes(current, found)) {
    // A network disk has a clock of its own, by which a folder may not have settled.
    unlessSystemError(() => networkTypeOf(path) ?? saveListings(state, current));
  }
  return found;
}

/** A disk that does not keep its folders' times has files that are younger than their folder's last change. */
export function keepsFolderTimes(listings: readonly Saved[], { files }: Found): boolean {
  const changes = new Map(listings.map(([folder, changed]) => [folder, changed]));
  return files.every(({ path, born }) =>
    born <= (changes.get(parentOf(path)) ?? Infinity) + SETTLED_MS
  );
}

function loadListings(state: string): Map<string, Saved> {
  try {
    const text = Deno.readTextFileSync(listingsPath(state));
    const listings: Saved[] = text.includes(OVERWRITTEN) ? [] : JSON.parse(text);
    return new Map(listings.map((saved) => [saved[0], saved]));
  } catch {
    // The file is missing or damaged, and every folder is listed.
    return new Map();
  }
}

function saveListings(state: string, listings: readonly Saved[]): void {
  const text = JSON.stringify(listings);
  const scrub = readForgotten(state);
  if (scrub && scrub(text) !== text) return;
  const draft = `${listingsPath(state)}.${Deno.pid}`;
  try {
    Deno.writeTextFileSync(draft, text, { mode: 0o600 });
    Deno.renameSync(draft, listingsPath(state));
  } finally {
    unlessSystemError(() => Deno.removeSync(draft));
  }
}
