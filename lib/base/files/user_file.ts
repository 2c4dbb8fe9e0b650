/** Reading and changing a file that belongs to the person, such as settings or CLAUDE.md. */

import { dirname, join } from "node:path";
import { UserError } from "../errors.ts";
import { MAX_USER_FILE_BYTES } from "../limits.ts";
import { writeAtomically } from "./atomic_write.ts";
import { backUp, backupFolder } from "./backups.ts";
import { entryAt, followLinks, unlessMissing } from "./entries.ts";
import { withFileErrors } from "./file_errors.ts";
import { lock } from "./lock.ts";

/** How often to start again when another program changes the file under us. */
const ATTEMPTS = 20;

/** The exact text of a file, with its BOM and line endings. Undefined if it is missing. */
export function readUserFile(path: string): string | undefined {
  const bytes = withFileErrors(path, "read", () => {
    const info = unlessMissing(() => Deno.statSync(path));
    if (info && info.size > MAX_USER_FILE_BYTES) {
      const cause = `${path} is larger than ${MAX_USER_FILE_BYTES / 1e6} MB`;
      throw new UserError(cause, "Move it away, and try again");
    }
    if (!info || info.isFile) return unlessMissing(() => Deno.readFileSync(path));
    throw new UserError(`${path} is not a regular file`, "Move it away, and try again");
  });
  try {
    return bytes && new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new UserError(`${path} is not valid UTF-8`, "Save it as UTF-8, and try again");
  }
}

/** Refuses a file that is read-only. A rename could replace it, but someone meant it to stay. */
export function requireWritable(path: string): void {
  withFileErrors(path, "write", () => {
    const info = unlessMissing(() => Deno.statSync(path));
    if (info?.mode && (info.mode & 0o222) === 0) {
      throw new UserError(`${path} is read-only`, "Make it writable, and try again");
    }
    unlessMissing(() => Deno.openSync(path, { write: true }).close());
  });
}

/**
 * Replaces the text of a file by what `change` makes of it, and says whether that differed.
 *
 * Undefined stands for a missing file, in both directions. The replacement is atomic, goes through
 * links, keeps the file's mode and follows a backup. `change` is called again whenever another
 * writer got in first, so it must be safe to repeat.
 */
export function updateUserFile(
  path: string,
  change: (text: string | undefined) => string | undefined,
  options: { backups: string },
): boolean {
  let before = readUserFile(path);
  let after = change(before);
  if (after === before) return false;

  const target = followLinks(path);
  const folder = backupFolder(options.backups, target);
  using _lock = withFileErrors(folder, "write", () => {
    Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
    return lock(join(folder, "lock"));
  });
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    requireWritable(path);
    if (withFileErrors(path, "write", () => swap(target, before, after, folder))) return true;
    before = readUserFile(path);
    after = change(before);
    if (after === before) return false;
  }
  throw new UserError(`${path} keeps changing`, "Close the program that writes it, and try again");
}

/** Puts `after` in the place of `before`, unless the file holds something else by now. */
function swap(
  path: string,
  before: string | undefined,
  after: string | undefined,
  backups: string,
): boolean {
  const unchanged = (): boolean => readUserFile(path) === before;
  if (!unchanged()) return false;
  if (before !== undefined) backUp(backups, before);
  if (after === undefined) {
    if (!unchanged()) return false;
    Deno.removeSync(path);
    return true;
  }
  const owner = entryAt(path);
  const mode = owner?.mode ? owner.mode & 0o7777 : undefined;
  Deno.mkdirSync(dirname(path), { recursive: true });
  return writeAtomically(path, after, { mode, owner, onlyIf: unchanged });
}
