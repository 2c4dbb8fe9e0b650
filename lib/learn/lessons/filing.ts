/** Keeping the files that hold notes in step with the store. */

import { UserError } from "../../base/errors.ts";
import { requireWritable } from "../../base/files/user_file.ts";
import { backupsOf } from "../../base/home.ts";
import { toForwardSlashes } from "../../base/paths.ts";
import { maskSecrets } from "../../base/secrets.ts";
import { changeInStep } from "../../store/in_step.ts";
import type { Workspace } from "../../store/project/workspace.ts";
import type { Lesson } from "./lesson.ts";
import { eraseMemory, indexOf, memoryFile, readMemory, writeMemory } from "./memory.ts";
import { eraseNote, noteFile, readNote, writeNote } from "./notes.ts";

type Note = Lesson & { file: string };

const IN_INSTRUCTIONS = { write: writeNote, erase: eraseNote, read: readNote };
const IN_MEMORY = { write: writeMemory, erase: eraseMemory, read: readMemory };

function filingOf({ scope }: Note): typeof IN_INSTRUCTIONS {
  return scope === "memory" ? IN_MEMORY : IN_INSTRUCTIONS;
}

function isNote(lesson: Lesson | undefined): lesson is Note {
  return lesson?.tier === "note" && lesson.file !== null;
}

/** The file for a new note. */
export function fileFor(
  { home, here }: Workspace,
  { id, scope, project }: Pick<Lesson, "id" | "scope" | "project">,
): string {
  if (project === null) return noteFile("global", toForwardSlashes(home.host));
  if (scope === "memory") return memoryFile(toForwardSlashes(home.host), project, id);
  return noteFile("project", project === here.project ? here.root : project);
}

/** In a transaction, changes the files as a lesson goes from one state to another, or to none. */
export function refile(
  { store, home }: Workspace,
  before: Lesson | undefined,
  after: Lesson | undefined,
): void {
  const leaves = isNote(before) && before.file !== after?.file ? before : undefined;
  // Whatever would make the second step fail has to show before the first.
  if (leaves && filingOf(leaves).read(leaves, leaves.file)) requireWritable(leaves.file);
  const files = [before, after].filter(isNote)
    .flatMap(({ scope, file }) => scope === "memory" ? [file, indexOf(file)] : file);
  changeInStep(store, files, () => {
    if (isNote(after)) filingOf(after).write(after, after.file, backupsOf(home), before);
    if (leaves) filingOf(leaves).erase(leaves, leaves.file, backupsOf(home));
  });
}

/** A lesson with any edit that was made to its note, or undefined if the note was deleted. */
export function withFileEdits(lesson: Lesson): Lesson | undefined {
  if (!isNote(lesson)) return lesson;
  try {
    const text = filingOf(lesson).read(lesson, lesson.file);
    return text ? { ...lesson, text: maskSecrets(text) } : undefined;
  } catch (error) {
    // A file in disorder must not hide the lessons. Changing one says what is wrong with it.
    if (error instanceof UserError) return lesson;
    throw error;
  }
}
