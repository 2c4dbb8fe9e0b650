/** Asking what is at a path, when "nothing" is an ordinary answer. */

import { joinPath } from "../native_paths.ts";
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

/** The path of each plain file at or under `path`. Links, and what cannot be read, are passed over. */
export function filesUnder(path: string, skips?: (path: string) => boolean): string[] {
  const info = skips?.(path) ? undefined : unlessSystemError(() => entryAt(path));
  if (!info?.isDirectory) return info?.isFile ? [path] : [];
  const names = unlessSystemError(() => namesIn(path)) ?? [];
  return names.flatMap((name) => filesUnder(joinPath(path, name), skips));
}
