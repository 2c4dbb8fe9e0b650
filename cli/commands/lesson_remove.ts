import { findLesson, removeLesson } from "../../lib/lessons/keep.ts";
import { defineCommand } from "../command.ts";
import { openWorkspace } from "../context.ts";
import { print } from "../terminal.ts";

export default defineCommand({
  summary: "Remove lessons, so that they are not delivered or proposed again",
  args: ["ID..."],
  flags: {},
  examples: ["compound lesson remove 3f9a"],
  run(_flags, ...ids): void {
    using workspace = openWorkspace();
    for (const lesson of ids.map((id) => findLesson(workspace, id))) {
      removeLesson(workspace, lesson);
      print(`Removed ${lesson.id}: ${lesson.text}`);
    }
  },
});
