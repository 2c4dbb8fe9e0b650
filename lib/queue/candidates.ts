/** Candidates as a person sees them. */

import { type Backtest, passes } from "../lessons/backtest.ts";
import { type Verdict, verdictOn } from "../lessons/decisions.ts";
import type { Triggers } from "../lessons/lesson.ts";
import { CONFIRMING_SESSIONS, DAY_MS, UNCONFIRMED_DAYS } from "../limits.ts";
import { type Evidence, evidenceFor, type Source } from "../mining/evidence.ts";
import type { Filter } from "../mining/overview.ts";
import type { Proposal } from "../mining/proposal.ts";
import type { Store } from "../store/store.ts";

/** Something that may be worth keeping. */
export interface Candidate {
  id: string;
  source: Source;
  text: string;
  status: "confirmed" | "unconfirmed";
  sessions: number;
  /** Null if it was met in unrelated projects, and "" if in none. */
  project: string | null;
  evidence: Evidence[];
  proposal: Proposal;
  backtest: Backtest;
  verdict: Verdict | undefined;
  /** When it was found, or last found to recur. */
  found: number;
  archived: boolean;
}

export type State = "waiting" | "expired" | "archived" | Verdict;

/** Where candidates are found, and where decisions are kept. For a person's own history, one store. */
export interface Stores {
  index: Store;
  own: Store;
}

interface Row extends Backtest, Pick<Candidate, "id" | "source" | "project" | "found"> {
  archived: number;
  proposal: string;
}

/** The candidates with evidence inside `filter`: confirmed first, then the best of the rest. */
export function listCandidates(stores: Stores, filter: Filter = {}, prefix = ""): Candidate[] {
  const { since = 0, project } = filter;
  const rows = stores.index.all<Row>(
    "SELECT * FROM candidates WHERE id >= ?1 AND id < ?1 || '~'",
    prefix,
  );
  return rows.flatMap(({ id, source, caught, interrupted, ...row }): Candidate | [] => {
    const evidence = evidenceFor(stores.index, id)
      .filter((each) => each.at >= since && (project ?? each.project) === each.project);
    if (evidence.length === 0) return [];
    const proposal: Proposal = JSON.parse(row.proposal);
    const sessions = new Set(evidence.map(({ session }) => session)).size;
    const confirmed = source === "failure" && sessions >= CONFIRMING_SESSIONS;
    return {
      id,
      source,
      text: proposal.text,
      status: confirmed ? "confirmed" : "unconfirmed",
      sessions,
      project: row.project,
      evidence,
      proposal,
      backtest: { caught, interrupted },
      verdict: verdictOn(stores.own, id),
      found: row.found,
      archived: row.archived === 1,
    };
  }).sort(byPromise);
}

/** Where a candidate stands. What nothing speaks for but one sighting expires in time. */
export function stateOf(candidate: Candidate, now = Date.now()): State {
  const { verdict, archived, status, source, found } = candidate;
  if (verdict || archived) return verdict ?? "archived";
  const lasting = status === "confirmed" || source === "marker";
  return lasting || now - found < UNCONFIRMED_DAYS * DAY_MS ? "waiting" : "expired";
}

export function isWaiting(candidate: Candidate, now = Date.now()): boolean {
  return stateOf(candidate, now) === "waiting";
}

function byPromise(a: Candidate, b: Candidate): number {
  const merits = (each: Candidate): number[] => [
    Number(each.status === "confirmed"),
    each.sessions,
    Number(each.source === "failure" || each.source === "marker"),
    Number(canGuard(each)),
    each.backtest.caught,
    each.evidence.at(-1)!.at,
  ];
  const [first, second] = [merits(a), merits(b)];
  return first.map((merit, index) => second[index]! - merit).find(Boolean) ?? 0;
}

/** Whether a candidate's command trigger has earned its place: it met failures, and few good calls. */
export function canGuard({ proposal, backtest }: Candidate): boolean {
  return proposal.command !== undefined && backtest.caught > 0 && passes(backtest);
}

/** The triggers that a candidate's lesson gets. `force` adds the command whatever its backtest. */
export function triggersOf(candidate: Candidate, force = false): Triggers {
  const { signature, command, fix } = candidate.proposal;
  return {
    ...command !== undefined && (force || canGuard(candidate)) &&
      { commands: [command], exact: true },
    ...signature && { signatures: [signature] },
    ...fix !== undefined && { fixes: [fix] },
  };
}
