import { UserError } from "../../../lib/base/errors.ts";
import { dayOf } from "../../../lib/base/text.ts";
import { snooze } from "../../../lib/learn/queue/upkeep.ts";
import { defineCommand } from "../../base/command.ts";
import { openWorkspace } from "../../base/context.ts";
import { print } from "../../base/terminal.ts";

export default defineCommand({
  summary: "Stop mentioning the queue when a session starts, for 7 days or DAYS",
  args: ["[DAYS]"],
  flags: {},
  examples: ["compound queue snooze", "compound queue snooze 30"],
  run(_flags, days = "7"): void {
    if (!/^\d{1,4}d?$/.test(days)) {
      throw new UserError(
        `DAYS cannot be "${days}"`,
        "Give a whole number up to 9999, or 0 to end a snooze",
      );
    }
    using workspace = openWorkspace();
    const until = snooze(workspace.store, parseInt(days));
    print(
      parseInt(days) === 0
        ? "The snooze is over."
        : `The queue is not mentioned before ${dayOf(until)}.`,
    );
  },
});
