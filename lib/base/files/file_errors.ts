import { UserError } from "../errors.ts";
import { explainUnavailable, UnavailableStore } from "../unavailable_store.ts";
import { isSystemError, unlessMissing } from "./unless.ts";

/** Does some work on `path`, and turns a system error into one that a person can act on. */
export function withFileErrors<T>(path: string, verb: "read" | "write", work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof UnavailableStore) throw explainUnavailable(error);
    if (error instanceof UserError || !isSystemError(error)) throw error;
    throw new UserError(
      `Cannot ${verb} ${path}: ${error.message.replace(/ \(os error.*|, access '.*/s, "")}`,
      remedyFor(error, "Check its permissions"),
    );
  }
}

/** The next step after a system error: to make room if the disk is full, else `otherwise`. */
export function remedyFor({ message }: Error, otherwise: string): string {
  const isFull = /no space left|quota exceeded|not enough space/i.test(message);
  return isFull ? "Make room on that disk, and try again" : otherwise;
}

/** The bytes of a file, or undefined if it is missing. */
export function readIfThere(path: string): Uint8Array | undefined {
  return withFileErrors(path, "read", () => unlessMissing(() => Deno.readFileSync(path)));
}

/** What `path` leads to, or undefined if nothing. */
export function statIfThere(path: string): Deno.FileInfo | undefined {
  return withFileErrors(path, "read", () => unlessMissing(() => Deno.statSync(path)));
}
