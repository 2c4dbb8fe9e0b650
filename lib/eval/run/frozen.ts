/** A suite with its fixtures and validators, read once: what is hashed is what is run. */

import { basename, dirname, join, posix } from "node:path";
import { UserError } from "../../errors.ts";
import { namesIn } from "../../files/entries.ts";
import { explained } from "../../files/explained.ts";
import type { Case, Suite } from "../suite.ts";
import { digestOfJson, sha256 } from "./digests.ts";
import { LIMITS } from "./limits.ts";

/** A suite, and the folder that its paths start from. One that names no file needs none. */
export interface PlacedSuite extends Suite {
  folder?: string;
}

/** A file, or without `bytes` a folder. */
export interface Item {
  path: string;
  bytes?: Uint8Array;
  executable: boolean;
}

export interface FrozenSuite {
  suite: Suite;
  items: Item[];
  digest: string;
}

/** What tools leave in a folder unasked. */
const LITTER = new Set([".DS_Store", "Thumbs.db", "__pycache__"]);

/** Changes with any case, fixture or validator, but not with a comment or the layout. */
export function digestOfSuite(suite: PlacedSuite): string {
  return freezeSuite(suite).digest;
}

export function freezeSuite(placed: PlacedSuite): FrozenSuite {
  const { version, skill, mode, reps, cases, folder = "." } = placed;
  const suite = { version, skill, mode, reps, cases };
  const items = readItems(folder, cases.flatMap(pathsOf));
  const files = items.map((
    { path, bytes, executable },
  ) => [path, bytes && sha256(bytes), executable]);
  return { suite, items, digest: digestOfJson({ suite, files }) };
}

/** The fixture and the validators of a case. */
export function pathsOf({ fixture, expectations }: Case): string[] {
  const validators = expectations.flatMap((each) => each.kind === "validator" ? [each.path] : []);
  return fixture === undefined ? validators : [fixture, ...validators];
}

/** The items inside `folder`, with paths that start from it. */
export function itemsUnder(items: readonly Item[], folder: string): Item[] {
  const prefix = posix.join(folder, "/");
  return items.filter(({ path }) => path.startsWith(prefix))
    .map((item) => ({ ...item, path: item.path.slice(prefix.length) }));
}

export function writeItems(root: string, items: readonly Item[]): void {
  Deno.mkdirSync(root, { recursive: true });
  for (const { path, bytes, executable } of items) {
    const place = join(root, path);
    Deno.mkdirSync(bytes ? dirname(place) : place, { recursive: true });
    if (bytes) Deno.writeFileSync(place, bytes, { mode: executable ? 0o755 : 0o644 });
  }
}

function readItems(root: string, paths: readonly string[]): Item[] {
  const items = new Map<string, Item>();
  let total = 0;
  const read = (path: string): void => {
    if (items.has(path) || LITTER.has(basename(path))) return;
    const place = join(root, path);
    const info = explained(place, "read", () => Deno.lstatSync(place));
    if (info.isDirectory) {
      items.set(path, { path, executable: false });
      const names = explained(place, "read", () => namesIn(place));
      return names.forEach((name) => read(posix.join(path, name)));
    }
    requireFit(place, info, total += info.size);
    const bytes = explained(place, "read", () => Deno.readFileSync(place));
    items.set(path, { path, bytes, executable: ((info.mode ?? 0) & 0o100) !== 0 });
  };
  paths.forEach(read);
  return [...items.values()];
}

function requireFit(place: string, info: Deno.FileInfo, total: number): void {
  if (info.isSymlink) {
    throw new UserError(`${place} is a symlink`, "Put a copy of its target in its place");
  }
  const fault = !info.isFile
    ? "is not a regular file"
    : info.size > LIMITS.fileBytes
    ? `is larger than ${LIMITS.fileBytes / 1e6} MB`
    : total > LIMITS.treeBytes && `takes the fixtures past ${LIMITS.treeBytes / 1e6} MB`;
  if (fault) throw new UserError(`${place} ${fault}`, "Move it out of the fixture");
}
