/** Bringing the forges' own rows in line with the ledger, which an import may have added to. */

import type { Home } from "../../base/home.ts";
import type { Store } from "../../store/store.ts";
import type { Forge } from "./forge.ts";
import { forgeHistories, type ForgeHistory, STATUS_AFTER } from "./history.ts";
import { forgeById, insertForge } from "./records.ts";
import { archivedScratch } from "./scratch.ts";

/** Marks each skill that the ledger shows as applied, replaced or retired. */
export function markTriedSkills(store: Store): void {
  const sql = "UPDATE forges SET settled = ? WHERE id = ? AND settled IS NULL";
  for (const { start, settled } of forgeHistories(store)) {
    if (settled !== undefined) store.run(sql, settled, start.forge);
  }
}

/**
 * Makes the forges that closed on another machine known here, so that their skills can be applied
 * and judged. One that is still open belongs to that machine, where its draft is.
 */
export function adoptClosedForges(store: Store, home: Home): void {
  for (const history of forgeHistories(store)) {
    const { start, close } = history;
    if (close && !forgeById(store, start.forge)) insertForge(store, forgeOf(home, history, close));
  }
  markTriedSkills(store);
}

function forgeOf(
  home: Home,
  { start, done }: ForgeHistory,
  close: NonNullable<ForgeHistory["close"]>,
): Forge {
  const { forge: id, name, lineage, project, session, summary } = start;
  return {
    id,
    name,
    lineage,
    project,
    root: project,
    session,
    summary,
    directory: archivedScratch(home, { id, name }),
    status: STATUS_AFTER[close.kind],
    step: close.step,
    steps: close.steps,
    phase: "imported",
    budget: close.budget,
    started: start.at,
    updated: close.at,
    closed: close.at,
    message: close.message,
    skill: done?.skill ?? null,
    settled: null,
  };
}
