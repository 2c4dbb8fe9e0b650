import { findLesson, removeLesson } from "../../../lib/learn/lessons/keep.ts";
import { defineCommand } from "../../base/command.ts";
import { print } from "../../base/terminal.ts";
import { openWithLessons } from "../lesson_workspace.ts";

export default defineCommand({
  summary: "Remove lessons, so that they are not delivered or proposed again",
  args: ["ID..."],
  flags: {},
  examples: ["compound lesson remove 3f9a"],
  async run(_flags, ...ids): Promise<void> {
    using workspace = await openWithLessons();
    const lessons = ids.map((id) => findLesson(workspace, id));
    for (const lesson of new Map(lessons.map((each) => [each.id, each])).values()) {
      removeLesson(workspace, lesson);
      print(`Removed ${lesson.id}: ${lesson.text}`);
      if (lesson.shared) print(`Deleted ${lesson.file}. Commit that, and the team loses it too.`);
    }
  },
});
