/** From indexed calls to candidates. Only sessions with new calls are looked at. */

import { inBursts } from "../../store/bulk.ts";
import type { Store } from "../../store/store.ts";
import { callsOfSession, lastCall } from "../history/calls.ts";
import { backtest, type Trial } from "../lessons/backtest.ts";
import { dropEvidence, type Evidence, evidenceFor, saveEvidence } from "../mining/evidence.ts";
import type { Proposal } from "../mining/proposal.ts";
import { findEvidence, versionOf } from "../sources/sources.ts";
import { timesSeen } from "./markers.ts";

/** Brings the candidates and their backtests up to date with the index. */
export function mine(store: Store): void {
  findCandidates(store);
  updateBacktests(store);
}

/** Brings the candidates up to date, and leaves their backtests as they are. */
export function findCandidates(store: Store): void {
  markIfSourcesChanged(store);
  const sessions = store.all<{ id: number; key: string; unmined: number }>(
    "SELECT id, key, unmined FROM sessions WHERE unmined > 0",
  );
  const readings = sessions.map(({ key }) => readSession(store, key));
  inBursts(
    store,
    readings.flatMap(({ evidence }) => evidence),
    (each) => saveEvidence(store, each),
  );
  inBursts(store, readings.flatMap(({ uncured }) => uncured), (call) => dropEvidence(store, call));
  // Subtracting keeps the mark of a hook that recorded a call in the meantime.
  inBursts(store, sessions, ({ id, unmined }) => {
    store.run("UPDATE sessions SET unmined = max(unmined - ?, 0) WHERE id = ?", unmined, id);
  });
  reviseCandidates(store);
}

/** A session's evidence, and its failures that give none, whatever earlier rules made of them. */
function readSession(store: Store, session: string): { evidence: Evidence[]; uncured: string[] } {
  const calls = callsOfSession(store, session);
  const evidence = findEvidence(calls);
  const cited = new Set(evidence.map(({ call }) => call));
  const uncured = calls.flatMap(({ id, failure }) => failure && !cited.has(id) ? id : []);
  return { evidence, uncured };
}

/** Marks every session as due for mining if a source has been added or changed since it was mined. */
export function markIfSourcesChanged(store: Store): void {
  const version = versionOf("inCalls");
  if (store.get("SELECT 1 FROM meta WHERE key = 'sources' AND value = ?", version)) return;
  store.transaction(() => {
    store.run("UPDATE sessions SET unmined = unmined + 1");
    store.run("REPLACE INTO meta VALUES ('sources', ?)", version);
  });
}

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
function chooseProposal(evidence: readonly Evidence[]): Evidence["proposal"] {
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

/** Carries each backtest, or those of `only`, on over the calls that it has not seen. */
export function updateBacktests(store: Store, only?: ReadonlySet<string>): void {
  const upTo = lastCall(store);
  const stale = store.all<{ id: string; project: string | null; proposal: string; tested: number }>(
    `SELECT id, project, proposal, tested FROM candidates
     WHERE tested < ? AND proposal ->> 'command' IS NOT NULL`,
    upTo,
  ).filter(({ id }) => only?.has(id) ?? true);
  if (stale.length === 0) return;
  const trials = stale.map(({ id, project, proposal, tested }): Trial => {
    const { command, fix, signature }: Proposal = JSON.parse(proposal);
    return {
      triggers: { commands: [command!], fixes: fix ? [fix] : [], exact: true },
      project: project ?? undefined,
      target: signature ? { signature: id } : "refusals",
      after: tested,
    };
  });
  const results = backtest(store, trials, upTo)
    .map(({ caught, interrupted }, at) => [stale[at]!.id, stale[at]!.tested, caught, interrupted]);
  store.run(
    `UPDATE candidates
     SET tested = ?, caught = caught + (value ->> 2), interrupted = interrupted + (value ->> 3)
     FROM json_each(?) WHERE candidates.id = value ->> 0 AND tested = value ->> 1`,
    upTo,
    JSON.stringify(results),
  );
}
