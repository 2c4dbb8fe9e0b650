/** Bringing the themes up to date with the prompts, with work in proportion to what has changed. */

import { inBursts } from "../../store/bulk.ts";
import type { Store } from "../../store/store.ts";
import { callsOfSession } from "../history/calls.ts";
import { type Matcher, matchTheme } from "./method/matcher.ts";
import { promptsOfSession, promptsWhere } from "./prompts.ts";
import { regroup } from "./regroup.ts";
import { addSteps } from "./turns.ts";

/** A project with more prompts than this is grouped again only once it has grown by `GROWTH`. */
const ALWAYS_GROUPED = 400;
const GROWTH = 0.05;

/** A project that has prompts which its themes do not know of. */
export interface ChangedProject {
  project: string;
  ungrouped: number;
  total: number;
}

/** The projects whose themes are out of date, the longest job first. */
export function changedProjects(store: Store, only?: string): ChangedProject[] {
  return store.all<ChangedProject>(
    `SELECT project, count(*) AS ungrouped,
       (SELECT count(*) FROM prompts WHERE project = changed.project) AS total
     FROM prompts AS changed WHERE progress != 'grouped' AND coalesce(?, project) = project
     GROUP BY project HAVING sum(progress != 'matched') > 0 ORDER BY ungrouped DESC`,
    only ?? null,
  );
}

/** Updates the themes of one project. `decided` has the ids that must survive. */
export function refreshThemes(
  store: Store,
  { project, ungrouped, total }: ChangedProject,
  decided: ReadonlySet<string>,
): void {
  describePrompts(store, project);
  if (total <= ALWAYS_GROUPED || ungrouped >= total * GROWTH) regroup(store, project, decided);
  else matchNewPrompts(store, project);
}

/** Looks up the steps of prompts that were read apart from the rest of their session. */
export function describePrompts(store: Store, project: string): void {
  const sessions = store.all<{ session: string }>(
    "SELECT DISTINCT session FROM prompts WHERE project = ? AND progress != 'grouped' AND progress = 'read'",
    project,
  );
  const described = sessions.flatMap(({ session }) => {
    const prompts = promptsOfSession(store, session);
    addSteps(prompts, callsOfSession(store, session));
    return prompts;
  });
  inBursts(store, described, ({ id, steps, before }) => {
    store.run(
      "UPDATE prompts SET progress = 'described', steps = ?, before = ? WHERE id = ? AND progress = 'read'",
      ...[JSON.stringify(steps), JSON.stringify(before), id],
    );
  });
}

/** Adds each new prompt to the theme that it matches, if any, until the next grouping. */
function matchNewPrompts(store: Store, project: string): void {
  const themes = store.all<{ id: string; matcher: string }>(
    "SELECT id, matcher FROM themes WHERE project = ?",
    project,
  ).map(({ id, matcher }) => ({ id, matcher: JSON.parse(matcher) as Matcher }));
  const isNew = "project = ? AND progress != 'grouped' AND progress = 'described'";
  const matched = promptsWhere(store, isNew, project).map((
    { id, text, skill, theme },
  ) => [theme ?? (skill ? null : matchTheme(text, themes)?.id ?? null), id]);
  inBursts(store, matched, (values) => {
    store.run("UPDATE prompts SET progress = 'matched', theme = ? WHERE id = ?", ...values);
  });
}

/** After prompts were deleted: drops the themes that have none left, and has the rest regrouped. */
export function dropStaleThemes(store: Store): void {
  store.run("DELETE FROM themes WHERE NOT EXISTS (SELECT 1 FROM prompts WHERE theme = themes.id)");
  store.run("UPDATE prompts SET progress = 'described' WHERE progress != 'read'");
}
