import { UserError } from "../../base/errors.ts";
import type { Folder } from "./folder.ts";
import { type LessonFile, parseLessonFile } from "./lesson_file.ts";
import { LineError, type Problem, problemOf } from "./problem.ts";

/** The lessons in a folder of `project`. A broken file is named and skipped. */
export function parseFolder(
  folder: Folder,
  project: string,
): { files: LessonFile[]; problems: Problem[] } {
  const byId = new Map<string, LessonFile>();
  const problems = [...folder.problems];
  for (const source of folder.sources) {
    try {
      const parsed = parseLessonFile(source, project);
      const holder = byId.get(parsed.id);
      if (holder) throw takenId(source.text, holder);
      byId.set(parsed.id, parsed);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      problems.push(problemOf(source.file, error));
    }
  }
  return { files: [...byId.values()], problems };
}

function takenId(text: string, holder: LessonFile): LineError {
  return new LineError(
    Math.max(text.split("\n").findIndex((line) => /^\s*id\s*:/i.test(line)), 0) + 1,
    `It has the same id as ${holder.file}`,
    "Delete the id line of the copy, or give the file another name",
  );
}
