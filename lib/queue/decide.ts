/** Accepting and declining candidates. */

import { UserError } from "../errors.ts";
import { sourceIndexes } from "../history/source.ts";
import { decide } from "../lessons/decisions.ts";
import { checkedText, draftLesson, requirePassing } from "../lessons/draft.ts";
import { addLesson, listLessons } from "../lessons/keep.ts";
import type { Lesson, Tier } from "../lessons/lesson.ts";
import { readSettings } from "../settings.ts";
import { appendToLedger } from "../store/ledger.ts";
import { openStore } from "../store/open.ts";
import type { Workspace } from "../workspace.ts";
import { type Candidate, canGuard, listCandidates, triggersOf } from "./candidates.ts";

/** How to accept a candidate. */
export interface Acceptance {
  tier?: Tier;
  text?: string;
  /** Arms a guard whatever its backtest. */
  force?: boolean;
}

/** The candidates whose id starts with `prefix`: from the person's own history, else from another. */
export function candidatesById({ store, home }: Workspace, prefix: string): Candidate[] {
  let found = listCandidates({ index: store, own: store }, {}, prefix);
  for (const directory of sourceIndexes(home.state)) {
    if (found.length > 0) break;
    using index = openStore(directory);
    found = listCandidates({ index, own: store }, {}, prefix);
  }
  return found;
}

/** The candidate with this id, of which the first few characters are enough. */
export function findCandidate(workspace: Workspace, id: string): Candidate {
  const found = id === "" ? [] : candidatesById(workspace, id.toLowerCase());
  const [candidate, ...others] = found;
  if (!candidate) {
    throw new UserError(`No candidate has the id "${id}"`, "See `compound queue list`");
  }
  if (others.length === 0) return candidate;
  const ids = found.map((each) => each.id).join(", ");
  throw new UserError(`Several candidates start with "${id}": ${ids}`, "Give more of the id");
}

/** Keeps a candidate as a lesson, in the project where it arose. */
export function accept(
  workspace: Workspace,
  candidate: Candidate,
  { tier, text, force = false }: Acceptance = {},
): { lesson: Lesson; added: boolean } {
  const kept = candidate.verdict === "accepted" && lessonFrom(workspace, candidate);
  if (kept && text === undefined && (tier ?? kept.tier) === kept.tier) {
    return { lesson: kept, added: false };
  }
  if (kept && text !== undefined && text !== kept.text) {
    throw new UserError(
      `This candidate is a lesson already: ${kept.text}`,
      `To reword it, run \`compound lesson remove ${kept.id}\` first`,
    );
  }
  if (tier === "guard" && !force) requirePassing(candidate.backtest);
  return addLesson(
    workspace,
    draftLesson({
      text: text ?? (kept || candidate).text,
      tier,
      scope: candidate.project === null ? "global" : "project",
      project: candidate.project || workspace.here.project,
      triggers: triggersOf(candidate, tier === "guard"),
      lineage: candidate.id,
    }),
  );
}

function lessonFrom(workspace: Workspace, { id }: Candidate): Lesson | undefined {
  return listLessons(workspace).find(({ lineage }) => lineage === id);
}

/** Whether `guard.auto` would arm a candidate without asking. */
export function armsItself({ home }: Workspace, candidate: Candidate): boolean {
  return candidate.status === "confirmed" && candidate.verdict === undefined &&
    canGuard(candidate) &&
    readSettings(home.state, candidate.project ?? undefined)["guard.auto"];
}

/** Takes a candidate out of the queue for good. Its evidence stays. */
export function decline(workspace: Workspace, candidate: Candidate, why?: string): void {
  const kept = lessonFrom(workspace, candidate);
  if (kept) {
    throw new UserError(
      "This candidate is a lesson already",
      `Remove it with \`compound lesson remove ${kept.id}\``,
    );
  }
  if (candidate.verdict === "declined") return;
  const { store } = workspace;
  const reason = why === undefined ? undefined : checkedText(why, "The reason");
  store.transaction(() => {
    decide(store, candidate.id, "declined", reason);
    appendToLedger(store, "candidate_declined", candidate.id, {
      text: candidate.text,
      why: reason,
    });
  });
}
