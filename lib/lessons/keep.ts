/** Adding, finding and removing lessons, with the store and the person's files kept in step. */

import { UserError } from "../errors.ts";
import { backupsOf } from "../home.ts";
import { slashed } from "../paths.ts";
import { shortId } from "../short_id.ts";
import { appendToLedger } from "../store/ledger.ts";
import type { Workspace } from "../workspace.ts";
import { allLessons, lessonsById, lessonsByText, retireLesson, saveLesson } from "./catalog.ts";
import { decide } from "./decisions.ts";
import type { Draft } from "./draft.ts";
import type { Lesson } from "./lesson.ts";
import { eraseMemory, memoryFile, readMemory, writeMemory } from "./memory.ts";
import { eraseNote, noteFile, readNote, writeNote } from "./notes.ts";

const IN_INSTRUCTIONS = { write: writeNote, erase: eraseNote, read: readNote };
const IN_MEMORY = { write: writeMemory, erase: eraseMemory, read: readMemory };

function filingOf({ scope }: Lesson): typeof IN_INSTRUCTIONS {
  return scope === "memory" ? IN_MEMORY : IN_INSTRUCTIONS;
}

function identity(
  { scope, project, triggers }: Pick<Lesson, "scope" | "project" | "triggers">,
): string {
  return JSON.stringify([scope, project, triggers]);
}

/** The lesson that a draft repeats in everything but perhaps its tier. */
export function findTwin({ store }: Workspace, draft: Draft): Lesson | undefined {
  return lessonsByText(store, draft.text).find((lesson) => identity(lesson) === identity(draft));
}

/** Keeps a draft. If the same lesson is there already, `added` is false and nothing changes. */
export function addLesson(workspace: Workspace, draft: Draft): { lesson: Lesson; added: boolean } {
  const { store, home } = workspace;
  const { text, tier, scope, project, triggers } = draft;
  // One candidate accepted again at another tier is still one lesson, though its triggers may differ.
  const twin = findTwin(workspace, draft) ??
    lessonsByText(store, text).find((lesson) =>
      lesson.lineage === draft.lineage && lesson.scope === scope
    );
  if (twin?.tier === tier && asItStands(twin)) return { lesson: twin, added: false };

  const id = twin?.id ?? freeId(workspace, draft.lineage ?? shortId(text, identity(draft)), draft);
  const lesson: Lesson = {
    id,
    lineage: twin?.lineage ?? draft.lineage ?? id,
    created: twin?.created ?? Date.now(),
    tier,
    scope,
    project,
    text,
    why: draft.why ?? twin?.why ?? null,
    triggers,
    file: tier === "note" ? fileFor(workspace, draft, id) : null,
  };
  // The file comes first: it is the step that a person's own edits can make fail.
  if (lesson.file) filingOf(lesson).write(lesson, lesson.file, backupsOf(home));
  if (twin?.file && !lesson.file) filingOf(twin).erase(twin, twin.file, backupsOf(home));
  store.transaction(() => {
    const [raced] = lessonsById(store, id);
    if (raced && !twin) return;
    saveLesson(store, lesson);
    if (draft.lineage) decide(store, draft.lineage, "accepted");
    appendToLedger(store, "lesson_added", lesson.lineage, { id, tier, scope, project, text });
  });
  return { lesson, added: true };
}

/** `wanted`, unless another lesson has it: one candidate may lead to several. */
function freeId(workspace: Workspace, wanted: string, draft: Draft): string {
  const [holder] = lessonsById(workspace.store, wanted);
  return holder ? freeId(workspace, shortId(wanted, draft.text), draft) : wanted;
}

function fileFor({ home, here }: Workspace, { scope, project }: Draft, id: string): string {
  if (project === null) return noteFile("global", slashed(home.host));
  if (scope === "memory") return memoryFile(slashed(home.host), project, id);
  return noteFile("project", project === here.project ? here.root : project);
}

/** A lesson with any edit that was made to its note, or undefined if the note was deleted. */
function asItStands(lesson: Lesson): Lesson | undefined {
  if (!lesson.file) return lesson;
  try {
    const text = filingOf(lesson).read(lesson, lesson.file);
    return text === undefined ? undefined : { ...lesson, text };
  } catch (error) {
    // A file in disorder must not hide the lessons. Changing one says what is wrong with it.
    if (error instanceof UserError) return lesson;
    throw error;
  }
}

/** Every lesson, oldest first. */
export function listLessons({ store }: Pick<Workspace, "store">): Lesson[] {
  return allLessons(store).flatMap((lesson) => asItStands(lesson) ?? []);
}

/** The lesson with this id, of which the first few characters are enough. */
export function findLesson({ store }: Pick<Workspace, "store">, id: string): Lesson {
  const [lesson, ...others] = id === "" ? [] : lessonsById(store, id.toLowerCase());
  if (!lesson) throw new UserError(`No lesson has the id "${id}"`, "See `compound lesson list`");
  if (others.length === 0) return asItStands(lesson) ?? lesson;
  const ids = [lesson, ...others].map((each) => each.id).join(", ");
  throw new UserError(`Several lessons start with "${id}": ${ids}`, "Give more of the id");
}

/** Removes a lesson, and keeps mining from proposing it again. */
export function removeLesson({ store, home }: Workspace, lesson: Lesson): void {
  if (lesson.file) filingOf(lesson).erase(lesson, lesson.file, backupsOf(home));
  store.transaction(() => {
    retireLesson(store, lesson.id);
    decide(store, lesson.lineage, "removed");
    appendToLedger(store, "lesson_removed", lesson.lineage, { id: lesson.id });
  });
}
