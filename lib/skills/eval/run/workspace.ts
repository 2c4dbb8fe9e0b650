/** What an attempt did to its workspace. No link in it is ever followed. */

import { isAbsolute, join, posix, relative, sep } from "node:path";
import { decodeText } from "../../../base/files/decode.ts";
import { digestOfJson } from "../../../base/files/digest.ts";
import { entryAt, followLinks, unlessSystemError } from "../../../base/files/entries.ts";
import { entriesIn, type Entry } from "../../../base/files/listing.ts";
import { TREE_BYTES } from "../../../base/files/tree.ts";
import { maskSecrets } from "../../../base/secrets.ts";
import { shorten } from "../../../base/text.ts";
import type { Case, Expectation } from "../suite.ts";
import { LIMITS } from "./limits.ts";
import type { Artifact, Observation } from "./record.ts";

export type Contents = ReadonlyMap<string, Entry>;

export function contentsOf(workspace: string): Contents {
  if (!entryAt(workspace)?.isDirectory) throw new Error("The workspace itself was removed");
  return new Map(entriesIn(workspace).map((entry) => [entry.path, entry]));
}

export function changesBetween(before: Contents, after: Contents): Observation["changes"] {
  const paths = (contents: Contents, test: (entry: Entry) => boolean): string[] =>
    contents.values().filter(test).take(LIMITS.changes).map(({ path }) => path).toArray();
  return {
    added: paths(after, ({ path }) => !before.has(path)),
    modified: paths(after, ({ path, kind, sha256 }) => {
      const earlier = before.get(path);
      return earlier !== undefined && (earlier.kind !== kind || earlier.sha256 !== sha256);
    }),
    removed: paths(before, ({ path }) => !after.has(path)),
  };
}

/** What is at the paths that the case names, and at those in `changed`. */
export function artifactsOf(
  workspace: string,
  contents: Contents,
  { expectations }: Case,
  changed: readonly string[],
): Artifact[] {
  const named = expectations.filter((each) => "path" in each)
    .filter(({ kind }) => kind !== "validator");
  return [...new Set([...named.map(({ path }) => path), ...changed])].flatMap((path) => {
    const entry = contents.get(posix.join(path, "."));
    if (!entry) return [];
    const expected = entry.kind === "file" ? named.filter((each) => each.path === path) : [];
    return { ...entry, path, ...factsIn(join(workspace, entry.path), expected) };
  });
}

/** Removes the links that lead out of the workspace, which a validator would follow. */
export function cutOutwardLinks(workspace: string, contents: Contents): void {
  const outward = contents.values().filter(({ kind }) => kind === "symlink")
    .map(({ path }) => join(workspace, path))
    .filter((link) => !isWithin(workspace, unlessSystemError(() => followLinks(link)) ?? sep));
  for (const link of outward.toArray()) Deno.removeSync(link);
}

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return !isAbsolute(way) && way.split(sep)[0] !== "..";
}

/** Text that may be stored. */
export function kept(text: string, length: number = LIMITS.excerptCharacters): string {
  // Masked before the last cut, which could leave half a secret that no pattern knows.
  return shorten(maskSecrets(text.slice(0, length + LIMITS.excerptCharacters)), length);
}

/** What the expectations of a file need to know of its text. */
function factsIn(path: string, expected: readonly Expectation[]): Partial<Artifact> {
  const sought = expected.flatMap((each) => each.kind === "file_contains" ? each.value : []);
  const isJson = expected.some(({ kind }) => kind === "json_equals");
  if (sought.length === 0 && !isJson || Deno.statSync(path).size > TREE_BYTES) return {};
  const text = decodeText(Deno.readFileSync(path));
  const plain = (lines: string) => lines.replaceAll("\r\n", "\n");
  const found = sought.filter((value) => plain(text).includes(plain(value)));
  return { excerpt: kept(text), found, json_digest: isJson ? jsonDigest(text) : undefined };
}

function jsonDigest(text: string): string | undefined {
  try {
    return digestOfJson(JSON.parse(text));
  } catch {
    return undefined;
  }
}
