import { UserError } from "../../lib/errors.ts";
import { snooze } from "../../lib/queue/upkeep.ts";
import { dayOf } from "../../lib/text.ts";
import { defineCommand } from "../command.ts";
import { openWorkspace } from "../context.ts";
import { print } from "../terminal.ts";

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
