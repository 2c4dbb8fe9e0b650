/** What the ledger knows of a skill that is to be proposed, and the row that a proposal adds. */

import { basename } from "node:path";
import { followLinks } from "../../base/files/entries.ts";
import { allUses } from "../../learn/history/uses.ts";
import { appendToLedger } from "../../store/ledger.ts";
import type { Store } from "../../store/store.ts";
import { forgeHistories } from "../forge/history.ts";
import { rowsOf } from "../forge/ledger.ts";
import { reusesOf } from "../forge/uses.ts";

/** Of a forged skill. */
export interface SkillRecord {
  forge: string;
  lineage: string;
  /** The blocking findings of each round of review. */
  blocking: number[];
  /** Its real uses since it was forged. */
  reuses: number;
}

export interface Contribution {
  skill: string;
  project: string;
  upstream: string;
  branch: string;
  url: string;
}

/** Undefined if no forge put a skill at this path. */
export function historyOf(store: Store, folder: string): SkillRecord | undefined {
  const placed = rowsOf(store, ["done", "install"]).findLast(({ skill, path }) =>
    skill === basename(folder) && followLinks(path) === followLinks(folder)
  );
  const history = placed && forgeHistories(store).find(({ start }) => start.forge === placed.forge);
  return history && {
    forge: history.start.forge,
    lineage: history.start.lineage,
    blocking: history.rounds.map(({ blocking }) => blocking),
    reuses: reusesOf(history, allUses(store)),
  };
}

export function recordContribution(
  store: Store,
  history: SkillRecord | undefined,
  contribution: Contribution,
): void {
  const detail = { forge: history?.forge ?? null, ...contribution };
  appendToLedger(store, "contrib", history?.lineage ?? contribution.skill, detail);
}
