/** Asking what is at a path, when "nothing" is an ordinary answer. */

import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";

/** The result of `read`, or undefined if what it wanted does not exist. */
export function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    const { NotFound, NotADirectory } = Deno.errors;
    if (error instanceof NotFound || error instanceof NotADirectory) return undefined;
    throw error;
  }
}

/** The result of `read`, or undefined if the system refuses it for any reason. */
export function unlessRefused<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (isRefusal(error)) return undefined;
    throw error;
  }
}

/** Deno gives a code only to the common ones. The others say what they are in their message. */
function isRefusal(error: unknown): boolean {
  return error instanceof Error &&
    ("code" in error || /\(os error \d+\)|^E[A-Z]+: /.test(error.message));
}

/** What is at `path` itself: a link is not followed. */
export function entryAt(path: string): Deno.FileInfo | undefined {
  return unlessMissing(() => Deno.lstatSync(path));
}

/** The names in a folder, sorted. A missing folder has none. */
export function namesIn(folder: string): string[] {
  return unlessMissing(() => Array.from(Deno.readDirSync(folder), ({ name }) => name).sort()) ?? [];
}

/** Where a write to `path` would land, even if that is behind a link to nothing. */
export function followLinks(path: string): string {
  const real = unlessMissing(() => Deno.realPathSync(path));
  if (real !== undefined) return real;
  if (dirname(path) === path) return resolve(path);
  const folder = followLinks(dirname(path));
  const entry = join(folder, basename(path));
  if (!entryAt(entry)?.isSymlink) return entry;
  // Not `join`, which would cancel a `..` against a folder that is itself a link.
  const target = Deno.readLinkSync(entry);
  return followLinks(isAbsolute(target) ? target : folder + sep + target);
}
