/** Something that the person can put right, as opposed to a bug. It never shows a stack trace. */
export class UserError extends Error {
  override name = "UserError";

  constructor(cause: string, readonly nextStep: string, readonly exitCode: number = 2) {
    super(cause);
  }
}

/** The message of anything thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
