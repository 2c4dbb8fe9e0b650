/** A small folder, read once, so that what is checked, hashed and copied is the same thing. */

import { basename, dirname, join, posix, resolve } from "node:path";
import { UserError } from "../errors.ts";
import { namesIn } from "./entries.ts";
import { withFileErrors } from "./file_errors.ts";
import { requireNewPath } from "./folders.ts";

const MEGABYTE = 1_000_000;
const FILE_BYTES = 5 * MEGABYTE;
export const TREE_BYTES = 25 * MEGABYTE;

/** What tools leave in a folder unasked. It would change the digest. */
const LITTER = new Set([".DS_Store", "Thumbs.db", "__pycache__"]);

/** A file, or without `bytes` a folder. */
export interface Item {
  /** From the root, with forward slashes. */
  path: string;
  bytes?: Uint8Array;
  executable: boolean;
}

export interface ReadItemsOptions {
  /** What a message calls the whole: "the skill". */
  whole: string;
  skips?(path: string): boolean;
}

/** What is at `paths` and under them, in a fixed order. Refuses all but plain files and folders. */
export function readItems(
  root: string,
  paths: readonly string[],
  reading: ReadItemsOptions,
): Item[] {
  const items = new Map<string, Item>();
  let total = 0;
  const read = (path: string): void => {
    if (items.has(path) || LITTER.has(basename(path)) || reading.skips?.(path)) return;
    const place = join(root, path);
    const info = withFileErrors(place, "read", () => Deno.lstatSync(place));
    if (info.isDirectory) {
      items.set(path, { path, executable: false });
      const names = withFileErrors(place, "read", () => namesIn(place));
      return names.forEach((name) => read(posix.join(path, name)));
    }
    requireFit(place, info, total += info.size, reading.whole);
    const bytes = withFileErrors(place, "read", () => Deno.readFileSync(place));
    items.set(path, { path, bytes, executable: ((info.mode ?? 0) & 0o100) !== 0 });
  };
  paths.forEach(read);
  return [...items.values()];
}

/** The items inside `folder`, with paths that start from it. */
export function itemsUnder(items: readonly Item[], folder: string): Item[] {
  const prefix = posix.join(folder, "/");
  return items.filter(({ path }) => path.startsWith(prefix))
    .map((item) => ({ ...item, path: item.path.slice(prefix.length) }));
}

export function textFile(path: string, text: string): Required<Item> {
  return { path, bytes: new TextEncoder().encode(text), executable: false };
}

/** Writes the items into `root`, which is made if need be. */
export function writeItems(root: string, items: readonly Item[]): void {
  withFileErrors(root, "write", () => Deno.mkdirSync(root, { recursive: true }));
  for (const { path, bytes, executable } of items) {
    const place = join(root, path);
    withFileErrors(place, "write", () => {
      Deno.mkdirSync(bytes ? dirname(place) : place, { recursive: true });
      if (bytes) Deno.writeFileSync(place, bytes, { mode: executable ? 0o755 : 0o644 });
    });
  }
}

/** Makes `folder`, which must not exist, with all of `items` in it, or leaves no folder behind. */
export function writeNewFolder(folder: string, items: readonly Item[]): void {
  requireNewPath(folder);
  withFileErrors(folder, "write", () => {
    Deno.mkdirSync(dirname(resolve(folder)), { recursive: true });
    // Not recursive, so that of two commands at once only one goes on.
    Deno.mkdirSync(folder);
    try {
      writeItems(folder, items);
    } catch (error) {
      Deno.removeSync(folder, { recursive: true });
      throw error;
    }
  });
}

function requireFit(place: string, info: Deno.FileInfo, total: number, whole: string): void {
  if (info.isSymlink) {
    throw new UserError(`${place} is a symlink`, "Put a copy of its target in its place");
  }
  const unfit = (fault: string): UserError =>
    new UserError(`${place} ${fault}`, `Move it out of ${whole}`);
  if (!info.isFile) throw unfit("is not a regular file");
  if (info.size > FILE_BYTES) throw unfit(`is larger than ${FILE_BYTES / MEGABYTE} MB`);
  if (total > TREE_BYTES) throw unfit(`takes ${whole} past ${TREE_BYTES / MEGABYTE} MB`);
}
