/** Earlier versions of a person's files: one folder for each file, one numbered copy a version. */

import { basename, join } from "node:path";
import { BACKUPS_KEPT } from "../limits.ts";
import { writeAtomically } from "./atomic_write.ts";
import { digest } from "./digest.ts";
import { namesIn } from "./entries.ts";

const BACKUP_NAME = /^\d+-.*\.bak$/;

/** The folder inside `backups` for the file whose real path is `path`. */
export function backupFolder(backups: string, path: string): string {
  return join(backups, `${basename(path).slice(0, 60)}-${digest(path).slice(0, 12)}`);
}

/** The backups in one file's folder, oldest first. */
export function backupsIn(folder: string): string[] {
  return namesIn(folder)
    .filter((name) => BACKUP_NAME.test(name))
    .sort((a, b) => parseInt(a) - parseInt(b))
    .map((name) => join(folder, name));
}

/** Adds `text` to a file's backups, unless it is the newest already. The caller holds the lock. */
export function backUp(folder: string, text: string): void {
  const earlier = backupsIn(folder);
  const newest = earlier.at(-1);
  if (newest && digest(Deno.readFileSync(newest)) === digest(text)) return;
  // The number gives the order, because a clock can stand still or go back.
  const number = String(newest ? parseInt(basename(newest)) + 1 : 1).padStart(4, "0");
  const time = new Date().toISOString().replace(/[-:]|\.\d+/g, "");
  writeAtomically(join(folder, `${number}-${time}.bak`), text, { mode: 0o600 });
  for (const old of earlier.reverse().slice(BACKUPS_KEPT - 1)) Deno.removeSync(old);
}
