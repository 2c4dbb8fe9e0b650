/** Checking a checkout's lesson files against their own examples. It needs no store and no model. */

import { realPath } from "../../store/project/checkout.ts";
import { tryLesson } from "../lessons/try_lesson.ts";
import { probeText } from "../triggers/probe.ts";
import { readFolder } from "./folder.ts";
import type { LessonFile } from "./lesson_file.ts";
import { misnamedFiles } from "./misnamed.ts";
import { parseFolder } from "./parse_folder.ts";
import { LineError, type Problem, problemOf } from "./problem.ts";

export interface Checked {
  /** The files that hold a lesson, whether or not their examples pass. */
  files: LessonFile[];
  /** Broken files, misnamed files and failed examples, by file and line. */
  problems: Problem[];
}

/** Checks the lesson files of the checkout at `directory`. */
export function checkLessonFiles(directory: string): Checked {
  const root = realPath(directory) ?? directory;
  const { files, problems } = parseFolder(readFolder(root), root);
  const all = [...problems, ...misnamedFiles(root), ...files.flatMap(failedExamples)];
  const inOrder = (a: Problem, b: Problem): number =>
    Number(a.file > b.file) - Number(a.file < b.file) || (a.line ?? 0) - (b.line ?? 0);
  return { files, problems: all.sort(inOrder) };
}

function failedExamples({ file, draft, examples }: LessonFile): Problem[] {
  return examples.flatMap(({ probe, fires, line }) => {
    const found = tryLesson(draft, probe);
    if (fires === (found !== undefined)) return [];
    const error = found
      ? new LineError(
        line,
        `It must not fire on ${probeText(probe)}, and its ${found.kind} "${found.trigger}" does`,
        'Narrow the trigger, list the working form under "fixes", or correct the example',
      )
      : new LineError(
        line,
        `It must fire on ${probeText(probe)}, and does not`,
        draft.conditions
          ? "Give the example what the conditions look at, such as edited, adds or branch"
          : "Widen the trigger, or correct the example",
      );
    return problemOf(file, error);
  });
}
