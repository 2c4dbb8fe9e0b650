/** Candidates as a person sees them. */

import { CONFIRMING_SESSIONS, DAY_MS, UNCONFIRMED_DAYS } from "../../base/limits.ts";
import { forgedLineages } from "../../store/ledger.ts";
import type { Store } from "../../store/store.ts";
import { type Backtest, passes } from "../lessons/backtest.ts";
import { allVerdicts, type QueueVerdict } from "../lessons/decisions.ts";
import type { Triggers } from "../lessons/lesson.ts";
import { neverStopped } from "../lessons/match.ts";
import type { Occurrence, SourceName } from "../mining/evidence.ts";
import type { Filter } from "../mining/overview.ts";
import type { Proposal } from "../mining/proposal.ts";
import { type Advice, adviceOn } from "./advice.ts";

/** Something that may be worth keeping. */
export interface Candidate {
  id: string;
  source: SourceName;
  text: string;
  status: "confirmed" | "unconfirmed";
  sessions: number;
  /** Null if it was met in unrelated projects, and "" if in none. */
  project: string | null;
  /** The times of its first sighting and of its last. */
  earliest: number;
  latest: number;
  readonly evidence: Occurrence[];
  proposal: Proposal;
  backtest: Backtest;
  verdict: QueueVerdict | undefined;
  /** When it was found, or last found to recur. */
  found: number;
  archived: boolean;
  advice?: Advice;
}

export type State = "waiting" | "expired" | "archived" | QueueVerdict;

/** Where candidates are found, and where decisions are kept. For a person's own history, one store. */
export interface Stores {
  index: Store;
  own: Store;
}

type Plain = "id" | "source" | "project" | "found" | "sessions" | "earliest" | "latest";

interface Row extends Backtest, Pick<Candidate, Plain> {
  archived: number;
  proposal: string;
  advice: string | null;
  evidence: string;
}

// Rows cross from SQLite much faster as one JSON text than as objects.
const CANDIDATES = `
  SELECT candidates.*, count(DISTINCT session) AS sessions, min(at) AS earliest, max(at) AS latest,
    json_group_array(json_array(call, session, evidence.project, at, recovery, cost)) AS evidence
  FROM candidates CROSS JOIN evidence INDEXED BY evidence_by_candidate ON candidate = id
  WHERE id >= ?1 AND id < ?1 || '~' AND at >= ?2 AND coalesce(?3, evidence.project) = evidence.project
  GROUP BY id`;

type Packed = [string, string, string, number, string | null, number];

/** The candidates with evidence inside `filter`: confirmed first, then the best of the rest. */
export function listCandidates(stores: Stores, filter: Filter = {}, prefix = ""): Candidate[] {
  const rows = stores.index.all<Row>(CANDIDATES, prefix, filter.since ?? 0, filter.project ?? null);
  const verdicts = allVerdicts(stores.own);
  const shared = new Set(
    stores.own.all<{ key: string }>("SELECT id || project AS key FROM shared_lessons")
      .map(({ key }) => key),
  );
  const forged = forgedLineages(stores.own);
  return rows.map((row): Candidate => {
    const { id, source, sessions, earliest, latest, caught, interrupted } = row;
    const proposal: Proposal = JSON.parse(row.proposal);
    let evidence: Occurrence[] | undefined;
    const confirmed = source === "failure" && sessions >= CONFIRMING_SESSIONS;
    // A skill that was forged from it, or a lesson that a teammate shared, has kept it already.
    const kept = forged.has(id) || shared.has(id + row.project);
    return {
      id,
      source,
      text: proposal.text,
      status: confirmed ? "confirmed" : "unconfirmed",
      sessions,
      project: row.project,
      earliest,
      latest,
      // Of thousands of candidates, most are only counted and sorted.
      get evidence(): Occurrence[] {
        return evidence ??= unpack(row.evidence);
      },
      proposal,
      backtest: { caught, interrupted },
      verdict: verdicts.get(id) ?? (kept ? "accepted" : undefined),
      found: row.found,
      archived: row.archived === 1,
      advice: adviceOn(proposal.text, row.advice),
    };
  }).sort(byPromise);
}

function unpack(evidence: string): Occurrence[] {
  return (JSON.parse(evidence) as Packed[])
    .map(([call, session, project, at, recovery, cost]) => ({
      call,
      session,
      project,
      at,
      recovery,
      cost,
    }))
    .sort((a, b) => a.at - b.at);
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

/** The candidates from the person's own history that wait for a decision. */
export function waitingCandidates(store: Store, now = Date.now()): Candidate[] {
  return listCandidates({ index: store, own: store }).filter((each) => isWaiting(each, now));
}

/** What speaks for a candidate, the weightiest first. */
const MERITS: readonly ((each: Candidate) => number | boolean)[] = [
  ({ status }) => status === "confirmed",
  ({ sessions }) => sessions,
  ({ source }) => source === "failure" || source === "marker",
  earnsCommand,
  ({ backtest }) => backtest.caught,
  ({ latest }) => latest,
];

function byPromise(a: Candidate, b: Candidate): number {
  for (const merit of MERITS) if (merit(a) !== merit(b)) return +merit(b) - +merit(a);
  return 0;
}

/** Whether a candidate's command trigger has earned its place: it met failures, and few good calls. */
function earnsCommand({ proposal, backtest }: Candidate): boolean {
  return proposal.command !== undefined && backtest.caught > 0 && passes(backtest);
}

/** Whether a candidate can be a guard: it has a command trigger, for a call that does more than look. */
export function canGuard(candidate: Candidate): boolean {
  return earnsCommand(candidate) && neverStopped(triggersOf(candidate)).length === 0;
}

/** The triggers that a candidate's lesson gets. `force` adds the command whatever its backtest. */
export function triggersOf(candidate: Candidate, force = false): Triggers {
  const { signature, command, fix } = candidate.proposal;
  return {
    ...command !== undefined && (force || earnsCommand(candidate)) &&
      { commands: [command], exact: true },
    ...signature && { signatures: [signature] },
    ...fix !== undefined && { fixes: [fix] },
  };
}
