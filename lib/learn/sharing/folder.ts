/** Reading a checkout's lesson folder. It comes with a clone, so nothing about it is trusted. */

import { messageOf, UserError } from "../../base/errors.ts";
import { decodeText, undecodableLine } from "../../base/files/decode.ts";
import { MAX_LESSON_FILE_BYTES, MAX_LESSON_FILES } from "../../base/limits.ts";
import { relativeTo } from "../../base/paths.ts";
import { LESSON_FOLDER } from "../../host/folders.ts";
import { realPath } from "../../store/project/checkout.ts";
import { LineError, type Problem, problemOf } from "./problem.ts";

/** A lesson file that could be read. */
export interface LessonFileText {
  /** Its path inside the checkout. */
  file: string;
  text: string;
}

export interface Folder {
  sources: LessonFileText[];
  problems: Problem[];
}

/** Whether a file of this name in the lesson folder is read as a lesson. */
export function isLessonName(name: string): boolean {
  return /^(?!\.|readme\.md$).+\.md$/i.test(name);
}

/** What is in a folder, by name. A folder that cannot be listed has nothing. */
export function entriesOf(folder: string): Deno.DirEntry[] {
  try {
    return [...Deno.readDirSync(folder)].sort((a, b) => a.name < b.name ? -1 : 1);
  } catch {
    return [];
  }
}

/** The lesson files of the checkout whose real root is `root`. */
export function readFolder(root: string): Folder {
  const folder: Folder = { sources: [], problems: [] };
  const attempt = (file: string, work: () => unknown): void => {
    try {
      work();
    } catch (error) {
      const known = error instanceof UserError ? error : new UserError(
        `It cannot be read: ${messageOf(error).replace(/ \(os error.*/s, "")}`,
        "Check its permissions, and that it is no broken link",
      );
      folder.problems.push(problemOf(file, known));
    }
  };
  if (realPath(`${root}/${LESSON_FOLDER}`) === undefined) return folder;
  attempt(LESSON_FOLDER, () => {
    requireInside(root, LESSON_FOLDER);
    const files = Array.from(Deno.readDirSync(`${root}/${LESSON_FOLDER}`), ({ name }) => name)
      .filter(isLessonName).sort().map((name) => `${LESSON_FOLDER}/${name}`);
    for (const file of files.slice(0, MAX_LESSON_FILES)) {
      attempt(file, () => folder.sources.push(readLessonFileText(root, file)));
    }
    if (files.length <= MAX_LESSON_FILES) return;
    throw new UserError(
      `It has ${files.length} lesson files, and only the first ${MAX_LESSON_FILES} are read`,
      "Remove those that are no longer needed",
    );
  });
  return folder;
}

/** Refuses a path that leads out of the checkout, as a link in a cloned repository may. */
export function requireInside(root: string, path: string): void {
  const real = realPath(`${root}/${path}`);
  if (real === undefined || relativeTo(root, real) !== undefined) return;
  throw new UserError(
    `${path} leads out of the checkout`,
    "Put the real thing in place of the link",
  );
}

/** One file of a checkout, if it is within the limits of a lesson file. */
export function readLessonFileText(root: string, file: string): LessonFileText {
  requireInside(root, file);
  const { isFile, size } = Deno.statSync(`${root}/${file}`);
  if (!isFile) throw new UserError("It is not a regular file", "Rename it, or move it away");
  if (size > MAX_LESSON_FILE_BYTES) {
    throw new UserError(
      `It has ${size} bytes, and the limit is ${MAX_LESSON_FILE_BYTES}`,
      "Shorten it to what fails and what works",
    );
  }
  const bytes = Deno.readFileSync(`${root}/${file}`);
  const line = undecodableLine(bytes);
  if (!line) return { file, text: decodeText(bytes) };
  throw new LineError(
    line,
    "It has bytes that are not UTF-8 text",
    "Save it as plain text in UTF-8",
  );
}
