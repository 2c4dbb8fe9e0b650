import { shorten } from "../../lib/base/text.ts";
import type { Lesson } from "../../lib/learn/lessons/lesson.ts";
import { writtenAlready } from "../../lib/learn/lessons/written_already.ts";
import { findInstallation } from "../../lib/setup/doctor/installation.ts";
import type { Workspace } from "../../lib/store/project/workspace.ts";
import { warn } from "../base/terminal.ts";

/** Warns of a note that this project's sessions would read twice. */
export function warnOfRepeat({ home, here }: Workspace, lesson: Lesson): void {
  if (lesson.tier !== "note" || (lesson.project ?? here.project) !== here.project) return;
  const found = writtenAlready(lesson, findInstallation(home).launch);
  if (!found) return;
  warn(
    `${found.path} already says "${shorten(found.passage, 120)}"\n` +
      `  If that is the same, undo this with \`compound lesson remove ${lesson.id}\``,
  );
}
