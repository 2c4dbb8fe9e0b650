// This is `lesson test`. A file of that name would be taken for a test by `deno test`.

import { resolve } from "node:path";
import { UserError } from "../../../lib/base/errors.ts";
import { ancestors, toForwardSlashes } from "../../../lib/base/paths.ts";
import { counted } from "../../../lib/base/text.ts";
import { LESSON_FOLDER } from "../../../lib/host/folders.ts";
import { checkLessonFiles } from "../../../lib/learn/sharing/check.ts";
import { checkoutOnDisk, realPath } from "../../../lib/store/project/checkout.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { print, printJson, styled } from "../../base/terminal.ts";
import { problemText } from "../lesson_view.ts";

export default defineCommand({
  summary: "Check the lesson files of a checkout against their examples",
  args: ["[DIR]"],
  flags: JSON_FLAG,
  examples: ["compound lesson test", "compound lesson test ../other-checkout --json"],
  run({ json }, directory = "."): number {
    const { files, problems } = checkLessonFiles(rootAround(directory));
    const ok = problems.length === 0;
    if (json) {
      const lessons = files.map(({ file, id, draft: { tier, text, triggers }, examples }) => (
        { file, id, tier, text, triggers, examples: examples.length }
      ));
      printJson({ ok, lessons, problems });
    } else {
      for (const problem of problems) print(`${problemText(problem)}\n`);
      const examples = counted(files.flatMap((file) => file.examples).length, "example");
      const verdict = ok
        ? styled("green", "all pass")
        : styled("red", counted(problems.length, "problem"));
      print(
        ok && files.length === 0
          ? `No lesson file in ${LESSON_FOLDER}. \`compound lesson share ID\` writes one.`
          : `${counted(files.length, "lesson")}, ${examples}: ${verdict}`,
      );
    }
    return ok ? 0 : 1;
  },
});

/** A CI job may have the files without git, and then the nearest lesson folder marks the root. */
function rootAround(typed: string): string {
  const directory = realPath(toForwardSlashes(resolve(typed)));
  if (!directory) throw new UserError(`Nothing is at "${typed}"`, "Give the folder of a checkout");
  return checkoutOnDisk(directory)?.root ??
    ancestors(directory).find((folder) => realPath(`${folder}/${LESSON_FOLDER}`)) ?? directory;
}
