/** An install or an uninstall is a list of steps, which can be shown before any is taken. */

import { writeAtomically } from "../../base/files/atomic_write.ts";
import { entryAt, removeIfThere, unlessMissing } from "../../base/files/entries.ts";

/** A change on disk, as it is shown to the person. */
export interface FileChange {
  action: "create" | "change" | "remove";
  path: string;
  /** What is at the path, in a few words. */
  what: string;
  /** For a file of the person's: its text now and afterwards. */
  text?: { before: string | undefined; after: string | undefined };
}

/** Takes the way to reverse something, before it is done. */
export type OnFailure = (undo: () => void) => void;

export interface Step {
  /** Absent if the step only checks or keeps records. */
  change?: FileChange;
  apply(onFailure: OnFailure): void | Promise<void>;
}

/** What a list of steps will change, in order. */
export function changesOf(steps: readonly Step[]): FileChange[] {
  return steps.flatMap(({ change }) => change ?? []);
}

/** Writes a file of ours, unless it is right already. */
export function placeFile(path: string, text: string, what: string, mode = 0o600): Step[] {
  const before = unlessMissing(() => Deno.readTextFileSync(path));
  const oldMode = (entryAt(path)?.mode ?? mode) & 0o777;
  const hasRights = (mode & ~oldMode & 0o700) === 0 || Deno.build.os === "windows";
  if (before === text && hasRights) return [];
  return [{
    change: { action: before === undefined ? "create" : "change", path, what },
    apply(onFailure): void {
      onFailure(() => {
        if (before === undefined) removeIfThere(path);
        else writeAtomically(path, before, { mode: oldMode });
      });
      writeAtomically(path, text, { mode });
    },
  }];
}

export function removeWhole(path: string, what: string): Step[] {
  if (!entryAt(path)) return [];
  return [{
    change: { action: "remove", path, what },
    apply: () => removeIfThere(path, { recursive: true }),
  }];
}
