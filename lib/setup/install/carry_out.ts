/** Taking the steps of a plan: all or none for an install, as many as can be for an uninstall. */

import { join } from "node:path";
import { messageOf, UserError } from "../../base/errors.ts";
import { writeAtomically } from "../../base/files/atomic_write.ts";
import {
  entryAt,
  followLinks,
  namesIn,
  removeIfThere,
  unlessMissing,
} from "../../base/files/entries.ts";
import { withFileErrors } from "../../base/files/file_errors.ts";
import { missingFolders, removeIfEmpty } from "../../base/files/folders.ts";
import { lock } from "../../base/files/lock.ts";
import type { Home } from "../../base/home.ts";
import { CACHE_FOLDER } from "../../host/hook_command.ts";
import type { InstallPlan } from "./install.ts";
import { manifestPath, updateManifest } from "./manifest.ts";
import type { OnFailure, Step } from "./step.ts";

/** Something of ours that could not be removed. */
export interface Leftover {
  path: string;
  what: string;
  reason: string;
}

export function lockPath(home: Home): string {
  return join(home.app, "lock");
}

/** Carries out an install. If a step fails, the earlier ones are undone before it throws. */
export async function carryOut(plan: InstallPlan): Promise<Leftover[]> {
  const undos: (() => void)[] = [];
  const onFailure: OnFailure = (undo) => undos.unshift(undo);
  using held = new DisposableStack();
  try {
    // Only `app/` has to exist before the manifest can tell of the other folders.
    makeFolders(missingFolders(plan.home.app), plan.home, onFailure);
    removeIfNew(lockPath(plan.home), onFailure);
    held.use(lock(lockPath(plan.home)));
    recordIntent(plan, onFailure);
    makeFolders(plan.folders.filter((folder) => !entryAt(folder)), plan.home, onFailure);
    removeIfNew(join(plan.home.app, CACHE_FOLDER), onFailure);
    if (namesIn(plan.home.state).length === 0) onFailure(() => clearFolder(plan.home.state));
    for (const step of plan.steps) await step.apply(onFailure);
  } catch (error) {
    throw undoSteps(error, undos);
  }
  return await removeAll(plan.tidying);
}

/** Changes a finished install: by all of the steps, or by none. */
export async function takeSteps(home: Home, steps: readonly Step[]): Promise<void> {
  const undos: (() => void)[] = [];
  using _lock = lock(lockPath(home));
  try {
    for (const step of steps) await step.apply((undo) => undos.unshift(undo));
  } catch (error) {
    for (const undo of undos) undo();
    throw error;
  }
}

/** Takes every step, whatever becomes of the others, and returns what could not be removed. */
export async function removeAll(steps: readonly Step[]): Promise<Leftover[]> {
  const leftovers: Leftover[] = [];
  for (const { change, apply } of steps) {
    try {
      await apply(() => {});
    } catch (error) {
      if (!change) throw error;
      leftovers.push({ path: change.path, what: change.what, reason: messageOf(error) });
    }
  }
  return leftovers;
}

function makeFolders(folders: readonly string[], home: Home, onFailure: OnFailure): void {
  const ours = [home.app, home.state].map(followLinks);
  for (const folder of folders) {
    onFailure(() => removeIfEmpty(folder));
    const mode = ours.includes(folder) ? 0o700 : undefined;
    withFileErrors(folder, "write", () => Deno.mkdirSync(folder, { recursive: true, mode }));
  }
}

function removeIfNew(path: string, onFailure: OnFailure): void {
  if (entryAt(path)) return;
  onFailure(() => removeIfThere(path, { recursive: true }));
}

function clearFolder(folder: string): void {
  for (const name of namesIn(folder)) Deno.removeSync(join(folder, name), { recursive: true });
}

/** Notes what is about to be made, so that an uninstall finds it even if this process is killed. */
function recordIntent(plan: InstallPlan, onFailure: OnFailure): void {
  const { home, folders, binDirectory, chosen } = plan;
  const path = manifestPath(home);
  const before = unlessMissing(() => Deno.readTextFileSync(path));
  if (before === undefined) removeIfNew(path, onFailure);
  else onFailure(() => writeAtomically(path, before, { mode: 0o600 }));
  updateManifest(home, (manifest) => {
    manifest.folders = [...new Set([...manifest.folders, ...folders])];
    const others = manifest.binDirectories.filter((folder) => folder !== binDirectory);
    manifest.binDirectories = [...others, binDirectory];
    manifest.choices = { ...manifest.choices, ...chosen };
  });
}

/** Undoes the steps, newest first. It stops at a failure, since later steps need earlier ones. */
function undoSteps(error: unknown, undos: readonly (() => void)[]): unknown {
  try {
    for (const undo of undos) undo();
  } catch (second) {
    return new UserError(
      `${messageOf(error)}. Undoing the install failed too: ${messageOf(second)}`,
      "Put that right, then install again or run `compound uninstall`",
      1,
    );
  }
  if (!(error instanceof UserError)) return error;
  return new UserError(error.message, `The install was undone. ${error.nextStep}`, error.exitCode);
}
