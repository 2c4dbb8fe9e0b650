/** Making each candidate from its evidence. */

import { inBursts } from "../../store/bulk.ts";
import type { Store } from "../../store/store.ts";
import { evidenceFor, type Sighting } from "../mining/evidence.ts";
import { timesSeen } from "./markers.ts";

/** Makes or revises each candidate whose evidence has changed. */
export function reviseCandidates(store: Store): void {
  inBursts(store, store.all<{ id: string }>("SELECT id FROM stale_candidates"), ({ id }) => {
    reviseCandidate(store, id);
    store.run("DELETE FROM stale_candidates WHERE id = ?", id);
  });
}

function reviseCandidate(store: Store, id: string): void {
  const evidence = evidenceFor(store, id);
  if (evidence.length === 0) return void store.run("DELETE FROM candidates WHERE id = ?", id);
  const projects = [...new Set(evidence.map(({ project }) => project).filter(Boolean))];
  const proposal = chooseProposal(evidence);
  const project = projects.length > 1 ? null : projects[0] ?? "";
  // Up to version 0.2, evidence from calls did not name its source.
  const source = proposal.source ?? (proposal.signature ? "failure" : "refusal");
  // A backtest goes on from where it stood, unless it would now be of something else.
  store.run(
    `INSERT INTO candidates (id, source, found, project, proposal) VALUES (?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET project = excluded.project, proposal = excluded.proposal,
       tested = 0, caught = 0, interrupted = 0
     WHERE project IS NOT excluded.project OR proposal != excluded.proposal`,
    ...[id, source, Date.now(), project, JSON.stringify(proposal)],
  );
  // A candidate that recurs returns to the queue.
  store.run(
    "UPDATE candidates SET times = ?1, found = ?2, archived = 0 WHERE id = ?3 AND times < ?1",
    ...[timesSeen(evidence), Date.now(), id],
  );
}

/** The fix that most sessions used. Among equals, the one that the error named, then the shortest. */
function chooseProposal(evidence: readonly Sighting[]): Sighting["proposal"] {
  const byFix = Map.groupBy(evidence, ({ proposal }) => proposal.fix ?? proposal.text);
  const ranked = Array.from(byFix.values(), (same) => ({
    proposal: same[0]!.proposal,
    sessions: new Set(same.map(({ session }) => session)).size,
  })).sort((a, b) =>
    b.sessions - a.sessions || Number(!a.proposal.named) - Number(!b.proposal.named) ||
    a.proposal.text.length - b.proposal.text.length
  );
  return ranked[0]!.proposal;
}
