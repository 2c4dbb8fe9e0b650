/** Notes: one line each, in a marked block of an instruction file. The file is the truth. */

import { UserError } from "../../base/errors.ts";
import { type BlockName, readBlock, withBlock } from "../../base/files/marked_block.ts";
import { readUserFile, updateUserFile } from "../../base/files/user_file.ts";
import { dayOf, oneLine } from "../../base/text.ts";
import { instructionFiles, ruleFile } from "../../host/folders.ts";
import { realPath } from "../../store/project/checkout.ts";
import type { Lesson } from "./lesson.ts";

const HEADINGS = {
  project: "## Lessons recorded for this project",
  global: "## Lessons recorded for all projects",
};

const ID_MARK = /<!--\s*(\w+)\s*-->(?!.*<!--)/;

function blockIn(path: string): BlockName {
  return { name: "compound:notes", path };
}

/** The file for a new note, given the root of a checkout or the host's directory. */
export function noteFile(scope: "project" | "global", directory: string): string {
  if (scope === "project" && realPath(directory) === undefined) {
    throw new UserError(
      `A note goes in a file of its project, and ${directory} does not exist`,
      "Keep it as a reminder, or as a note with `compound lesson add --scope global`",
    );
  }
  return instructionFiles(scope, directory).find((path) => readUserFile(path) !== undefined) ??
    ruleFile(scope, directory);
}

/** Text as one line that opens no comment and imports no file, as a bare `@path` would. */
export function escapeNote(text: string): string {
  return oneLine(text).replaceAll("<!--", "<\\!--").replaceAll("-->", "--\\>")
    .replace(/`[^`]*`|(?<!\S)@[^\s`]+/g, (found) => found.startsWith("@") ? `\`${found}\`` : found);
}

function datedText({ created, text }: Lesson): string {
  return `- ${dayOf(created)}: ${escapeNote(text)}`;
}

function isLineOf(lesson: Lesson, line: string): boolean {
  return ID_MARK.exec(line)?.[1]?.toLowerCase() === lesson.id || line.trim() === datedText(lesson);
}

/** Puts a note's line in its file: in place of the line that it had as `earlier`, else last. */
export function writeNote(lesson: Lesson, path: string, backups: string, earlier = lesson): void {
  const own = `${datedText(lesson)} <!-- ${lesson.id} -->`;
  updateUserFile(path, (text = "") => {
    const lines = readBlock(text, blockIn(path)) ??
      [HEADINGS[lesson.project ? "project" : "global"], ""];
    const at = lines.findIndex((line) => isLineOf(earlier, line));
    if (at >= 0 && earlier.text === lesson.text) return text;
    return withBlock(text, blockIn(path), at < 0 ? [...lines, own] : lines.with(at, own));
  }, { backups });
}

/** Deletes a note's line. The block goes with its last line, and our own file with its block. */
export function eraseNote(lesson: Lesson, path: string, backups: string): void {
  updateUserFile(path, (text) => {
    const lines = text && readBlock(text, blockIn(path));
    if (!lines || !lines.some((line) => isLineOf(lesson, line))) return text;
    const left = lines.filter((line) => !isLineOf(lesson, line));
    const isEmpty = left.every((line) => ["", ...Object.values(HEADINGS)].includes(line.trim()));
    const changed = withBlock(text, blockIn(path), isEmpty ? [] : left);
    return changed === "" && path.endsWith("/rules/compound.md") ? undefined : changed;
  }, { backups });
}

/** A note's text as its file has it now, or undefined if its line was deleted. */
export function readNote(lesson: Lesson, path: string): string | undefined {
  const line = readBlock(readUserFile(path) ?? "", blockIn(path))?.find((each) =>
    isLineOf(lesson, each)
  );
  const text = line?.replace(ID_MARK, "").replace(/^\s*[-*+]\s+(?:[\d-]{10}:)?/, "").trim();
  return text === escapeNote(lesson.text) ? lesson.text : text || undefined;
}
