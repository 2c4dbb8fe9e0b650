/** Planning an install, which changes nothing. `carry_out.ts` takes it from there. */

import { dirname, join } from "node:path";
import { entryAt, followLinks, unlessRefused } from "../files/entries.ts";
import { missingFolders, requireWritableFolder } from "../files/folders.ts";
import { readUserFile, requireWritable } from "../files/user_file.ts";
import type { Home } from "../home.ts";
import { checkSettings } from "../host/settings_parse.ts";
import { SETTINGS_FILE } from "../host/wiring.ts";
import { openStore, storePath } from "../store/open.ts";
import { addEdit, EDITS } from "./edits.ts";
import {
  isOursToChange,
  launcherPath,
  type Owner,
  ownerOf,
  placeLauncher,
  removeLauncher,
} from "./launcher.ts";
import { type Manifest, readManifest, updateManifest } from "./manifest.ts";
import { preflight } from "./preflight.ts";
import { probeInstall } from "./probe.ts";
import type { Release } from "./release.ts";
import { installedReleases, placeRelease, releaseName, removeRelease } from "./release_folder.ts";
import { changesOf, type Step } from "./step.ts";

export interface InstallOptions {
  home: Home;
  release: Release;
  binDirectory: string;
  /** Judge destinations by their permissions, and try no write. */
  dryRun?: boolean;
  /** Hears of a damaged store that was set aside to make room for a new one. */
  onDamage?: (keptAs: string) => void;
}

export interface InstallPlan {
  home: Home;
  /** The name of the release's folder in `app/`. */
  release: string;
  binDirectory: string;
  /** The folders that have to be made first, outermost first. */
  folders: string[];
  /** All of these are taken, or none. */
  steps: Step[];
  /** Removes what is no longer needed. The install stands even if one of these fails. */
  tidying: Step[];
  /** The launcher is written only if its path is nobody's or ours. */
  launcher: { path: string; owner: Owner; isWritten: boolean };
  /** The person has switched all hooks off in the host's settings. */
  hooksDisabled: boolean;
}

/** Works out an install, or refuses it with every problem that stands in its way. */
export function planInstall(options: InstallOptions): InstallPlan {
  const { home, release, binDirectory, dryRun } = options;
  const name = releaseName(release);
  const places = { state: home.state, app: home.app, release: name };
  const { check, refuseIfAny } = preflight();

  const path = launcherPath(binDirectory);
  const owner = check(path, () => ownerOf(path, home)) ?? "someone else";
  const launcher = { path, owner, isWritten: owner === "nobody" || isOursToChange(owner) };
  const programs = [
    ...check(home.app, () => placeRelease(home, release)) ?? [],
    ...check(path, () => launcher.isWritten ? placeLauncher(path, home, name) : []) ?? [],
  ];
  const edits = EDITS.flatMap((edit) => check(home.host, () => addEdit(edit, home, places)) ?? []);

  const files = changesOf(edits).map(({ path }) => path);
  const destinations = [
    home.app,
    home.state,
    ...launcher.isWritten ? [binDirectory] : [],
    ...files.map((file) => dirname(followLinks(file))),
  ];
  for (const file of files) check(file, () => requireWritable(file));
  for (const folder of destinations) check(folder, () => requireWritableFolder(folder, { dryRun }));
  refuseIfAny();

  const probe = probeInstall(places, {
    version: release.version,
    launcher: launcher.isWritten ? path : undefined,
    spareCache: programs.length + edits.length === 0,
  });
  const settings = join(home.host, SETTINGS_FILE);
  return {
    home,
    release: name,
    binDirectory,
    folders: [...new Set(destinations.flatMap(missingFolders))],
    // A running session notices the store and the settings at once, so the proof comes first.
    steps: [...programs, probe, prepareStore(options), ...edits, recordRelease(home, name)],
    tidying: outdated(home, readManifest(home), name, launcher),
    launcher,
    ...checkSettings(readUserFile(settings) ?? "", settings),
  };
}

/** Hooks never create or migrate the store, so it has to be ready before the first one runs. */
function prepareStore({ home, onDamage }: InstallOptions): Step {
  const path = storePath(home.state);
  return {
    change: entryAt(path) ? undefined : { action: "create", path, what: "the store" },
    apply(): void {
      using _store = openStore(home.state, { upgrade: true, onDamage });
    },
  };
}

function recordRelease(home: Home, name: string): Step {
  return {
    apply: () =>
      updateManifest(home, (manifest) => {
        manifest.previous = releaseBefore(name, manifest);
        manifest.release = name;
      }),
  };
}

function releaseBefore(name: string, { release, previous }: Manifest): string | undefined {
  return release === name ? previous : release;
}

/** The release before this one stays, since a session may be running its hooks right now. */
function outdated(
  home: Home,
  manifest: Manifest,
  release: string,
  launcher: InstallPlan["launcher"],
): Step[] {
  const kept = [release, releaseBefore(release, manifest)];
  const launchers = manifest.binDirectories.map(launcherPath)
    .filter((path) => isOursToChange(unlessRefused(() => ownerOf(path, home))))
    .filter((path) => followLinks(path) !== followLinks(launcher.path));
  const releases = manifest.release ? installedReleases(home) : [];
  return [
    ...launchers.map(removeLauncher),
    ...releases.filter((name) => !kept.includes(name)).map((name) => removeRelease(home, name)),
  ];
}
