/** Asking what is at a path, when "nothing" is an ordinary answer. */

import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { unlessMissing, unlessSystemError } from "./unless.ts";

export { unlessMissing, unlessSystemError } from "./unless.ts";

/** What is at `path` itself: a link is not followed. */
export function entryAt(path: string): Deno.FileInfo | undefined {
  return unlessMissing(() => Deno.lstatSync(path));
}

/** The names in a folder, sorted. A missing folder has none. */
export function namesIn(folder: string): string[] {
  return unlessMissing(() => Array.from(Deno.readDirSync(folder), ({ name }) => name).sort()) ?? [];
}

/** Removes a file or a link, or with `recursive` a whole folder. One that is gone already is fine. */
export function removeIfThere(path: string, options?: Deno.RemoveOptions): void {
  unlessMissing(() => Deno.removeSync(path, options));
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

/** The path of each plain file at or under `path`. Links, and what cannot be read, are passed over. */
export function filesUnder(path: string, skips?: (path: string) => boolean): string[] {
  const info = skips?.(path) ? undefined : unlessSystemError(() => entryAt(path));
  if (!info?.isDirectory) return info?.isFile ? [path] : [];
  const names = unlessSystemError(() => namesIn(path)) ?? [];
  return names.flatMap((name) => filesUnder(join(path, name), skips));
}
