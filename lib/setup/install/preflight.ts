import { UserError } from "../../base/errors.ts";
import { withFileErrors } from "../../base/files/file_errors.ts";

/** Gathers problems, so that a person hears of all of them at once. */
export interface Preflight {
  /** The result of some work on `path`, or undefined if it met a problem. */
  check<T>(path: string, work: () => T): T | undefined;
  refuseIfAny(): void;
}

export function preflight(): Preflight {
  const problems = new Map<string, UserError>();
  return {
    check<T>(path: string, work: () => T): T | undefined {
      try {
        return withFileErrors(path, "read", work);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        problems.set(error.message, error);
        return undefined;
      }
    },
    refuseIfAny(): void {
      const all = [...problems.values()];
      if (all.length === 0) return;
      if (all.length === 1) throw all[0];
      const list = all.map(({ message, nextStep }) => `\n  - ${message}\n    ${nextStep}`).join("");
      throw new UserError(`${all.length} problems stand in the way:${list}`, "Nothing was changed");
    },
  };
}
