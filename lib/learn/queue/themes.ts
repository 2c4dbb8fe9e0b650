/** Themes as a person sees them. */

import { forgedLineages } from "../../store/ledger.ts";
import type { Store } from "../../store/store.ts";
import { isCovered } from "../lessons/covered.ts";
import { allVerdicts, type QueueVerdict } from "../lessons/decisions.ts";
import { boundsOf, type Filter } from "../mining/overview.ts";
import type { Theme } from "../themes/method/theme.ts";
import { changedProjects, refreshThemes } from "../themes/refresh.ts";
import { SNOOZE_KEY, THEME_TEXT } from "../themes/waiting.ts";
import type { Stores } from "./candidates.ts";

export interface ListedTheme extends Omit<Theme, "representative"> {
  id: string;
  project: string;
  /** The times of its first prompt and of its last. */
  earliest: number;
  latest: number;
  state: "waiting" | "snoozed" | QueueVerdict;
}

type Packed = "prompts" | "steps" | "matcher";
type Row = Omit<ListedTheme, Packed | "proposed"> & Record<Packed, string> & { proposed: number };

/** How many themes are shown unasked, over all projects. */
const MAX_PROPOSED = 10;

// A rank says nothing across projects, so the proposed themes go by how often they came up.
const THEMES = `
  SELECT themes.id, themes.project, proposed, kind, themes.steps, matcher, ${THEME_TEXT} AS text,
    count(DISTINCT session) AS sessions, min(at) AS earliest, max(at) AS latest,
    json_group_array(member.id) AS prompts
  FROM themes CROSS JOIN prompts AS member INDEXED BY prompts_by_theme ON theme = themes.id
  WHERE themes.id >= ?1 AND themes.id < ?1 || '~' AND at >= ?2
    AND coalesce(?3, themes.project) = themes.project AND proposed >= ?4
  GROUP BY themes.id ORDER BY proposed * sessions DESC, rank, sessions DESC`;

/** Brings the themes of every project, or of one, up to date with the index. */
export function updateThemes({ index, own }: Stores, project?: string): void {
  const decided = decidedIds(own);
  for (const changed of changedProjects(index, project)) refreshThemes(index, changed, decided);
}

/** The ids of all that the person has accepted, declined or forged a skill from. */
export function decidedIds(own: Store): Set<string> {
  return new Set([...allVerdicts(own).keys(), ...forgedLineages(own)]);
}

/**
 * The themes with prompts inside `filter`, best first. One is `proposed` only while it waits, and no
 * lesson comes up at its typical prompt.
 */
export function listThemes(stores: Stores, filter: Filter = {}, prefix = ""): ListedTheme[] {
  return themesOf(stores.index.all<Row>(THEMES, prefix, ...boundsOf(filter), 0), stores.own);
}

/** Those of `listThemes` that are `proposed`. The others, which may be hundreds, are not read. */
export function proposedThemes({ index, own }: Stores, filter: Filter): ListedTheme[] {
  return themesOf(index.all<Row>(THEMES, "", ...boundsOf(filter), 1), own)
    .filter(({ proposed }) => proposed);
}

function themesOf(rows: readonly Row[], own: Store): ListedTheme[] {
  const [verdicts, forged] = [allVerdicts(own), forgedLineages(own)];
  const snoozed = new Set(
    own.all<{ key: string }>(
      "SELECT key FROM meta WHERE key GLOB ? AND value > ?",
      ...[`${SNOOZE_KEY}*`, Date.now()],
    ).map(({ key }) => key.slice(SNOOZE_KEY.length)),
  );
  let room = MAX_PROPOSED;
  return rows.map((row) => {
    const state = verdicts.get(row.id) ??
      (forged.has(row.id) ? "accepted" : snoozed.has(row.id) ? "snoozed" : "waiting");
    const isOpen = row.proposed === 1 && state === "waiting" && room > 0 &&
      !isCovered(own, row.text, { project: row.project, root: row.project });
    if (isOpen) room--;
    return {
      ...row,
      state,
      proposed: isOpen,
      prompts: JSON.parse(row.prompts),
      steps: JSON.parse(row.steps),
      matcher: JSON.parse(row.matcher),
    };
  });
}
