import { sharedLessonsAt } from "../../lib/lessons/shared_catalog.ts";
import { isSuspended } from "../../lib/lessons/suspension.ts";
import { realPath } from "../../lib/project/checkout.ts";
import { LESSON_FOLDER } from "../../lib/sharing/folder.ts";
import { misnamedFiles } from "../../lib/sharing/misnamed.ts";
import { syncCheckout } from "../../lib/sharing/sync.ts";
import { counted } from "../../lib/text.ts";
import { defineCommand, JSON_FLAG } from "../command.ts";
import { openWorkspace } from "../context.ts";
import { lessonJson, problemText } from "../lesson_view.ts";
import { notice, print, printJson } from "../terminal.ts";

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
