/** The course of each forge, put together from the ledger alone. */

import type { Store } from "../../store/store.ts";
import { type Row, rowsOf } from "./ledger.ts";

/** All that the ledger has on one forge. */
export interface ForgeHistory {
  start: Row<"start">;
  rounds: Row<"round">[];
  /** How many rounds it was allowed, with what it was granted. */
  budget: number;
  close?: Row<"done" | "fail" | "clear">;
  /** The same row, if it installed a skill. */
  done?: Row<"done">;
  /** Where its skill was put last. */
  placed?: Row<"done" | "install">;
  applies: Row<"apply">[];
  verdict?: Row<"verdict">;
  /** Unless the skill has been installed again since. */
  retired?: Row<"retire">;
  /** Another forge's skill has taken the place of its own. */
  replaced: boolean;
  /** When its skill was first applied, replaced or retired, or else was made from a theme. */
  settled?: number;
}

export const STATUS_AFTER = { done: "done", fail: "failed", clear: "cleared" } as const;

const LATER_KINDS = [
  "round",
  "escalate",
  "done",
  "fail",
  "clear",
  "install",
  "apply",
  "verdict",
  "retire",
] as const;

/** Every forge, oldest first. */
export function forgeHistories(store: Store): ForgeHistory[] {
  // Starts are read first: a clock that was set back can put a forge's later rows before its start.
  const histories = new Map<string | null, ForgeHistory>(
    rowsOf(store, ["start"]).map((start) => [
      start.forge,
      { start, rounds: [], budget: start.budget, applies: [], replaced: false },
    ]),
  );
  for (const row of rowsOf(store, LATER_KINDS)) {
    const history = histories.get(row.forge);
    if (history) add(history, row, histories.values());
  }
  return [...histories.values()];
}

function add(
  history: ForgeHistory,
  row: Exclude<Row, Row<"start">>,
  all: Iterable<ForgeHistory>,
): void {
  switch (row.kind) {
    case "round":
      history.rounds.push(row);
      return;
    case "escalate":
      history.budget = row.budgetAfter;
      return;
    case "fail":
    case "clear":
      history.close ??= row;
      return;
    case "done":
      history.close = history.done = row;
      // A theme leaves no open problem to try the skill on. Its next prompt will bring the skill up.
      if (history.start.theme) history.settled ??= row.at;
      return place(history, row, all);
    case "install":
      return place(history, row, all);
    case "apply":
      history.applies.push(row);
      history.settled ??= row.at;
      return;
    case "verdict":
      history.verdict = row;
      return;
    case "retire":
      history.retired = row;
      history.settled ??= row.at;
  }
}

function place(
  history: ForgeHistory,
  row: Row<"done" | "install">,
  all: Iterable<ForgeHistory>,
): void {
  for (const other of all) {
    if (other === history || !other.placed || !supersedes(row, other.placed)) continue;
    other.replaced = true;
    other.settled ??= row.at;
  }
  history.placed = row;
  history.replaced = false;
  history.retired = undefined;
}

/** Paths do not tell: they differ between a project's worktrees, and between machines. */
function supersedes(later: Row<"done" | "install">, earlier: Row<"done" | "install">): boolean {
  if (later.skill !== earlier.skill) return false;
  return earlier.scope === "global" ? later.scope === "global" : later.project === earlier.project;
}
