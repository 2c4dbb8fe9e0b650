/** Releases in `app/`: each has a folder with its own Deno, so none is changed while it runs. */

import { join } from "node:path";
import { IS_WINDOWS } from "../../base/child.ts";
import { temporariesIn, temporaryPath, writeAtomically } from "../../base/files/atomic_write.ts";
import { digest } from "../../base/files/digest.ts";
import {
  entryAt,
  namesIn,
  removeIfThere,
  unlessMissing,
  unlessSystemError,
} from "../../base/files/entries.ts";
import { removeIfEmpty } from "../../base/files/folders.ts";
import type { Home } from "../../base/home.ts";
import { isChunk } from "./chunks.ts";
import { programName } from "./compile.ts";
import { COMPILED_HOOKS } from "./compiled_hooks.ts";
import { CHECKSUMS, readChecksums, type Release, RELEASE_FILES } from "./release.ts";
import type { Step } from "./step.ts";

const DENO = programName("deno");
const FOLDER_NAME = /^\d+\.\d+\.\d+\S*-[0-9a-f]{8}$/;

/** The name of a release's folder. Other code or another Deno gives another name. */
export function releaseName(release: Release): string {
  return `${release.version}-${digest(release.files[CHECKSUMS] + Deno.version.deno).slice(0, 8)}`;
}

/** The version in a release's name. */
export function versionOf(name: string): string {
  return name.slice(0, name.lastIndexOf("-"));
}

export function denoIn(folder: string): string {
  return join(folder, DENO);
}

/** The names of the releases in `app/`. */
export function installedReleases(home: Home): string[] {
  return namesIn(home.app)
    .filter((name) => FOLDER_NAME.test(name) && entryAt(join(home.app, name))?.isDirectory);
}

/** Puts a release and the running Deno in place, or as much of them as is missing or damaged. */
export function placeRelease(home: Home, release: Release): Step[] {
  const folder = join(home.app, releaseName(release));
  const files = Object.entries(release.files)
    .map(([name, text]) => ({ path: join(folder, name), text }))
    .filter(({ path, text }) => unlessMissing(() => Deno.readTextFileSync(path)) !== text);
  const deno = denoIn(folder);
  if (files.length === 0 && isRunningDeno(deno)) return [];
  return [{
    change: {
      action: entryAt(folder) ? "change" : "create",
      path: folder,
      what: `compound ${release.version} and Deno ${Deno.version.deno}`,
    },
    apply(onFailure): void {
      // Windows deletes no program that is running, and that must not stop the rest of an undo.
      if (!entryAt(folder)) onFailure(() => unlessSystemError(() => removeReleaseFolder(folder)));
      Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
      for (const { path, text } of files) writeAtomically(path, text);
      if (!isRunningDeno(deno)) linkOrCopy(Deno.execPath(), deno, temporaryPath(folder));
    },
  }];
}

/** Removes a release, and leaves whatever else was put in its folder. */
export function removeRelease(home: Home, name: string): Step {
  const path = join(home.app, name);
  return {
    change: { action: "remove", path, what: "bundles and Deno" },
    apply: () => removeReleaseFolder(path),
  };
}

function removeReleaseFolder(folder: string): void {
  for (const path of temporariesIn(folder)) Deno.removeSync(path, { recursive: true });
  // The checksums may be lost or cut short, so a chunk is known by its name too.
  const bundles = [...readChecksums(folder).keys(), ...namesIn(folder).filter(isChunk)];
  for (const name of [...bundles, ...COMPILED_HOOKS, ...RELEASE_FILES, DENO]) {
    removeIfThere(join(folder, name));
  }
  removeIfEmpty(folder);
}

/** Hashing 100 MB would be slow, and the probe finds any damage that this misses. */
function isRunningDeno(path: string): boolean {
  const [copy, running] = [entryAt(path), Deno.statSync(Deno.execPath())];
  return copy?.size === running.size && copy.mode === running.mode;
}

function linkOrCopy(from: string, to: string, temporary: string): void {
  try {
    // On Windows a link would count as the running program, and could not be deleted.
    (IS_WINDOWS ? Deno.copyFileSync : Deno.linkSync)(from, temporary);
  } catch {
    // Another file system, or a binary that belongs to someone else.
    Deno.copyFileSync(from, temporary);
  }
  Deno.renameSync(temporary, to);
}
