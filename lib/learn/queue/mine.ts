/** From indexed calls to candidates. Only sessions with new calls are looked at. */

import { inBursts } from "../../store/bulk.ts";
import type { Store } from "../../store/store.ts";
import { callsOfSession, lastCall } from "../history/calls.ts";
import { backtest, type Trial } from "../lessons/backtest.ts";
import { dropEvidence, type Evidence, saveEvidence } from "../mining/evidence.ts";
import type { Proposal } from "../mining/proposal.ts";
import { findEvidence, versionOf } from "../sources/sources.ts";
import { reviseCandidates } from "./revise.ts";
import { skipBacktests } from "./skip_backtests.ts";

/** Brings the candidates and their backtests up to date with the index. */
export function mine(store: Store): void {
  findCandidates(store);
  skipBacktests(store);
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
  const results = backtest(store, trials, upTo);
  // Another process may have carried a backtest on meanwhile, or started it afresh.
  store.transaction(() => {
    results.forEach(({ caught, interrupted }, at) => {
      if (caught + interrupted === 0) return;
      store.run(
        `UPDATE candidates SET caught = caught + ?, interrupted = interrupted + ?
         WHERE id = ? AND tested = ?`,
        ...[caught, interrupted, stale[at]!.id, stale[at]!.tested],
      );
    });
    for (const [tested, group] of Map.groupBy(stale, ({ tested }) => tested)) {
      store.run(
        "UPDATE candidates SET tested = ? WHERE tested = ? AND id IN (SELECT value FROM json_each(?))",
        ...[upTo, tested, JSON.stringify(group.map(({ id }) => id))],
      );
    }
  });
}
