/** The evidence for candidates: recoveries, and refusals that came with a reason. */

import { shortId } from "../../base/short_id.ts";
import type { Store } from "../../store/store.ts";
import type { PlacedCall } from "../history/calls.ts";
import { type Proposal, proposeRefusal } from "./proposal.ts";
import { findRecovery, RECOVERY_WINDOW } from "./recovery.ts";

/** Where a candidate came from. */
export type SourceName = "failure" | "refusal" | "marker" | "insight" | "audit";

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

/** A sighting, with the candidate that it speaks for and the wording that it would give it. */
export interface Evidence extends Occurrence {
  candidate: string;
  proposal: Proposal & { source?: SourceName };
}

/** The evidence in a run of calls, which has each agent's together and in order. */
export function findEvidence(calls: readonly PlacedCall[]): Evidence[] {
  return calls.flatMap((call, index): Evidence | [] => {
    const { failure, reason } = call;
    if (!failure && !reason) return [];
    const origin = { call: call.id, session: call.session, project: call.project, at: call.at };
    if (!failure) {
      const proposal = proposeRefusal(call, reason!);
      return { ...origin, candidate: shortId(proposal.text), recovery: null, cost: 1, proposal };
    }
    const later = calls.slice(index + 1, index + 1 + RECOVERY_WINDOW)
      .filter((next) => next.agent === call.agent);
    const found = findRecovery(call, failure, later);
    if (!found) return [];
    const cost = later.indexOf(found.call) + 1;
    const { signature: candidate } = failure;
    return { ...origin, candidate, recovery: found.call.id, cost, proposal: found.proposal };
  });
}

/** Stores evidence in place of any earlier reading of the same call, and marks its candidate stale. */
export function saveEvidence(store: Store, evidence: Evidence): void {
  const { call, candidate, session, project, at, recovery, cost, proposal } = evidence;
  store.run(
    `INSERT OR IGNORE INTO stale_candidates
     SELECT ?1 UNION ALL SELECT candidate FROM evidence WHERE call = ?2`,
    candidate,
    call,
  );
  store.run(
    "REPLACE INTO evidence VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
    call,
    candidate,
    session,
    project,
    at,
    recovery,
    cost,
    JSON.stringify(proposal),
  );
}

/** All the evidence for a candidate, oldest first. */
export function evidenceFor(store: Store, candidate: string): Evidence[] {
  return store.all<Omit<Evidence, "proposal"> & { proposal: string }>(
    "SELECT * FROM evidence WHERE candidate = ? ORDER BY at, call",
    candidate,
  ).map((row) => ({ ...row, proposal: JSON.parse(row.proposal) }));
}
