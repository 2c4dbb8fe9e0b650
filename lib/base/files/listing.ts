/** What is in a folder of any size and make, as names and digests. */

import { createHash } from "node:crypto";
import { join } from "node:path";
import { digestOfJson } from "./digest.ts";
import { entryAt, namesIn } from "./entries.ts";

/** One thing in a folder. Only a file has a digest. */
export interface Entry {
  path: string;
  kind: "file" | "directory" | "symlink" | "special";
  sha256?: string;
}

const CHUNK_BYTES = 65_536;

export function digestOfFolders(root: string, names: readonly string[]): string {
  return digestOfJson(names.flatMap((name) => entriesAt(root, name)));
}

/** Everything inside `root`, in a fixed order. A link is listed and never followed. */
export function entriesIn(root: string): Entry[] {
  return namesIn(root).flatMap((name) => entriesAt(root, name));
}

function entriesAt(root: string, path: string): Entry[] {
  const full = join(root, path);
  const info = entryAt(full);
  if (!info) return [];
  if (info.isFile) return [{ path, kind: "file", sha256: digestOfFile(full) }];
  if (!info.isDirectory) return [{ path, kind: info.isSymlink ? "symlink" : "special" }];
  const inside = namesIn(full).flatMap((name) => entriesAt(root, `${path}/${name}`));
  return [{ path, kind: "directory" }, ...inside];
}

/** In pieces, since a model may leave a file of any size. */
function digestOfFile(path: string): string {
  using file = Deno.openSync(path);
  const hash = createHash("sha256");
  const chunk = new Uint8Array(CHUNK_BYTES);
  for (let size; (size = file.readSync(chunk)) !== null;) hash.update(chunk.subarray(0, size));
  return `sha256:${hash.digest("hex")}`;
}
