/**
 * The folder in which agents write a forge's brief, rounds and draft. It lies in the working
 * directory, the only place where the host lets them write unasked. Git ignores it, and it leaves
 * for the archive when the forge closes.
 */

import { dirname, join } from "node:path";
import { entryAt, followLinks, namesIn, removeIfThere } from "../../base/files/entries.ts";
import { withFileErrors } from "../../base/files/file_errors.ts";
import { removeIfEmpty } from "../../base/files/folders.ts";
import { lock } from "../../base/files/lock.ts";
import type { Home } from "../../base/home.ts";
import { parentOf, relativeTo, toForwardSlashes } from "../../base/paths.ts";
import type { Workspace } from "../../store/project/workspace.ts";
import { archiveOf, moveFolder, writeWhy } from "../skill/archive.ts";
import { EVALS_FOLDER, SKILL_FILE } from "../skill/tree.ts";
import type { Forge } from "./forge.ts";

const IGNORE_FILE = ".gitignore";

type Named = Pick<Forge, "id" | "name">;

/** A forge's name as the name of a skill's folder. */
export function slugOf(name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["skill"];
  return words.join("-");
}

/** Where the folder of a forge goes that is started in `cwd`. */
export function scratchFor({ home, here }: Workspace, cwd: string, forge: Named): string {
  const root = toForwardSlashes(followLinks(here.root));
  const inside = relativeTo(root, toForwardSlashes(followLinks(cwd))) ?? "";
  const folder = toForwardSlashes(
    join(root, inside.replace(/(?:^|\/)\.(?:claude|git)(?:\/.*)?$/, "")),
  );
  const host = toForwardSlashes(followLinks(home.host));
  const outside = relativeTo(host, folder) === undefined ? folder : parentOf(host);
  return join(outside, ".compound", folderName(forge));
}

export function makeScratch(home: Home, { directory }: Forge): void {
  using _lock = lockFolders(home);
  withFileErrors(directory, "write", () => {
    Deno.mkdirSync(dirname(directory), { recursive: true });
    Deno.mkdirSync(directory, { mode: 0o700 });
    Deno.writeTextFileSync(join(directory, IGNORE_FILE), "*\n");
  });
}

/** Where the draft is expected. */
export function draftOf({ directory, name }: Forge): string {
  return join(directory, slugOf(name));
}

/** The draft: in its expected place, or else the only skill in the forge's folder. */
export function findDraft(forge: Forge): string | undefined {
  if (namesIn(draftOf(forge)).some((name) => name !== EVALS_FOLDER)) return draftOf(forge);
  const skills = namesIn(forge.directory).map((name) => join(forge.directory, name))
    .filter((folder) => entryAt(join(folder, SKILL_FILE)));
  return skills.length === 1 ? skills[0] : undefined;
}

/** Where a forge's folder is once it has closed. */
export function archivedScratch(home: Home, forge: Named): string {
  return join(archiveOf(home), "forges", folderName(forge));
}

/**
 * Moves a closed forge's folder to the archive, and returns its place there if it held anything.
 * It can be called again, to finish a move that was interrupted.
 */
export function archiveScratch(home: Home, forge: Forge): string | undefined {
  const { directory, status, message } = forge;
  const archived = archivedScratch(home, forge);
  using _lock = lockFolders(home);
  if (!entryAt(archived) && namesIn(directory).some((name) => name !== IGNORE_FILE)) {
    moveFolder(directory, archived);
  }
  if (entryAt(archived)) {
    removeIfThere(join(archived, IGNORE_FILE));
    if (status === "failed") writeWhy(archived, "The forge failed", forge.closed!, message ?? "");
  }
  if (namesIn(directory).join() === IGNORE_FILE) Deno.removeSync(join(directory, IGNORE_FILE));
  removeIfEmpty(directory);
  removeIfEmpty(dirname(directory));
  return entryAt(archived) && archived;
}

function folderName({ id, name }: Named): string {
  return `${[...slugOf(name)].slice(0, 40).join("")}-${id}`;
}

function lockFolders({ state }: Home): Disposable {
  return lock(join(state, "forges.lock"));
}
