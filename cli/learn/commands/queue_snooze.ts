import { UserError } from "../../../lib/base/errors.ts";
import { dayOf } from "../../../lib/base/text.ts";
import { snoozeTheme } from "../../../lib/learn/queue/decide_theme.ts";
import { findTheme } from "../../../lib/learn/queue/find_theme.ts";
import { snooze } from "../../../lib/learn/queue/upkeep.ts";
import { defineCommand } from "../../base/command.ts";
import { openWorkspace } from "../../base/context.ts";
import { print } from "../../base/terminal.ts";

export default defineCommand({
  summary: "Stop mentioning the queue when a session starts, for 7 days or DAYS",
  args: ["[DAYS]"],
  flags: { theme: { value: "ID", help: "Only stop proposing and mentioning this theme" } },
  examples: ["compound queue snooze", "compound queue snooze 30 --theme 3f9a"],
  run(flags, days = "7"): void {
    if (!/^\d{1,4}d?$/.test(days)) {
      throw new UserError(
        `DAYS cannot be "${days}"`,
        "Give a whole number up to 9999, or 0 to end a snooze",
      );
    }
    using workspace = openWorkspace();
    using found = flags.theme === undefined ? undefined : findTheme(workspace, flags.theme);
    const { store } = workspace;
    const span = parseInt(days);
    const until = found ? snoozeTheme(store, found.theme.id, span) : snooze(store, span);
    const subject = found ? `The theme ${found.theme.id}` : "The queue";
    print(
      span === 0 ? "The snooze is over." : `${subject} is not mentioned before ${dayOf(until)}.`,
    );
  },
});
