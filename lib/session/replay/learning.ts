/** How the lessons of a replay come to be. */

import { saveLesson } from "../../learn/lessons/catalog.ts";
import { recordDecision } from "../../learn/lessons/decisions.ts";
import type { Lesson } from "../../learn/lessons/lesson.ts";
import { acceptUnchanged } from "../../learn/queue/arm.ts";
import { canGuard, listCandidates } from "../../learn/queue/candidates.ts";
import { findCandidates, updateBacktests } from "../../learn/queue/mine.ts";
import { ALL_SOURCES } from "../../learn/sources/sources.ts";
import type { Store } from "../../store/store.ts";

export const LEARNING = ["confirmed", "all", "none"] as const;

export interface Learning {
  /** Which candidates are kept when a session starts. */
  learn: typeof LEARNING[number];
  /** Keeps those that pass their backtest as guards. */
  guards: boolean;
}

/** Adds one of the person's own lessons. */
export function adopt(store: Store, lesson: Lesson): void {
  saveLesson(store, lesson);
  recordDecision(store, lesson.lineage, "accepted");
}

/** Mines the sessions with new calls, and keeps the candidates that are due. False if none was. */
export function learn(store: Store, at: number, { learn, guards }: Learning): boolean {
  if (learn === "none") return false;
  // A candidate is made anew from all its evidence, and one that was kept goes on gathering more.
  store.run("DELETE FROM evidence WHERE candidate IN (SELECT candidate FROM decisions)");
  findCandidates(store);
  // At most sessions nothing is due, and testing every candidate each time would be quadratic.
  const due = dueCandidates(store, learn === "confirmed");
  if (due.size === 0) return false;
  updateBacktests(store, due);
  for (const id of due) {
    const [candidate] = listCandidates({ index: store, own: store }, {}, id);
    if (!candidate || candidate.verdict) continue;
    acceptUnchanged(store, candidate, guards && canGuard(candidate) ? "guard" : "reminder", at);
  }
  return true;
}

/** The ids of the undecided candidates that can be kept as lessons. */
function dueCandidates(store: Store, mustBeConfirmed: boolean): Set<string> {
  // A candidate has occurred at least once in each of its sessions, and that is quicker to ask.
  const sql = `SELECT id FROM candidates WHERE source = ?1 AND times >= ?2 AND project IS NOT ''
    AND id NOT IN (SELECT candidate FROM decisions)
    AND (SELECT count(DISTINCT session) FROM evidence WHERE candidate = id) >= ?2`;
  const due = ALL_SOURCES.flatMap(([source, { isLesson, confirmAfter }]) => {
    const sessions = mustBeConfirmed ? confirmAfter : 0;
    return isLesson && sessions !== undefined
      ? store.all<{ id: string }>(sql, source, sessions)
      : [];
  });
  return new Set(due.map(({ id }) => id));
}
