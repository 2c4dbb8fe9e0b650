/** Planning and carrying out an uninstall. Nothing stops it: what it cannot do, it reports. */

import { basename, dirname, join } from "node:path";
import { messageOf } from "../../base/errors.ts";
import { temporariesIn } from "../../base/files/atomic_write.ts";
import {
  entryAt,
  followLinks,
  namesIn,
  removeIfThere,
  unlessSystemError,
} from "../../base/files/entries.ts";
import { removeIfEmpty, requireWritableFolder } from "../../base/files/folders.ts";
import { lock } from "../../base/files/lock.ts";
import { backupsOf, type Home } from "../../base/home.ts";
import { CACHE_FOLDER } from "../../host/hook_command.ts";
import { type Leftover, lockPath, removeAll } from "./carry_out.ts";
import { removePart } from "./edits.ts";
import { habitsParts } from "./habits.ts";
import { isOursToChange, launcherPath, ownerOf, removeLauncher } from "./launcher.ts";
import { manifestPath, readManifest } from "./manifest.ts";
import { installedReleases, removeRelease } from "./release_folder.ts";
import { removeScripts } from "./scripts.ts";
import { SETTINGS_PART } from "./settings_edit.ts";
import { removeShipped } from "./shipped_items.ts";
import { removeWhole, type Step } from "./step.ts";

export interface UninstallOptions {
  home: Home;
  /** Where to look for the launcher, besides where the manifest says. */
  binDirectories: readonly string[];
  /** Remove the state directory too, with its lessons. */
  purge: boolean;
  /** Leave our entries in the settings, for the other homes that share them. */
  keepSettings?: boolean;
  /** The skills and agents of the running code, by which ours are known if `app/` is gone. */
  shipped?: string;
}

export interface UninstallPlan extends UninstallOptions {
  steps: Step[];
  /** Ours, or perhaps ours, and already known to be beyond reach. */
  leftovers: Leftover[];
  /** The folders that go if nothing is left in them. */
  folders: string[];
  /** Where the manifest says that a launcher was wanted. */
  launchers: string[];
  /** The skills and agents that were ours until the person changed them. */
  edited: string[];
}

export interface Uninstalled {
  /** Ours, but not removed. */
  leftovers: Leftover[];
  /** Found in a place of ours, and left because it is not ours. */
  foreign: string[];
}

/** Works out an uninstall, and changes nothing. */
export function planUninstall(options: UninstallOptions): UninstallPlan {
  const { home, binDirectories, purge } = options;
  const manifest = readManifest(home);
  const steps: Step[] = [];
  const leftovers: Leftover[] = [];
  const plan = (path: string, what: string, find: () => Step[]): void => {
    try {
      steps.push(...find());
    } catch (error) {
      leftovers.push({ path, what, reason: messageOf(error) });
    }
  };

  // The settings come first, so that the host stops calling what is about to go.
  const keepSettings = options.keepSettings ?? manifest.sharesSettings ?? false;
  for (const part of [...keepSettings ? [] : [SETTINGS_PART], ...habitsParts(home)]) {
    plan(join(home.host, part.file), part.what, () => removePart(part, home, () => backups(home)));
  }
  const edited: string[] = [];
  plan(home.host, "the skills and agents", () => {
    const shipped = removeShipped(home, options.shipped);
    edited.push(...shipped.left);
    return shipped.steps.filter(({ change }) => change);
  });
  const launchers = manifest.binDirectories.map(launcherPath);
  const found = [...binDirectories, home.app].map(launcherPath)
    .filter((path) => unlessSystemError(() => ownerOf(path, home)) === "us");
  for (const path of new Set([...launchers, ...found].map(inRealFolder))) {
    plan(
      path,
      "the launcher",
      () => isOursToChange(ownerOf(path, home)) ? [removeLauncher(path)] : [],
    );
  }
  const files = [SETTINGS_PART.file, ...Object.keys({ ...manifest.edits, ...manifest.shipped })]
    .map((file) => join(home.host, file));
  for (const folder of new Set([...files, ...launchers].flatMap(realFolderOf))) {
    steps.push(...unlessSystemError(() => removeUnfinished(folder)) ?? []);
  }
  plan(home.app, "compound's files", () => removeApp(home));
  // Taking the hooks out makes a backup, so there may be state by then even if there is none now.
  if (purge && (steps.length > 0 || exists(home.state))) {
    plan(home.state, "the store", () => removeState(home));
  }

  const folders = [...manifest.folders, dirname(home.app), home.app];
  return { ...options, keepSettings, steps, leftovers, folders, launchers, edited };
}

/** Removes all that it can, and says what is still there. */
export async function uninstall(plan: UninstallPlan): Promise<Uninstalled> {
  const { home, purge } = plan;
  using _lock = exists(lockPath(home)) ? unlessSystemError(() => lock(lockPath(home))) : undefined;
  const leftovers = [...plan.leftovers, ...await removeAll(plan.steps)];
  // A folder's path is longer than its parent's, so this goes from the inside out.
  const folders = [...new Set(plan.folders.map(inRealFolder))].filter(exists).sort((a, b) =>
    b.length - a.length
  );
  leftovers.push(
    ...await removeAll(folders.map((path) => ({
      change: { action: "remove", path, what: "an empty folder" },
      apply: () => removeIfEmpty(path),
    }))),
  );
  const inApp = unlessSystemError(() => namesIn(home.app).map((name) => join(home.app, name))) ??
    [];
  const remains = [...plan.edited, ...plan.launchers, ...purge ? [home.state] : [], ...inApp];
  const failed = leftovers.map(({ path }) => inRealFolder(path));
  const foreign = remains.filter((path) => exists(path) && !failed.includes(inRealFolder(path)));
  return { leftovers, foreign };
}

function removeApp(home: Home): Step[] {
  const records = [manifestPath(home), lockPath(home), ...temporariesIn(home.app)];
  return [
    ...removeScripts(home),
    ...installedReleases(home).map((name) => removeRelease(home, name)),
    ...removeWhole(join(home.app, CACHE_FOLDER), "Deno's code cache"),
    ...records.flatMap((path) => removeWhole(path, "the installer's records")),
  ];
}

/** What an install that was killed in the middle of a write left beside the file. */
function removeUnfinished(folder: string): Step[] {
  return temporariesIn(folder).flatMap((path) => removeWhole(path, "an unfinished file"));
}

function realFolderOf(file: string): string[] {
  return unlessSystemError(() => [dirname(followLinks(file))]) ?? [];
}

/** A link is the person's own doing, and what it leads to may hold more than our state. */
function removeState({ state }: Home): Step[] {
  const entry = entryAt(state);
  if (entry && !entry.isDirectory) return [];
  return [{
    change: { action: "remove", path: state, what: "all lessons, the queue and the backups" },
    apply: () => removeIfThere(state, { recursive: true }),
  }];
}

/** A broken state directory must not keep our hooks in the settings. */
function backups(home: Home): string {
  try {
    requireWritableFolder(backupsOf(home));
    return backupsOf(home);
  } catch {
    return Deno.makeTempDirSync({ prefix: "compound-backups-" });
  }
}

/** One spelling for each place. The last part is not followed, since a link is not its target. */
function inRealFolder(path: string): string {
  return unlessSystemError(() => join(followLinks(dirname(path)), basename(path))) ?? path;
}

function exists(path: string): boolean {
  return unlessSystemError(() => entryAt(path)) !== undefined;
}
