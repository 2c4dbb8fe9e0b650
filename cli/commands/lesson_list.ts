import { listLessons } from "../../lib/lessons/keep.ts";
import { defineCommand, JSON_FLAG } from "../command.ts";
import { HISTORY_FLAGS, openWorkspace, projectAt } from "../context.ts";
import { lessonJson, lessonText } from "../lesson_view.ts";
import { print, printJson } from "../terminal.ts";

export default defineCommand({
  summary: "List your lessons",
  flags: {
    project: { ...HISTORY_FLAGS.project, help: "Only those that hold in this project, or at DIR" },
    ...JSON_FLAG,
  },
  examples: ["compound lesson list", "compound lesson list --project"],
  run(flags): void {
    using workspace = openWorkspace();
    const wanted = flags.project && projectAt(workspace, flags.project);
    const lessons = listLessons(workspace)
      .filter(({ project }) => !wanted || project === null || project === wanted);
    if (flags.json) return printJson({ lessons: lessons.map(lessonJson) });
    const none =
      "No lesson yet. `compound learn` proposes some, and `compound lesson add` takes your own.";
    print(lessons.map(lessonText).join("\n\n") || none);
  },
});
