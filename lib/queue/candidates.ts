/** Candidates as a person sees them. */

import { type Backtest, passes } from "../lessons/backtest.ts";
import { type Verdict, verdictOn } from "../lessons/decisions.ts";
import type { Triggers } from "../lessons/lesson.ts";
import { CONFIRMING_SESSIONS } from "../limits.ts";
import { type Evidence, evidenceFor } from "../mining/evidence.ts";
import type { Filter } from "../mining/overview.ts";
import type { Proposal } from "../mining/proposal.ts";
import type { Store } from "../store/store.ts";

/** Something that may be worth keeping. */
export interface Candidate {
  id: string;
  source: "failure" | "refusal";
  text: string;
  status: "confirmed" | "unconfirmed";
  sessions: number;
  /** Null if it was met in unrelated projects, and "" if in none. */
  project: string | null;
  evidence: Evidence[];
  proposal: Proposal;
  backtest: Backtest;
  verdict: Verdict | undefined;
}

/** Where candidates are found, and where decisions are kept. For a person's own history, one store. */
export interface Stores {
  index: Store;
  own: Store;
}

interface Row extends Backtest, Pick<Candidate, "id" | "source" | "project"> {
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
    };
  }).sort(byPromise);
}

function byPromise(a: Candidate, b: Candidate): number {
  const merits = (each: Candidate): number[] => [
    Number(each.status === "confirmed"),
    each.sessions,
    Number(each.source === "failure" && canGuard(each)),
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
