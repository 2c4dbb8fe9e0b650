/** Reading what may not be there. Hooks use this too, so it imports nothing. */

/** The result of `read`, or undefined if what it wanted does not exist. */
export function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    const { NotFound, NotADirectory } = Deno.errors;
    if (error instanceof NotFound || error instanceof NotADirectory) return undefined;
    throw error;
  }
}

/** The result of `read`, or undefined after any system error. */
export function unlessSystemError<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (isSystemError(error)) return undefined;
    throw error;
  }
}

/** Deno gives a code only to the common ones. The others say what they are in their message. */
export function isSystemError(error: unknown): error is Error {
  return error instanceof Error &&
    ("code" in error || /\(os error \d+\)|^E[A-Z]+: /.test(error.message));
}
