/** Candidates as a person sees them. */

import { DAY_MS, UNCONFIRMED_DAYS } from "../../base/limits.ts";
import { parentOf } from "../../base/paths.ts";
import { forgedLineages } from "../../store/ledger.ts";
import { settingsReader } from "../../store/settings/settings.ts";
import type { Store } from "../../store/store.ts";
import { type Backtest, passes } from "../lessons/backtest.ts";
import { allVerdicts, type QueueVerdict } from "../lessons/decisions.ts";
import type { Triggers } from "../lessons/lesson.ts";
import type { Occurrence } from "../mining/evidence.ts";
import { boundsOf, type Filter } from "../mining/overview.ts";
import type { Proposal } from "../mining/proposal.ts";
import { ALL_SOURCES, type Source, sourceNamed } from "../sources/sources.ts";
import { neverStopped } from "../triggers/command.ts";
import { type Advice, adviceOn } from "./advice.ts";
import { timesSeen } from "./markers.ts";

/** Something that may be worth keeping, with the counts of its evidence. */
export interface CandidateSummary {
  id: string;
  source: string;
  policy: Source;
  text: string;
  status: "confirmed" | "unconfirmed";
  sessions: number;
  /** Null if it was met in unrelated projects, and "" if in none. */
  project: string | null;
  /** The times of its first occurrence and of its last. */
  earliest: number;
  latest: number;
  occurrences: number;
  /** How often a list says that it was seen. Where sessions confirm it, each counts once. */
  seen: number;
  proposal: Proposal;
  backtest: Backtest;
  verdict: QueueVerdict | undefined;
  /** When it was found, or last found to recur. */
  found: number;
  archived: boolean;
  advice?: Advice;
}

export interface Candidate extends CandidateSummary {
  readonly evidence: Occurrence[];
}

export type State = "waiting" | "expired" | "archived" | QueueVerdict;

/** Where candidates are found, and where decisions are kept. For a person's own history, one store. */
export interface Stores {
  index: Store;
  own: Store;
}

type Plain =
  | "id"
  | "source"
  | "project"
  | "found"
  | "sessions"
  | "occurrences"
  | "earliest"
  | "latest";

interface Row extends Backtest, Pick<Candidate, Plain> {
  archived: number;
  proposal: string;
  advice: string | null;
  evidence: string;
}

/** The sources whose candidates are summed up without their evidence, as a list in SQL. */
const COUNTED_BY_SESSION = ALL_SOURCES.filter(([, { confirmAfter }]) => confirmAfter)
  .map(([name]) => `'${name}'`).join();

// Rows cross from SQLite much faster as one JSON text than as objects.
const CANDIDATES = `
  SELECT id, source, found, candidates.project, candidates.proposal, archived, caught, interrupted,
    advice, count(DISTINCT session) AS sessions, count(*) AS occurrences, min(at) AS earliest,
    max(at) AS latest,
    json_group_array(json_object('call', call, 'session', session, 'project', evidence.project,
      'at', at, 'recovery', recovery, 'cost', cost))
      FILTER (WHERE ?4 OR source NOT IN (${COUNTED_BY_SESSION})) AS evidence
  FROM candidates CROSS JOIN evidence INDEXED BY evidence_by_candidate ON candidate = id
  WHERE id >= ?1 AND id < ?1 || '~' AND at >= ?2 AND (?3 IS NULL OR evidence.project = ?3)
  GROUP BY id`;

/** The candidates with evidence inside `filter`: confirmed first, then the best of the rest. */
export function listCandidates(stores: Stores, filter: Filter = {}, prefix = ""): Candidate[] {
  const rows = stores.index.all<Row>(CANDIDATES, prefix, ...boundsOf(filter), 1);
  const texts = new Map(rows.map(({ id, evidence }) => [id, evidence]));
  return rankRows(rows, stores.own).map((summary) => {
    let evidence: Occurrence[] | undefined;
    return {
      ...summary,
      // Of thousands of candidates, most are only counted and sorted.
      get evidence(): Occurrence[] {
        return evidence ??= parseEvidence(texts.get(summary.id)!);
      },
    };
  });
}

/** What `listCandidates` gives, in half the time and without the evidence. */
export function listSummaries(stores: Stores, filter: Filter = {}): CandidateSummary[] {
  return rankRows(stores.index.all<Row>(CANDIDATES, "", ...boundsOf(filter), 0), stores.own);
}

