import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { entryAt, unlessMissing } from "./entries.ts";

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
