/** The files in which a paint leaves things for the next. Any may be missing, or go at any moment. */

import { type JsonObject, parseObject } from "../../base/json.ts";
import { DAY_MS, SESSION_DATA_DAYS } from "../../base/limits.ts";
import { shortId } from "../../base/short_id.ts";

/** The path, without an extension, of the files for `key`. */
export function cachePath(state: string, ...key: string[]): string {
  return `${folderIn(state)}/${shortId(...key)}`;
}

export function readCached(path: string): JsonObject | undefined {
  return attempt(() => parseObject(Deno.readTextFileSync(path)));
}

/** Makes the folder, and sweeps it. Whoever adds a key does this first, so it cannot grow unswept. */
export function prepareCache(state: string): void {
  const folder = folderIn(state);
  attempt(() => Deno.mkdirSync(folder, { mode: 0o700 }));
  for (const { name } of attempt(() => [...Deno.readDirSync(folder)]) ?? []) {
    const path = `${folder}/${name}`;
    if ((ageOf(path) ?? 0) > SESSION_DATA_DAYS * DAY_MS) attempt(() => Deno.removeSync(path));
  }
}

/** How far from now a file was last written, even if the clock has been set back since. */
export function ageOf(path: string): number | undefined {
  return attempt(() => Math.abs(Date.now() - Deno.statSync(path).mtime!.getTime()));
}

/** The result of some work on the cache, or undefined if it fails. */
export function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function folderIn(state: string): string {
  return `${state}/statusline`;
}
