import { UserError } from "../../base/errors.ts";
import type { Trigger } from "./trigger.ts";

/** The end of a turn that edited something. */
export const FINISH: Trigger = {
  kind: "at",
  rank: 35,
  flag: { value: "finish", help: "the end of a turn that edited something" },
  fromTyped: (typed) => typed.toLowerCase(),
  check(moment): void {
    if (moment === "finish") return;
    throw new UserError(
      `There is no moment "${moment}"`,
      `Use --at finish, or name the call, as in --command "git commit"`,
    );
  },
  lookup: "finish",
  needles: () => [""],
  moment: () => "finish",
  match: (moments, { finishing }) => moments.find((moment) => finishing && moment === "finish"),
  describe: () => ["the end of a turn that edited something"],
  examples: () => [[{ at: "finish", edited: "src/example.txt" }], [{ at: "finish" }]],
};
