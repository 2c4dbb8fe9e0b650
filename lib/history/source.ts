/** Which transcripts a command reads, and where their index is kept. */

import { resolve } from "node:path";
import { UserError } from "../errors.ts";
import { transcriptsFolder } from "../host/folders.ts";
import { slashed } from "../paths.ts";
import { realPath } from "../project/checkout.ts";
import { allCheckouts } from "../project/records.ts";
import { shortId } from "../short_id.ts";
import { type OpenOptions, openStore } from "../store/open.ts";
import type { Store } from "../store/store.ts";

/** The transcripts that a person means by `path`. A host directory also holds other JSON Lines. */
export function transcriptsAt(path: string): string {
  const real = realPath(slashed(resolve(path)));
  if (real === undefined) {
    throw new UserError(
      `Nothing is at "${path}"`,
      "Give --transcripts a Claude Code directory, a folder of transcripts or one .jsonl file",
    );
  }
  return realPath(transcriptsFolder(real)) ?? real;
}

function sourcesFolder(state: string): string {
  return `${state}/sources`;
}

/** The index of transcripts that are not the person's own: a store apart, so the two never mix. */
export function openSourceIndex(
  own: Store,
  state: string,
  transcripts: string,
  options?: OpenOptions,
): Store {
  const index = openStore(`${sourcesFolder(state)}/${shortId(transcripts)}`, options);
  const known = allCheckouts(own);
  index.transaction(() => {
    for (const { root, project, git } of known) {
      index.run("INSERT OR IGNORE INTO checkouts VALUES (?, ?, ?)", root, project, Number(git));
    }
  });
  return index;
}

/** The directories of all the indexes that `openSourceIndex` has made. */
export function sourceIndexes(state: string): string[] {
  const folder = sourcesFolder(state);
  if (realPath(slashed(folder)) === undefined) return [];
  return [...Deno.readDirSync(folder)].filter((entry) => entry.isDirectory)
    .map((entry) => `${folder}/${entry.name}`);
}
