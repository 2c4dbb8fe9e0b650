/** Adding, finding, revising and removing lessons, with the store and the files kept in step. */

import { UserError } from "../../base/errors.ts";
import { updateUserFile } from "../../base/files/user_file.ts";
import { backupsOf } from "../../base/home.ts";
import { shortId } from "../../base/short_id.ts";
import { changeInStep } from "../../store/in_step.ts";
import { appendToLedger } from "../../store/ledger.ts";
import type { Workspace } from "../../store/project/workspace.ts";
import { allLessons, lessonsById, lessonsByText, retireLesson } from "./catalog.ts";
import { identityOf, saveChange } from "./changes.ts";
import { recordDecision } from "./decisions.ts";
import { type Draft, lessonOf } from "./draft.ts";
import { fileFor, refile, withFileEdits } from "./filing.ts";
import type { Lesson } from "./lesson.ts";
import { loadedAt } from "./lookup.ts";
import { replaceSharedLessons, sharedLessonsAt } from "./shared_catalog.ts";

/** A store, seen from a checkout if there is one. */
type StoreView = Pick<Workspace, "store"> & Partial<Pick<Workspace, "here">>;

/** The lesson that a draft repeats in everything but perhaps its tier. */
export function findTwin(workspace: Workspace, draft: Draft): Lesson | undefined {
  // A note is also known by the words that it had before it was edited or deleted by hand.
  const own = lessonsByText(workspace.store, draft.text).filter(({ shared }) => !shared);
  const alike = [...listLessons(workspace).filter(({ text }) => text === draft.text), ...own];
  // One candidate accepted again at another tier is still one lesson, though its triggers may differ.
  return alike.find((lesson) => identityOf(lesson) === identityOf(draft)) ??
    alike.find(({ lineage, scope }) => lineage === draft.lineage && scope === draft.scope);
}

/** Keeps a draft. If the same lesson is there already, `added` is false and nothing changes. */
export function addLesson(workspace: Workspace, draft: Draft): { lesson: Lesson; added: boolean } {
  const { store } = workspace;
  return store.transaction(() => {
    if (draft.lineage) recordDecision(store, draft.lineage, "accepted");
    const twin = findTwin(workspace, draft);
    if (!twin) return { lesson: createLesson(workspace, draft), added: true };
    const standing = withFileEdits(twin);
    if (standing?.tier === draft.tier && standing.mode === draft.mode) {
      return { lesson: standing, added: false };
    }
    const why = draft.why ?? twin.why ?? undefined;
    return { lesson: reviseLesson(workspace, twin, { ...draft, why }), added: true };
  });
}

function createLesson(workspace: Workspace, draft: Draft): Lesson {
  let id = draft.lineage ?? shortId(identityOf(draft));
  // One candidate may lead to several lessons, and an edited lesson keeps the id of its first words.
  while (lessonsById(workspace.store, id).length > 0) id = shortId(id, draft.text);
  const origin = { id, lineage: draft.lineage ?? id, created: Date.now() };
  const file = draft.tier === "note" ? fileFor(workspace, { ...draft, id }) : null;
  const lesson = { ...lessonOf(draft, origin), file };
  refile(workspace, undefined, lesson);
  saveChange(workspace.store, undefined, lesson);
  return lesson;
}

/** Makes one of the person's own lessons what `draft` says. It keeps its id and its history. */
export function reviseLesson(workspace: Workspace, before: Lesson, draft: Draft): Lesson {
  if (before.shared) {
    throw new UserError(
      `This lesson is shared as a ${before.tier}, in ${before.file}`,
      `Change that file, or use \`compound lesson move ${before.id}\``,
    );
  }
  const stays = before.scope === draft.scope && withFileEdits(before) ? before.file : null;
  const file = draft.tier === "note" ? stays ?? fileFor(workspace, { ...before, ...draft }) : null;
  const after = { ...lessonOf(draft, before), file };
  return workspace.store.transaction(() => {
    refile(workspace, before, after);
    saveChange(workspace.store, before, after);
    return after;
  });
}

/** The lessons in the store. Of this project's shared ones, those that this checkout has. */
function storedLessons({ store, here }: StoreView): Lesson[] {
  const inFiles = here ? sharedLessonsAt(store, here.root) : [];
  const ids = new Set(inFiles.map(({ id }) => id));
  return allLessons(store)
    .filter(({ id, shared, project }) => !ids.has(id) && !(shared && project === here?.project))
    .concat(inFiles)
    .sort((a, b) => a.created - b.created);
}

/** Every lesson, oldest first. */
export function listLessons(view: StoreView): Lesson[] {
  return storedLessons(view).flatMap((lesson) => withFileEdits(lesson) ?? []);
}

/** The lesson with this id, of which the first few characters are enough. */
export function findLesson(view: StoreView, id: string): Lesson {
  const prefix = id.toLowerCase();
  const seen = storedLessons(view).filter((lesson) => lesson.id.startsWith(prefix));
  const found = seen.length > 0 ? seen : lessonsById(view.store, prefix);
  const [lesson, ...others] = id === "" ? [] : found;
  if (!lesson) throw new UserError(`No lesson has the id "${id}"`, "See `compound lesson list`");
  if (others.length === 0) return withFileEdits(lesson) ?? lesson;
  const ids = found.map((each) => each.id).join(", ");
  throw new UserError(`Several lessons start with "${id}": ${ids}`, "Give more of the id");
}

/** The file of a shared lesson. A command changes no checkout but the one that it is run in. */
export function sharedFileHere({ store, here }: Workspace, lesson: Lesson): string {
  const file = sharedLessonsAt(store, here.root).find(({ id }) => id === lesson.id)?.file;
  if (file) return file;
  throw new UserError(
    `This lesson is shared in another checkout, as ${lesson.file}`,
    "Run the command there",
  );
}

/** Removes a lesson with its note or its file, and keeps mining from proposing it again. */
export function removeLesson(workspace: Workspace, lesson: Lesson): void {
  const { store } = workspace;
  store.transaction(() => {
    if (lesson.shared) removeShared(workspace, lesson);
    else {
      refile(workspace, lesson, undefined);
      retireLesson(store, lesson.id);
    }
    recordDecision(store, lesson.lineage, "removed");
    appendToLedger(store, "lesson_removed", lesson.lineage, { id: lesson.id });
  });
}

function removeShared(workspace: Workspace, lesson: Lesson): void {
  const { store, home, here } = workspace;
  const file = sharedFileHere(workspace, lesson);
  const backups = backupsOf(home);
  changeInStep(store, [file], () => updateUserFile(file, () => undefined, { backups }));
  const rest = sharedLessonsAt(store, here.root).filter(({ id }) => id !== lesson.id);
  replaceSharedLessons(store, { root: loadedAt(store, here.root)!.root, stamp: null }, rest);
}
