/** The part of a sync that needs the YAML parser. A session with no changed file never loads it. */

import { lessonOf } from "../lessons/draft.ts";
import type { Lesson } from "../lessons/lesson.ts";
import { sharedLessonsAt } from "../lessons/shared_catalog.ts";
import type { Place } from "../project/records.ts";
import type { Store } from "../store/store.ts";
import type { Folder } from "./folder.ts";
import { parseFolder } from "./parse_folder.ts";
import type { Problem } from "./problem.ts";

/** A folder's files as lessons. One that this store has known keeps its lineage and its date. */
export function lessonsIn(
  store: Store,
  folder: Folder,
  { root, project }: Place,
): { lessons: Lesson[]; problems: Problem[] } {
  const { files, problems } = parseFolder(folder, project);
  const firstSeen = new Map(sharedLessonsAt(store, root).map(({ id, created }) => [id, created]));
  const lessons = files.map(({ file, id, created, draft }): Lesson => {
    const known = store.get<{ lineage: string }>("SELECT lineage FROM lessons WHERE id = ?", id);
    created ??= firstSeen.get(id) ?? Date.now();
    const lesson = lessonOf(draft, { id, lineage: known?.lineage ?? id, created });
    return { ...lesson, file: `${root}/${file}`, shared: true };
  });
  return { lessons, problems };
}
