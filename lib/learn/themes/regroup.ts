/** Grouping a project's prompts afresh, in such a way that a theme keeps its id. */

import { shortId } from "../../base/short_id.ts";
import { inBatches, inBursts } from "../../store/bulk.ts";
import type { Store } from "../../store/store.ts";
import { carryIds } from "./method/carry_ids.ts";
import { groupPrompts } from "./method/group_prompts.ts";
import { mergeThemes } from "./method/merge_themes.ts";
import type { Theme } from "./method/theme.ts";
import { promptsOfProject, type StoredPrompt } from "./prompts.ts";

interface Named extends Theme {
  id: string | undefined;
  merged: boolean;
}

const PROMPTS_PER_STATEMENT = 1000;

/** Replaces a project's themes. One that was merged, or whose id is in `decided`, always survives. */
export function regroup(store: Store, project: string, decided: ReadonlySet<string>): void {
  const prompts = promptsOfProject(store, project);
  const members = Map.groupBy(prompts, ({ theme }) => theme);
  const earlier = store.all<{ id: string; merged: number }>(
    "SELECT id, merged FROM themes WHERE project = ? ORDER BY rank",
    project,
  ).map((row) => ({ ...row, prompts: members.get(row.id)?.map(({ id }) => id) ?? [] }));

  const groups = groupPrompts(prompts);
  const ids = carryIds(earlier, groups);
  let themes = groups.map((group, place): Named => ({ ...group, id: ids[place], merged: false }));
  const settled = earlier.filter(({ id, merged }) => merged || decided.has(id));
  const settledIds = new Set(settled.map(({ id }) => id));
  for (const { id, merged, prompts: own } of settled) {
    if (merged || !ids.includes(id)) {
      themes = reclaim({ id, merged: merged === 1, prompts: own }, themes, prompts, settledIds);
    }
  }
  saveThemes(store, project, themes, prompts, new Set(earlier.map(({ id }) => id)));
}

/** Makes one theme of an earlier one's prompts and of the groups that mostly consist of them. */
function reclaim(
  { id, merged, prompts: ids }: { id: string; merged: boolean; prompts: string[] },
  themes: readonly Named[],
  prompts: readonly StoredPrompt[],
  settled: ReadonlySet<string>,
): Named[] {
  const own = new Set(ids);
  const isPart = (theme: Named): boolean =>
    theme.id === id || !settled.has(theme.id ?? "") &&
      theme.prompts.filter((prompt) => own.has(prompt)).length * 2 >= theme.prompts.length;
  const whole = mergeThemes([{ prompts: ids }, ...themes.filter(isPart)], prompts);
  if (!whole) return [...themes];
  const rest = themes.filter((theme) => !isPart(theme))
    .map((theme) => ({ ...theme, prompts: theme.prompts.filter((prompt) => !own.has(prompt)) }));
  return rest.toSpliced(Math.max(themes.findIndex(isPart), 0), 0, { ...whole, id, merged });
}

function saveThemes(
  store: Store,
  project: string,
  themes: readonly Named[],
  prompts: readonly StoredPrompt[],
  taken: Set<string>,
): void {
  const themeOf = new Map<string, string>();
  const named = themes.filter((theme) => theme.prompts.length > 0).map((theme) => {
    const id = theme.id ?? mintId(theme, taken);
    for (const prompt of theme.prompts) themeOf.set(prompt, id);
    return { ...theme, id };
  });
  const moved = prompts.filter(({ id, theme }) => theme !== (themeOf.get(id) ?? null))
    .map(({ id }) => [id, themeOf.get(id) ?? null]);
  // Ids are carried by way of the prompts, so both tables change together.
  store.transaction(() => {
    store.run("DELETE FROM themes WHERE project = ?", project);
    named.forEach((theme, rank) => saveTheme(store, project, rank, theme));
    // SQLite keeps a copy of each page that a statement changes, until that statement ends.
    for (const batch of inBatches(moved, PROMPTS_PER_STATEMENT)) {
      store.run(
        `UPDATE prompts SET theme = value ->> 1, progress = iif(progress = 'read', 'read', 'grouped')
         FROM json_each(?) WHERE prompts.id = value ->> 0`,
        JSON.stringify(batch),
      );
    }
  });
  inBursts(store, inBatches(prompts.map(({ id }) => id), PROMPTS_PER_STATEMENT), (batch) => {
    store.run(
      `UPDATE prompts SET progress = 'grouped'
       WHERE id IN (SELECT value FROM json_each(?)) AND progress IN ('described', 'matched')`,
      JSON.stringify(batch),
    );
  });
}

/** An id that follows from the first prompt, so that an index that is made again has the same. */
function mintId({ prompts: [first] }: Theme, taken: Set<string>): string {
  let id = shortId("theme", first!);
  while (taken.has(id)) id = shortId(id);
  taken.add(id);
  return id;
}

function saveTheme(
  store: Store,
  project: string,
  rank: number,
  theme: Named & { id: string },
): void {
  const { id, proposed, merged, kind, representative, steps, matcher } = theme;
  store.run(
    "REPLACE INTO themes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
    ...[id, project, rank, Number(proposed), Number(merged), kind, representative],
    ...[JSON.stringify(steps), JSON.stringify(matcher)],
  );
}

/** Makes one theme of several of a project's. It has the first one's id, through every regrouping. */
export function saveMerger(
  store: Store,
  project: string,
  parts: readonly { id: string; prompts: string[] }[],
): void {
  const whole = mergeThemes(parts, promptsOfProject(store, project))!;
  const [id, ids] = [parts[0]!.id, JSON.stringify(parts.map(({ id }) => id))];
  const AMONG = "IN (SELECT value FROM json_each(?1))";
  store.transaction(() => {
    const ranks = store.all<{ rank: number }>(
      `DELETE FROM themes WHERE id ${AMONG} RETURNING rank`,
      ids,
    );
    store.run(`UPDATE prompts SET theme = ?2 WHERE theme ${AMONG}`, ids, id);
    saveTheme(store, project, Math.min(...ranks.map(({ rank }) => rank)), {
      ...whole,
      id,
      merged: true,
    });
  });
}
