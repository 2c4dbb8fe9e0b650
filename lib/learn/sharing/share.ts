/** Turning a lesson into a file of the checkout, and changing one that is a file already. */

import { UserError } from "../../base/errors.ts";
import { entryAt } from "../../base/files/entries.ts";
import { updateUserFile } from "../../base/files/user_file.ts";
import { backupsOf } from "../../base/home.ts";
import { MAX_LESSON_FILE_BYTES } from "../../base/limits.ts";
import { LESSON_FOLDER } from "../../host/folders.ts";
import { changeInStep } from "../../store/in_step.ts";
import { appendToLedger } from "../../store/ledger.ts";
import { realPath } from "../../store/project/checkout.ts";
import type { Workspace } from "../../store/project/workspace.ts";
import { requireKnown } from "../lessons/amend.ts";
import { retireLesson } from "../lessons/catalog.ts";
import { recordChange } from "../lessons/changes.ts";
import { type Draft, lessonOf } from "../lessons/draft.ts";
import { findLesson, sharedFileHere } from "../lessons/keep.ts";
import type { Lesson } from "../lessons/lesson.ts";
import { sharedLessonsAt } from "../lessons/shared_catalog.ts";
import { examplesFor, holds } from "./examples.ts";
import { fileText, reviseText } from "./file_text.ts";
import { isLessonName, requireInside } from "./folder.ts";
import { type Example, parseLessonFile } from "./lesson_file.ts";
import { toPortable } from "./portable.ts";
import { syncCheckout } from "./sync.ts";

export interface ShareOptions {
  /** The person's home folder, which the file must not name. */
  userHome: string;
  /** The file's name. By default, the first words of the text. */
  name?: string;
}

const NAME_WORDS = 6;

/**
 * Writes a lesson to a file in this checkout, and returns it is loaded from there. The file
 * takes the place of a project's lesson. A global one goes on holding in the person's other projects.
 */
export async function shareLesson(
  workspace: Workspace,
  lesson: Lesson,
  { userHome, name }: ShareOptions,
): Promise<Lesson> {
  const { store, home, here } = workspace;
  requireShareable(workspace, lesson);
  requireKnown(lesson);
  const root = realPath(here.root) ?? here.root;
  for (const folder of [".claude", LESSON_FOLDER]) requireInside(root, folder);
  const draft = forFile(workspace, { ...lesson, why: lesson.why ?? undefined }, userHome);
  const file = freeFile(root, name, { ...lesson, text: draft.text });
  const text = fileText({ lesson: lessonOf(draft, lesson), examples: examplesFor(draft) });
  requireLoadable(file, text);
  store.transaction(() => {
    const [path, backups] = [`${root}/${file}`, backupsOf(home)];
    changeInStep(store, [path], () => updateUserFile(path, (old) => old ?? text, { backups }));
    if (lesson.project !== null) retireLesson(store, lesson.id);
    appendToLedger(store, "lesson_shared", lesson.lineage, { id: lesson.id, file });
  });
  await syncCheckout(store, here, { force: true });
  return loadedFrom(workspace, `${root}/${file}`) ?? findLesson(workspace, lesson.id);
}

/** The lesson of a file. Its id changes when it departs from a global lesson that it was made from. */
function loadedFrom({ store, here }: Workspace, path: string): Lesson | undefined {
  return sharedLessonsAt(store, here.root).find(({ file }) => file === path);
}

/** Makes a shared lesson's file say what `wanted` does. Examples that no longer hold are replaced. */
export async function reviseSharedLesson(
  workspace: Workspace,
  before: Lesson,
  wanted: Draft,
  userHome: string,
): Promise<Lesson> {
  const file = sharedFileHere(workspace, before);
  if (wanted.tier === "note" || wanted.scope !== "project") {
    throw new UserError(
      "A shared lesson is a reminder or a guard of its project",
      `Remove it with \`compound lesson remove ${before.id}\`, and add it again as you want it`,
    );
  }
  const lesson = lessonOf(forFile(workspace, wanted, userHome), before);
  updateUserFile(file, (old = "") => {
    const { examples } = parseLessonFile({ file, text: old }, "");
    const text = reviseText(old, { lesson: before, examples }, {
      lesson,
      examples: examplesAfter(examples, before, lesson),
    });
    requireLoadable(file, text);
    return text;
  }, { backups: backupsOf(workspace.home) });
  await syncCheckout(workspace.store, workspace.here);
  const after = loadedFrom(workspace, file) ?? findLesson(workspace, before.id);
  recordChange(workspace.store, before, after);
  return after;
}

function examplesAfter(examples: readonly Example[], before: Lesson, after: Lesson): Example[] {
  const keyOf = ({ probe }: Example): string => JSON.stringify(probe);
  const old = new Set([...examples, ...examplesFor(before)].map(keyOf));
  return [
    // One that failed before is a finding of `lesson test`, and not ours to hide.
    ...examples.filter((each) => holds(after, each) || !holds(before, each)),
    ...examplesFor(after).filter((each) => !old.has(keyOf(each))),
  ];
}

function forFile({ here }: Workspace, draft: Draft, home: string): Draft {
  return toPortable(draft, { roots: [here.root, here.project], home });
}

function requireShareable({ here }: Workspace, { id, tier, scope, project, file }: Lesson): void {
  if (tier === "note") {
    throw new UserError(
      `A note is not shared as a lesson file, because Claude Code loads it from ${file}`,
      scope === "project"
        ? "Commit that file, and the team has the note"
        : `Run \`compound lesson move ${id} --scope project\`, and commit the file that it names`,
    );
  }
  if (project === null || project === here.project) return;
  throw new UserError(`This lesson belongs to the project ${project}`, "Run the command there");
}

function requireLoadable(file: string, text: string): void {
  if (new TextEncoder().encode(text).length > MAX_LESSON_FILE_BYTES) {
    throw new UserError("The lesson is too large for a lesson file", "Split it into several");
  }
  parseLessonFile({ file, text }, "");
}

function freeFile(root: string, name: string | undefined, { id, text }: Lesson): string {
  if (name !== undefined && !(/^\w[\w.-]{0,99}$/.test(name) && isLessonName(`${name}.md`))) {
    throw new UserError(
      `A lesson file cannot be named "${name}"`,
      "Use letters, digits and dashes",
    );
  }
  const words = text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").match(/[a-z0-9]+/g);
  const slug = (words ?? ["lesson"]).slice(0, NAME_WORDS).join("-").slice(0, 60);
  const names = name === undefined ? [slug, `${slug}-${id}`] : [name.replace(/\.md$/i, "")];
  const files = names.filter((each) => isLessonName(`${each}.md`))
    .map((each) => `${LESSON_FOLDER}/${each}.md`);
  const free = files.find((file) => !entryAt(`${root}/${file}`));
  if (free) return free;
  throw new UserError(`${files.at(-1)} exists already`, "Choose another name with --name");
}
