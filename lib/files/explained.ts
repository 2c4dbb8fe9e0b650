import { UserError } from "../errors.ts";

/** Does some work on `path`, and turns a refusal by the system into one that a person can act on. */
export function explained<T>(path: string, verb: "read" | "write", work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Error && "code" in error)) throw error;
    throw new UserError(
      `Cannot ${verb} ${path}: ${error.message.replace(/ \(os error.*|, access '.*/s, "")}`,
      `Check its permissions${verb === "write" ? ", and that the disk has room" : ""}`,
    );
  }
}