function parseEvidence(text: string): Occurrence[] {
  return (JSON.parse(text) as Occurrence[]).sort((a, b) => a.at - b.at);
}

function rankRows(rows: readonly Row[], own: Store): CandidateSummary[] {
  const verdicts = allVerdicts(own);
  const sharedKeys = "SELECT id || project AS key FROM shared_lessons";
  const shared = new Set(own.all<{ key: string }>(sharedKeys).map(({ key }) => key));
  const forged = forgedLineages(own);
  const settingsOf = settingsReader(parentOf(own.path));
  return rows.flatMap((row): CandidateSummary | [] => {
    const { id, source, project, sessions, earliest, latest, caught, interrupted } = row;
    const policy = sourceNamed(source);
    // A skill that was forged from it, or a lesson that a teammate shared, has kept it already.
    const kept = forged.has(id) || shared.has(id + project);
    const verdict = verdicts.get(id) ?? (kept ? "accepted" : undefined);
    if (policy.setting && !verdict && !settingsOf(project ?? undefined)[policy.setting]) return [];
    const proposal: Proposal = JSON.parse(row.proposal);
    return {
      id,
      source,
      policy,
      text: proposal.text,
      status: sessions >= (policy.confirmAfter ?? Infinity) ? "confirmed" : "unconfirmed",
      sessions,
      project,
      earliest,
      latest,
      occurrences: row.occurrences,
      seen: policy.confirmAfter ? sessions : timesSeen(parseEvidence(row.evidence)),
      proposal,
      backtest: { caught, interrupted },
      verdict,
      found: row.found,
      archived: row.archived === 1,
      advice: adviceOn(proposal.text, row.advice),
    };
  }).sort(compareRanks);
}

/** Where a candidate stands. An unconfirmed one expires, unless the agent asked to keep it. */
export function stateOf(candidate: CandidateSummary, now = Date.now()): State {
  const { verdict, archived, status, policy, found } = candidate;
  if (verdict || archived) return verdict ?? "archived";
  const lasting = status === "confirmed" || policy.requested;
  return lasting || now - found < UNCONFIRMED_DAYS * DAY_MS ? "waiting" : "expired";
}

export function isWaiting(candidate: CandidateSummary, now = Date.now()): boolean {
  return stateOf(candidate, now) === "waiting";
}

/** Whether a candidate waits, and has occurred often enough to be shown unasked. */
export function isListed(candidate: CandidateSummary): boolean {
  const { listedFrom } = candidate.policy;
  return isWaiting(candidate) && (!listedFrom || candidate.occurrences >= listedFrom);
}

/** The candidates from the person's own history that wait for a decision. */
export function waitingCandidates(store: Store, now = Date.now()): Candidate[] {
  return listCandidates({ index: store, own: store }).filter((each) => isWaiting(each, now));
}

/** What candidates are ranked by, in order of weight. */
function compareRanks(a: CandidateSummary, b: CandidateSummary): number {
  return +(b.status === "confirmed") - +(a.status === "confirmed") ||
    b.sessions - a.sessions ||
    +ranksFirst(b.policy) - +ranksFirst(a.policy) ||
    +hasSoundCommand(b) - +hasSoundCommand(a) ||
    b.backtest.caught - a.backtest.caught ||
    b.latest - a.latest;
}

function ranksFirst({ isLesson, requested }: Source): boolean {
  return isLesson ?? requested ?? false;
}

/** Whether a candidate's command trigger met failures, and few good calls. */
function hasSoundCommand({ proposal, backtest }: CandidateSummary): boolean {
  return proposal.command !== undefined && backtest.caught > 0 && passes(backtest);
}

/** Whether a candidate can be a guard: it has a command trigger, for a call that does more than look. */
export function canGuard(candidate: CandidateSummary): boolean {
  return hasSoundCommand(candidate) && neverStopped(triggersOf(candidate)).length === 0;
}

/** The triggers that a candidate's lesson gets. `force` adds the command whatever its backtest. */
export function triggersOf(candidate: CandidateSummary, force = false): Triggers {
  const { signature, command, fix } = candidate.proposal;
  return {
    ...command !== undefined && (force || hasSoundCommand(candidate)) &&
      { commands: [command], exact: true },
    ...signature && { signatures: [signature] },
    ...fix !== undefined && { fixes: [fix] },
  };
}
