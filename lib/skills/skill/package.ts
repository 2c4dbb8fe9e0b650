/** Writing a skill as a read-only tree for one host, with a manifest of its bytes. */

import { dirname, join, resolve, sep } from "node:path";
import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import { temporaryPath, writeJson } from "../../base/files/atomic_write.ts";
import { sha256 } from "../../base/files/digest.ts";
import { followLinks, removeIfThere } from "../../base/files/entries.ts";
import { withFileErrors } from "../../base/files/file_errors.ts";
import { requireNewPath } from "../../base/files/folders.ts";
import { entriesIn } from "../../base/files/listing.ts";
import { writeItems } from "../../base/files/tree.ts";
import { requireSoundSkill } from "./check.ts";
import type { Finding } from "./finding.ts";
import { contentsOf, type PackageHost } from "./package_contents.ts";
import { readSkillTree, type SkillTree } from "./tree.ts";

const listedFile = z.object({ path: z.string(), sha256: z.string(), executable: z.boolean() });

/** The list of a package's files, against which it is verified. */
export const manifestShape = z.object({
  version: z.literal(1),
  skill: z.string(),
  host: z.string(),
  files: z.array(listedFile).min(1),
});

export type PackageManifest = z.output<typeof manifestShape>;

export interface PackageOrder {
  source: string;
  host: PackageHost;
  /** A folder that does not exist yet. */
  output: string;
  /** A file that does not exist yet. */
  manifest: string;
}

export interface Packaged {
  manifest: PackageManifest;
  /** The skill's files that do not ship, besides `evals/`. */
  leftOut: string[];
  warnings: Finding[];
}

/** Writes the package and its manifest, or neither. */
export function packageSkill(order: PackageOrder): Packaged {
  const { source, host, output } = order;
  const { name, warnings } = requireSoundSkill(source);
  requireNewPlaces(order);
  const { files, leftOut } = contentsOf(name, readSkillTree(source), host);
  const manifest: PackageManifest = {
    version: 1,
    skill: name,
    host,
    files: files.map(({ path, bytes, executable }) => (
      { path, sha256: sha256(bytes), executable }
    )),
  };
  publish(files, output, () => writeJson(order.manifest, manifest));
  return { manifest, leftOut, warnings };
}

/** Refuses a path that is `folder` or lies in it, also by way of a link. */
export function requireOutside(folder: string, path: string): void {
  const real = (place: string) =>
    withFileErrors(place, "read", () => followLinks(resolve(place))) + sep;
  if (!real(path).startsWith(real(folder))) return;
  throw new UserError(`${path} would lie inside ${folder}`, "Give a path beside that folder");
}

function requireNewPlaces({ source, output, manifest }: PackageOrder): void {
  for (const path of [output, manifest]) {
    requireNewPath(path);
    requireOutside(source, path);
  }
  requireOutside(output, manifest);
  requireOutside(manifest, output);
}

function publish(files: SkillTree, typed: string, writeManifest: () => void): void {
  const output = resolve(typed);
  const draft = temporaryPath(dirname(output));
  try {
    writeItems(draft, files);
    writeManifest();
    withFileErrors(typed, "write", () => Deno.renameSync(draft, output));
  } finally {
    removeIfThere(draft, { recursive: true });
  }
  const runs = new Set(files.filter(({ executable }) => executable).map(({ path }) => path));
  for (const { path, kind } of [...entriesIn(output), { path: ".", kind: "directory" }]) {
    const mode = kind === "directory" || runs.has(path) ? 0o555 : 0o444;
    withFileErrors(typed, "write", () => Deno.chmodSync(join(output, path), mode));
  }
}
