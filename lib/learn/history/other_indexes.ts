/** Which transcripts a command reads, and where their index is kept. */

import { resolve } from "node:path";
import { UserError } from "../../base/errors.ts";
import { ancestors, toForwardSlashes } from "../../base/paths.ts";
import { shortId } from "../../base/short_id.ts";
import { transcriptsFolder } from "../../host/folders.ts";
import { type OpenOptions, openStore } from "../../store/open.ts";
import { realPath } from "../../store/project/checkout.ts";
import { allCheckouts } from "../../store/project/records.ts";
import type { Workspace } from "../../store/project/workspace.ts";
import type { Store } from "../../store/store.ts";

/**
 * The transcripts that a person means by `path`. A host directory also holds other JSON Lines. With
 * `state`, transcripts that are gone still count if they have an index there.
 */
export function transcriptsAt(path: string, state?: string): string {
  const given = toForwardSlashes(resolve(path));
  const existing = ancestors(given).find(realPath) ?? "";
  const real = (realPath(existing) ?? "") + given.slice(existing.length);
  for (const folder of [transcriptsFolder(real), real]) {
    const found = realPath(folder) ?? (state && realPath(indexFolder(state, folder)) && folder);
    if (found) return found;
  }
  throw new UserError(
    `Nothing is at "${path}"`,
    "Give --transcripts a Claude Code directory, a folder of transcripts or one .jsonl file",
  );
}

function indexFolder(state: string, transcripts: string): string {
  return `${toForwardSlashes(state)}/sources/${shortId(transcripts)}`;
}

/** The index of transcripts that are not the person's own: a store apart, so the two never mix. */
export function openOtherIndex(
  own: Store,
  state: string,
  transcripts: string,
  options?: OpenOptions,
): Store {
  const index = openStore(indexFolder(state, transcripts), options);
  const known = allCheckouts(own);
  index.transaction(() => {
    for (const { root, project, git } of known) {
      index.run("INSERT OR IGNORE INTO checkouts VALUES (?, ?, ?)", root, project, Number(git));
    }
  });
  return index;
}

/** The directories of all the indexes that `openOtherIndex` has made. */
export function otherIndexes(state: string): string[] {
  const folder = `${state}/sources`;
  if (realPath(toForwardSlashes(folder)) === undefined) return [];
  return [...Deno.readDirSync(folder)].filter((entry) => entry.isDirectory)
    .map((entry) => `${folder}/${entry.name}`);
}

/** What `find` gives in the person's own index, or else in the first other one where it gives any. */
export function findInIndexes<Found>(
  { store, home }: Workspace,
  find: (index: Store) => Found[],
): Found[] {
  let found = find(store);
  for (const directory of otherIndexes(home.state)) {
    if (found.length > 0) break;
    using index = openStore(directory);
    found = find(index);
  }
  return found;
}
