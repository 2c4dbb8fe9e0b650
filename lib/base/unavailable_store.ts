/** A store that is sound but cannot be used now, and what a person is told of it. */

import { messageOf, UserError } from "./errors.ts";
import { parentOf, toForwardSlashes } from "./paths.ts";

export const STORE_BUSY = /^(?:database is locked|locking protocol)/;

/** The store may be sound, but another program holds it or the system refuses it. */
export class UnavailableStore extends Error {
  override name = "UnavailableStore";

  constructor(readonly path: string, cause: unknown) {
    super(messageOf(cause), { cause });
  }

  get isLocked(): boolean {
    return STORE_BUSY.test(this.message);
  }
}

export function explainUnavailable({ path, message, isLocked }: UnavailableStore): UserError {
  return new UserError(
    `Cannot use the store at ${path}: ${message}`,
    isLocked
      ? "Another program is holding it. Close that, and try again"
      : `Check that the disk has room, and that you may write to ${
        parentOf(toForwardSlashes(path))
      }`,
  );
}
