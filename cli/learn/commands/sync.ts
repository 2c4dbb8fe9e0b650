import { counted } from "../../../lib/base/text.ts";
import { sharedLessonsAt } from "../../../lib/learn/lessons/shared_catalog.ts";
import { isSuspended } from "../../../lib/learn/lessons/suspension.ts";
import { LESSON_FOLDER } from "../../../lib/learn/sharing/folder.ts";
import { misnamedFiles } from "../../../lib/learn/sharing/misnamed.ts";
import { syncCheckout } from "../../../lib/learn/sharing/sync.ts";
import { realPath } from "../../../lib/store/project/checkout.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { openWorkspace } from "../../base/context.ts";
import { notice, print, printJson } from "../../base/terminal.ts";
import { lessonJson, problemText } from "../lesson_view.ts";

export default defineCommand({
  summary: "Load this checkout's lesson files now, without waiting for the next session",
  flags: JSON_FLAG,
  examples: ["git pull && compound sync"],
  async run({ json }): Promise<void> {
    using workspace = openWorkspace();
    const { store, here } = workspace;
    const problems = [
      ...await syncCheckout(store, here, { force: true }),
      ...misnamedFiles(realPath(here.root) ?? here.root),
    ];
    const lessons = sharedLessonsAt(store, here.root);
    if (json) {
      const shown = lessons.map((each) =>
        lessonJson(each, { suspended: isSuspended(store, each.id) })
      );
      return printJson({ lessons: shown, problems });
    }
    for (const problem of problems) notice(`Skipped ${problemText(problem)}`);
    print(`Loaded ${counted(lessons.length, "lesson")} from ${here.root}/${LESSON_FOLDER}`);
  },
});
