import { UserError } from "../../../lib/base/errors.ts";
import { counted } from "../../../lib/base/text.ts";
import { mine } from "../../../lib/learn/queue/mine.ts";
import { prune } from "../../../lib/learn/queue/upkeep.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { openWorkspace, parseSince } from "../../base/context.ts";
import { print, printJson } from "../../base/terminal.ts";

export default defineCommand({
  summary: "Archive the waiting candidates that have not been met for a while",
  flags: {
    "older-than": { value: "WHEN", help: "A span (30d, 4w), a number of days, or a date" },
    ...JSON_FLAG,
  },
  examples: ["compound queue prune --older-than 60d"],
  run(flags): void {
    const time = parseSince(flags["older-than"]?.replace(/^\d+$/, "$&d"), "--older-than");
    if (time === undefined) {
      throw new UserError("Missing --older-than", "Give a span, as in --older-than 60d");
    }
    using workspace = openWorkspace();
    mine(workspace.store);
    const archived = prune(workspace.store, time);
    if (flags.json) return printJson({ archived: archived.map(({ id }) => id) });
    if (archived.length === 0) return print("No candidate is that old.");
    const count = counted(archived.length, "candidate");
    print(`Archived ${count}. \`compound queue list --all\` shows them.`);
  },
});
