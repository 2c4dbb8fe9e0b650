/** The shared lessons as prose in `AGENTS.md`, for teammates whose agent has no hooks of ours. */

import { withBlock } from "../../base/files/marked_block.ts";
import { updateUserFile } from "../../base/files/user_file.ts";
import { backupsOf } from "../../base/home.ts";
import { LESSON_FOLDER } from "../../host/folders.ts";
import { realPath } from "../../store/project/checkout.ts";
import type { Workspace } from "../../store/project/workspace.ts";
import type { Lesson } from "../lessons/lesson.ts";
import { escapeNote } from "../lessons/notes.ts";
import { sharedLessonsAt } from "../lessons/shared_catalog.ts";
import { requireInside } from "./folder.ts";

const FILE = "AGENTS.md";

const HEADING = [
  "## Lessons for this repository",
  "",
  `Made by \`compound sync --agents-md\` from \`${LESSON_FOLDER}/\`. Change them there.`,
  "",
];

/** Makes the block say what the checkout's lessons do. `when` words a lesson's triggers. */
export function writeAgentsMd(
  { store, home, here }: Workspace,
  when: (lesson: Lesson) => string,
): { path: string; changed: boolean } {
  const root = realPath(here.root) ?? here.root;
  const path = `${root}/${FILE}`;
  requireInside(root, FILE);
  // By file, as dates differ between machines and the block should not.
  const items = sharedLessonsAt(store, here.root).sort((a, b) => a.file! < b.file! ? -1 : 1)
    .flatMap((lesson) => [`- ${escapeNote(lesson.text)}`, `  - ${escapeNote(when(lesson))}`]);
  const lines = items.length > 0 ? [...HEADING, ...items] : [];
  const changed = updateUserFile(path, (text) => {
    const after = withBlock(text ?? "", { name: "compound:lessons", path }, lines);
    return after === "" && text !== "" ? undefined : after;
  }, { backups: backupsOf(home) });
  return { path, changed };
}
