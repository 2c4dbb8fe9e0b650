/** Making and removing folders without touching one that is someone else's. */

import { accessSync, constants } from "node:fs";
import { dirname } from "node:path";
import { UserError } from "../errors.ts";
import { temporaryPath, writeAtomically } from "./atomic_write.ts";
import { entryAt, followLinks, namesIn } from "./entries.ts";
import { withFileErrors } from "./file_errors.ts";

/** The folders that would have to be made for `folder` to exist, outermost first. */
export function missingFolders(folder: string): string[] {
  const missing: string[] = [];
  for (let path = followLinks(folder); !entryAt(path); path = dirname(path)) {
    if (missing[0] === path) break;
    missing.unshift(path);
  }
  return missing;
}

/** Removes `folder` if it is a real folder with nothing in it. */
export function removeIfEmpty(folder: string): void {
  if (entryAt(folder)?.isDirectory && namesIn(folder).length === 0) Deno.removeSync(folder);
}

/**
 * Refuses a folder in which no file could be made. Permissions do not tell of a full disk, so
 * unless `dryRun` is set, a file is really written and removed again.
 */
export function requireWritableFolder(folder: string, { dryRun = false } = {}): void {
  const [outermost] = withFileErrors(folder, "write", () => missingFolders(folder));
  // The message names this one, since it is the one whose permissions count.
  const nearest = outermost ? dirname(outermost) : folder;
  withFileErrors(nearest, "write", () => {
    if (!Deno.statSync(nearest).isDirectory) {
      throw new UserError(`${nearest} is not a folder`, "Move it away, and try again");
    }
    if (dryRun) accessSync(nearest, constants.W_OK | constants.X_OK);
    else writeAtomically(temporaryPath(nearest), "compound", { onlyIf: () => false });
  });
}

/** Refuses a path at which there is anything already. */
export function requireNewPath(path: string): void {
  if (!withFileErrors(path, "read", () => entryAt(path))) return;
  throw new UserError(`${path} already exists`, "Give a new path: nothing is overwritten");
}
