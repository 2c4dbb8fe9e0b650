/** Notes in the host's memory folder: a file each, and a line in the index that the host loads. */

import { UserError } from "../../base/errors.ts";
import { readUserFile, updateUserFile } from "../../base/files/user_file.ts";
import { lastSegment, parentOf } from "../../base/paths.ts";
import { dayOf, oneLine, shorten } from "../../base/text.ts";
import { autoMemoryFolder, MEMORY_LINES } from "../../host/auto_memory.ts";
import { launchIn, textAt } from "../../host/session_files.ts";
import { realPath } from "../../store/project/checkout.ts";
import { frameLesson } from "./deliver.ts";
import type { Lesson } from "./lesson.ts";
import { escapeNote } from "./notes.ts";

/** The file for a new memory note. It is refused where the model would never get it. */
export function memoryFile(host: string, project: string, id: string): string {
  const folder = autoMemoryFolder(launchIn(host, project));
  if (folder === undefined) {
    throw new UserError(
      "Auto-memory is off in Claude Code, so it would not load the note",
      "Turn it on, or use --scope project",
    );
  }
  if (realPath(folder) === undefined) {
    throw new UserError(
      `Claude Code has no memory folder for this project at ${folder}`,
      "Start a session here with auto-memory on, or use --scope project",
    );
  }
  const path = `${folder}/compound-${id}.md`;
  if ((textAt(indexOf(path)) ?? "").trim().split("\n").length < MEMORY_LINES) return path;
  throw new UserError(
    `Claude Code loads only the first ${MEMORY_LINES} lines of ${indexOf(path)}, and they are full`,
    "Shorten it, or use --scope project",
  );
}

/** The index that lists the memory note at `path`. */
export function indexOf(path: string): string {
  return `${parentOf(path)}/MEMORY.md`;
}

/** Writes a memory note and its index line. What is there stays, unless it differs from `earlier`. */
export function writeMemory(lesson: Lesson, path: string, backups: string, earlier = lesson): void {
  const revised = earlier.text !== lesson.text || earlier.why !== lesson.why;
  const content = [
    "---",
    `name: compound-${lesson.id}`,
    `description: ${JSON.stringify(shorten(oneLine(lesson.text), 150))}`,
    "type: feedback",
    "---",
    "",
    frameLesson(lesson),
    ...lesson.why ? ["", `**Why:** ${lesson.why}`] : [],
    "",
  ].join("\n");
  const link = `(${lastSegment(path)})`;
  const entry = `- [Lesson of ${dayOf(lesson.created)}]${link} — ${
    escapeNote(shorten(lesson.text, 300))
  }`;
  updateUserFile(indexOf(path), (text = "") => {
    const old = text.replace(/^\uFEFF/, "").split(/\r?\n/).find((line) => line.includes(link));
    if (old) return revised ? text.replace(old, () => entry) : text;
    const eol = /\r?\n/.exec(text)?.[0] ?? "\n";
    return /(?:^\uFEFF?|\n)$/.test(text) ? text + entry + eol : text + eol + entry;
  }, { backups });
  updateUserFile(path, (text) => revised ? content : text ?? content, { backups });
}

/** Deletes a memory note and its index line. */
export function eraseMemory(_lesson: Lesson, path: string, backups: string): void {
  const link = `(${lastSegment(path)})`;
  updateUserFile(indexOf(path), (text) => {
    if (!text?.includes(link)) return text;
    const kept = text.split(/(?<=\n|^\uFEFF)/).filter((line) => !line.includes(link)).join("");
    return text.endsWith("\n") ? kept : kept.replace(/\r?\n$/, "");
  }, { backups });
  updateUserFile(path, () => undefined, { backups });
}

/** A memory note's text as its file has it now, or undefined if the file was deleted. */
export function readMemory(_lesson: Lesson, path: string): string | undefined {
  return readUserFile(path)?.replaceAll("\r\n", "\n").replace(/^\uFEFF?---\n[^]*?\n---\n/, "")
    .trim()
    .replace(/^Lesson recorded for this project on [\d-]{10}: /, "").split("\n\n**Why:**")[0];
}
