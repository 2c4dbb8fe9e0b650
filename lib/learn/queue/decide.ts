/** Accepting and declining candidates. */

import { UserError } from "../../base/errors.ts";
import { shellWord } from "../../host/wiring.ts";
import { appendToLedger } from "../../store/ledger.ts";
import { realPath } from "../../store/project/checkout.ts";
import type { Workspace } from "../../store/project/workspace.ts";
import { findInIndexes } from "../history/other_indexes.ts";
import { amendLesson } from "../lessons/amend.ts";
import { recordDecision } from "../lessons/decisions.ts";
import { canStopCalls, checkText, draftLesson, requirePassing } from "../lessons/draft.ts";
import { addLesson, listLessons, reviseLesson } from "../lessons/keep.ts";
import { hasTrigger, type Lesson, type Tier, type Triggers } from "../lessons/lesson.ts";
import { noteUptake } from "../lessons/nudges.ts";
import { type Candidate, type CandidateSummary, listCandidates, triggersOf } from "./candidates.ts";
import { type Agent, needsPerson, plainLesson, projectToKeepIn } from "./unasked.ts";

/** How to accept a candidate. */
export interface Acceptance {
  tier?: Tier;
  text?: string;
  /** Arms a guard whatever its backtest. */
  force?: boolean;
}

/** The candidates whose id starts with `prefix`: from the person's own history, else from another. */
export function candidatesById(workspace: Workspace, prefix: string): Candidate[] {
  const own = workspace.store;
  return findInIndexes(workspace, (index) => listCandidates({ index, own }, {}, prefix));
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
  candidate: CandidateSummary,
  { tier, text, force = false }: Acceptance = {},
): { lesson: Lesson; added: boolean } {
  const kept = candidate.verdict === "accepted" && lessonFrom(workspace, candidate);
  if (kept && text !== undefined && text !== kept.text) {
    throw new UserError(
      `This candidate is a lesson already: ${kept.text}`,
      `To reword it, run \`compound lesson edit ${kept.id}\``,
    );
  }
  if (kept && (tier ?? kept.tier) === kept.tier) return { lesson: kept, added: false };

  const mined = triggersOf(candidate, tier === "guard");
  // A lesson that was kept with its error alone needs the command too, to be a guard.
  const lacking = kept && (tier !== "guard" || canStopCalls(kept.triggers)) ? {} : mined;
  requireTriggers(candidate, tier, { ...kept && kept.triggers, ...lacking });
  if (tier === "guard" && !force) requirePassing(candidate.backtest);
  const { here, store } = workspace;
  if (kept) {
    const draft = amendLesson(kept, { tier, triggers: lacking }, here.project);
    return { lesson: reviseLesson(workspace, kept, draft), added: true };
  }
  const draft = draftLesson({
    text: text ?? wordingOf(candidate),
    tier,
    scope: candidate.project === null ? "global" : "project",
    project: candidate.project || here.project,
    triggers: mined,
    lineage: candidate.id,
  });
  if (draft.tier === "note" && draft.project && realPath(draft.project) === undefined) {
    throw new UserError(
      `A note goes in a file of its project, and ${draft.project} does not exist`,
      "Run this in the project that should have it, or with --scope global: " +
        `\`compound lesson add ${shellWord(draft.text)} --tier note --from ${candidate.id}\``,
    );
  }
  noteUptake(store, "offer", { subject: candidate.id });
  return addLesson(workspace, draft);
}

/** Accepting takes no triggers, so a candidate that lacks them has to go through `lesson add`. */
function requireTriggers(
  { id }: CandidateSummary,
  tier: Tier | undefined,
  triggers: Triggers,
): void {
  if (tier === undefined || tier === "note") return;
  if (tier === "guard" ? canStopCalls(triggers) : hasTrigger(triggers)) return;
  throw new UserError(
    `This candidate has no trigger for a ${tier}`,
    `Leave out --tier, or give one: \`compound lesson add TEXT --from ${id} --tier ${tier} --command CMD\``,
  );
}

/** The text that accepting a candidate keeps: a review's rewording, if there is one. */
export function wordingOf({ advice, text }: CandidateSummary): string {
  return advice?.text ?? text;
}

/** Keeps a recovery for an agent that nobody has asked about it: as a reminder, in plain words. */
export function acceptUnasked(
  workspace: Workspace,
  candidate: Candidate,
  { tier = "reminder", text }: Acceptance,
  agent: Agent,
): { lesson: Lesson; added: boolean } {
  const { id, verdict } = candidate;
  const project = projectToKeepIn(candidate, agent);
  if (text !== undefined) throw needsPerson("Free wording needs the person's approval", id);
  if (tier !== "reminder") throw needsPerson(`A ${tier} needs the person's approval`, id);
  // What the person made of a lesson is not the agent's to undo.
  const kept = verdict === "accepted" && lessonFrom(workspace, candidate);
  if (kept && (kept.project ?? project) === project) return { lesson: kept, added: false };
  noteUptake(workspace.store, "offer", { subject: id });
  return addLesson(
    workspace,
    draftLesson({ ...plainLesson(candidate), tier, project, lineage: id }),
  );
}

function lessonFrom(workspace: Workspace, { id }: CandidateSummary): Lesson | undefined {
  return listLessons(workspace).find(({ lineage }) => lineage === id);
}

/** Takes a candidate out of the queue for good. Its evidence stays. */
export function decline(workspace: Workspace, candidate: CandidateSummary, why?: string): void {
  const kept = lessonFrom(workspace, candidate);
  if (kept) {
    throw new UserError(
      `The candidate ${candidate.id} is a lesson already`,
      `Remove it with \`compound lesson remove ${kept.id}\``,
    );
  }
  if (candidate.verdict === "declined") return;
  const { store } = workspace;
  const reason = why === undefined ? undefined : checkText(why, "The reason");
  store.transaction(() => {
    recordDecision(store, candidate.id, "declined", reason);
    const detail = { text: candidate.text, why: reason };
    appendToLedger(store, "candidate_declined", candidate.id, detail);
  });
}
