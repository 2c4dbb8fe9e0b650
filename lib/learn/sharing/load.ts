/** The part of a sync that needs the YAML parser. A session with no changed file never loads it. */

import { shortId } from "../../base/short_id.ts";
import type { Place } from "../../store/project/records.ts";
import type { Store } from "../../store/store.ts";
import { lessonsById } from "../lessons/catalog.ts";
import { lessonOf } from "../lessons/draft.ts";
import type { Lesson } from "../lessons/lesson.ts";
import { sharedLessonsAt } from "../lessons/shared_catalog.ts";
import type { Folder } from "./folder.ts";
import { idFromName, type LessonFile } from "./lesson_file.ts";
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
  const lessons = files.map((parsed): Lesson => {
    const { file, draft } = parsed;
    const id = idHere(store, parsed, project);
    const known = store.get<{ lineage: string }>("SELECT lineage FROM lessons WHERE id = ?", id);
    const created = parsed.created ?? firstSeen.get(id) ?? Date.now();
    const lesson = lessonOf(draft, { id, lineage: known?.lineage ?? id, created });
    return { ...lesson, file: `${root}/${file}`, shared: true };
  });
  return { lessons, problems };
}

/**
 * A file may have the id of the person's own lesson, and two projects may each have a `testing.md`
 * with no id. Unless it says the same, it gets another id, and so its own deliveries and suspension.
 */
function idHere(store: Store, { file, id, draft }: LessonFile, project: string): string {
  const own = shortId(id, project);
  const said = ({ text, tier, triggers }: Lesson): string => JSON.stringify([text, tier, triggers]);
  const [mine] = lessonsById(store, id).filter(({ shared }) => !shared);
  if (mine && said(mine) !== said(lessonOf(draft, mine))) return own;
  if (id !== idFromName(file)) return id;
  if (store.get("SELECT 1 FROM lessons WHERE id = ?", own)) return own;
  const holders = store.all<Pick<Lesson, "project" | "text">>(
    `SELECT project, text FROM shared_lessons WHERE id = ?1
     UNION SELECT project, text FROM lessons WHERE id = ?1`,
    id,
  );
  const isSame = holders.some((each) => each.project === project || each.text === draft.text);
  return isSame || holders.length === 0 ? id : own;
}
