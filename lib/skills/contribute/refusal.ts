import { UserError } from "../../base/errors.ts";

/** Why a skill was not proposed, for scripts. */
export type Reason =
  | "no_skill"
  | "invalid_skill"
  | "secret"
  | "unprobed"
  | "no_gh"
  | "no_git"
  | "logged_out"
  | "no_upstream"
  | "duplicate"
  | "open_proposal"
  | "merged_proposal"
  | "rejected_proposal"
  | Failure;

/** Something went wrong that the caller did not cause. */
export type Failure = "lookup_failed" | "write_failed";

export class Refusal extends UserError {
  constructor(readonly reason: Reason, cause: string, nextStep: string) {
    super(cause, nextStep, reason.endsWith("_failed") ? 1 : 2);
  }
}
