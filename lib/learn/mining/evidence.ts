/** The evidence for candidates. */

import type { Store } from "../../store/store.ts";
import type { PlacedCall } from "../history/calls.ts";
import type { Proposal } from "./proposal.ts";

/** One occasion on which something was learned. It outlives the calls that it was found in. */
export interface Occurrence {
  /** The id of the call that failed or was refused, or a like id for a marker or an audit. */
  call: string;
  session: string;
  /** "" outside any project. */
  project: string;
  at: number;
  /** The id of the call that recovered. Only a failure has one. */
  recovery: string | null;
  /** The calls from the failure up to the recovery. */
  cost: number;
}

/** An occurrence, with its candidate and the wording that it proposes. */
export interface Evidence extends Occurrence {
  candidate: string;
  proposal: Proposal & { source?: string };
}

/** What a source found at one call. Findings with the same `candidate` make one candidate. */
export type Finding =
  & Pick<Evidence, "candidate" | "proposal">
  & Partial<Pick<Evidence, "recovery" | "cost">>
  & { call: PlacedCall };

/** Stores evidence in place of any earlier reading of the same call, and marks its candidate stale. */
export function saveEvidence(store: Store, evidence: Evidence): void {
  const { call, candidate, session, project, at, recovery, cost, proposal } = evidence;
  const stale = "SELECT ?1 UNION ALL SELECT candidate FROM evidence WHERE call = ?2";
  store.run(`INSERT OR IGNORE INTO stale_candidates ${stale}`, candidate, call);
  const values = [call, candidate, session, project, at, recovery, cost, JSON.stringify(proposal)];
  store.run("REPLACE INTO evidence VALUES (?, ?, ?, ?, ?, ?, ?, ?)", ...values);
}

/** Removes what a call was once taken to show, unless the person has decided on that. */
export function dropEvidence(store: Store, call: string): void {
  const dropped = store.get<{ candidate: string }>(
    `DELETE FROM evidence WHERE call = ? AND candidate NOT IN (SELECT candidate FROM decisions)
     RETURNING candidate`,
    call,
  );
  if (dropped) store.run("INSERT OR IGNORE INTO stale_candidates VALUES (?)", dropped.candidate);
}

/** As much of an occurrence as its candidate is made from. */
export type Sighting = Pick<Evidence, "call" | "session" | "project" | "proposal">;

/** All the evidence for a candidate, oldest first. Thousands of rows may share a few proposals. */
export function evidenceFor(store: Store, candidate: string): Sighting[] {
  const proposals = new Map<string, Evidence["proposal"]>();
  return store.all<Record<keyof Sighting, string>>(
    "SELECT call, session, project, proposal FROM evidence WHERE candidate = ? ORDER BY at, call",
    candidate,
  ).map(({ call, session, project, proposal }) => (
    { call, session, project, proposal: proposals.getOrInsertComputed(proposal, JSON.parse) }
  ));
}
