/** An install or an uninstall is a list of steps, which can be shown before any is taken. */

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
