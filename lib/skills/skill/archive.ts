/** Where skills and drafts go when they are out of use. Nothing there is ever deleted. */

import { cpSync } from "node:fs";
import { dirname, join } from "node:path";
import { temporaryPath } from "../../base/files/atomic_write.ts";
import { decodeText, undecodableLine } from "../../base/files/decode.ts";
import { entryAt, namesIn, unlessMissing } from "../../base/files/entries.ts";
import { withFileErrors } from "../../base/files/file_errors.ts";
import type { Home } from "../../base/home.ts";
import { dayOf } from "../../base/text.ts";

export const WHY_FILE = "WHY-ARCHIVED.md";

/** Not in `state/`: hooks may write there, and a skill's scripts are run once it is put back. */
export function archiveOf({ state }: Home): string {
  return join(dirname(state), "archive");
}

/** A new place in the archive for a skill that was installed. */
export function archivedSkill(home: Home, skill: string): string {
  const unique = crypto.randomUUID().slice(0, 8);
  return join(archiveOf(home), "skills", `${skill}-${dayOf(Date.now())}-${unique}`);
}

/** Whether the archive holds a skill of this name. */
export function isArchived(home: Home, skill: string): boolean {
  return namesIn(join(archiveOf(home), "skills"))
    .some((name) => name.replace(/-\d{4}-\d\d-\d\d-\w{8}$/, "") === skill);
}

/** Moves a folder, to another disk if need be. At any moment it is whole in one of the two places. */
export function moveFolder(from: string, to: string): void {
  withFileErrors(to, "write", () => Deno.mkdirSync(dirname(to), { recursive: true, mode: 0o700 }));
  withFileErrors(from, "write", () => {
    try {
      Deno.renameSync(from, to);
    } catch (error) {
      if (!(error instanceof Error && "code" in error && error.code === "EXDEV")) throw error;
      const copy = temporaryPath(dirname(to));
      cpSync(from, copy, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
      Deno.renameSync(copy, to);
      Deno.removeSync(from, { recursive: true });
    }
  });
}

/** Adds a section to the folder's `WHY-ARCHIVED.md`, once, after whatever others wrote there. */
export function writeWhy(folder: string, heading: string, at: number, why: string): void {
  const path = join(folder, WHY_FILE);
  const section = `## ${heading} (compound, ${dayOf(at)})\n\n${why}\n`;
  withFileErrors(path, "write", () => {
    const bytes = unlessMissing(() => Deno.readFileSync(path));
    const text = bytes ? decodeText(bytes) : "# Why this was archived";
    const before = bytes && undecodableLine(bytes) ? undefined : text;
    if (before?.includes(section)) return;
    // What is behind a link is not ours to change, and what is not text cannot be added to.
    if (before === undefined || entryAt(path)?.isSymlink) Deno.renameSync(path, `${path}.old`);
    Deno.writeTextFileSync(path, `${before?.trimEnd() ?? ""}\n\n${section}`.trimStart());
  });
}
