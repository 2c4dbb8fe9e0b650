import { userDirectory } from "../../../lib/base/home.ts";
import { toForwardSlashes } from "../../../lib/base/paths.ts";
import { findLesson } from "../../../lib/learn/lessons/keep.ts";
import { isSuspended } from "../../../lib/learn/lessons/suspension.ts";
import { shareLesson } from "../../../lib/learn/sharing/share.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { print, printJson } from "../../base/terminal.ts";
import { lessonJson } from "../lesson_view.ts";
import { openWithLessons } from "../lesson_workspace.ts";

export default defineCommand({
  summary: "Write a lesson to .claude/lessons/, for the team to get through git",
  args: ["ID"],
  flags: {
    name: { value: "NAME", help: "The file's name (default: the first words of the text)" },
    ...JSON_FLAG,
  },
  examples: ["compound lesson share 3f9a", "compound lesson share 3f9a --name use-pnpm"],
  async run({ name, json }, id): Promise<void> {
    using workspace = await openWithLessons();
    const own = findLesson(workspace, id);
    const userHome = toForwardSlashes(userDirectory());
    const lesson = own.shared ? own : await shareLesson(workspace, own, { name, userHome });
    const standing = { suspended: isSuspended(workspace.store, lesson.id) };
    if (json) return printJson({ ...lessonJson(lesson, standing), added: !own.shared });
    if (own.shared) return print(`Already shared ${lesson.id} as ${lesson.file}`);
    print(`Shared ${lesson.id} as ${lesson.file}`);
    print("Commit the file. It is the lesson now, and holds in each checkout that has it.");
    if (own.project === null) print("Your own copy still holds in your other projects.");
  },
});
