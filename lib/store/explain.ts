/** What a person is told about a store that cannot be used. */

import { UserError } from "../errors.ts";
import { parentOf, slashed } from "../paths.ts";
import type { UnavailableStore } from "./store.ts";

export function explainUnavailable({ path, message, isLocked }: UnavailableStore): UserError {
  return new UserError(
    `Cannot use the store at ${path}: ${message}`,
    isLocked
      ? "Another program is holding it. Close that, and try again"
      : `Check that the disk has room, and that you may write to ${parentOf(slashed(path))}`,
  );
}

export const REPAIR = "Run `compound repair`, which brings back all that can still be read";

/** What to say once a damaged store has been renamed to `keptAs`. */
export function explainSetAside(keptAs: string): UserError {
  // The index of other transcripts lies deeper, and holds nothing that they do not.
  const isOwn = parentOf(slashed(keptAs)).endsWith("/compound/state");
  return new UserError(
    `The store was damaged, and a new one takes its place. The old one is kept as ${keptAs}`,
    isOwn
      ? REPAIR
      : "It was only an index, which the next reading of those transcripts makes again",
  );
}
