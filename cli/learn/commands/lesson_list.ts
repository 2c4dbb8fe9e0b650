import { listLessons } from "../../../lib/learn/lessons/keep.ts";
import { isSuspended } from "../../../lib/learn/lessons/suspension.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { HISTORY_FLAGS, projectAt } from "../../base/context.ts";
import { projectLabels } from "../../base/layout.ts";
import { projectFlag } from "../../base/own_project.ts";
import { print, printJson } from "../../base/terminal.ts";
import { lessonJson, lessonText } from "../lesson_view.ts";
import { openWithLessons } from "../lesson_workspace.ts";

export default defineCommand({
  summary: "List your lessons",
  flags: {
    project: { ...HISTORY_FLAGS.project, help: "Only those that hold in this project, or at DIR" },
    ...JSON_FLAG,
  },
  examples: ["compound lesson list", "compound lesson list --project"],
  async run(flags): Promise<void> {
    using workspace = await openWithLessons();
    const asked = projectFlag(workspace, flags);
    const wanted = asked && projectAt(workspace, asked);
    const lessons = listLessons(workspace)
      .filter(({ project }) => !wanted || project === null || project === wanted)
      .map((lesson) => [lesson, { suspended: isSuspended(workspace.store, lesson.id) }] as const);
    if (flags.json) return printJson({ lessons: lessons.map((each) => lessonJson(...each)) });
    const none = `No lesson ${wanted ? "for this project " : ""}yet. ` +
      "`compound learn` proposes some, and `compound lesson add` takes your own.";
    const labelOf = projectLabels(lessons.map(([lesson]) => lesson));
    print(lessons.map((each) => lessonText(...each, labelOf)).join("\n\n") || none);
  },
});
