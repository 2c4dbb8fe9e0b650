/** The claim gate in a live session. */

import type { CallEvent, Origin, SessionEvent } from "../../base/event.ts";
import { toForwardSlashes } from "../../base/paths.ts";
import type { Settings } from "../../store/settings/settings.ts";
import { pause, type Store } from "../../store/store.ts";
import type { Objection } from "../gate.ts";
import { provenanceHint } from "../provenance.ts";
import { commitIn } from "./commit.ts";
import { addFact } from "./evidence.ts";
import { awaitedCalls, digestOf, type TranscriptState } from "./facts.ts";
import {
  closingStatement,
  commitStatement,
  judgeStatement,
  mayClaim,
  type Statement,
} from "./judge.ts";
import { LAG_MS, READ_AHEAD_BYTES, READ_AHEAD_MS, READ_FOR_CLAIM_MS } from "./limits.ts";
import { backlog, readOn } from "./reading.ts";
import { type ClaimGateState, loadClaimGateState, saveClaimGateState } from "./state.ts";

type GatedEvent = Origin & { transcript?: string };

const POLL_MS = 20;

/** What the gate holds against the closing message of a turn. */
export function closingObjections(
  store: Store,
  stop: SessionEvent,
  settings: Settings,
): Objection[] {
  const text = stop.closing?.text ?? "";
  const statement = closingStatement(text);
  if (!mayClaim(statement)) readAhead(store, stop);
  const hasArrived = ({ last }: TranscriptState): boolean => last?.said === digestOf(text);
  return objectionsTo(statement, store, stop, settings, hasArrived);
}

/** What the gate holds against a command, if that is a commit. */
export function commitObjections(store: Store, call: CallEvent, settings: Settings): Objection[] {
  const commit = call.kind === "shell" ? commitIn(call.input) : undefined;
  if (!commit) return [];
  const hasArrived = (each: TranscriptState): boolean => awaitedCalls(each)[0] === call.id;
  return objectionsTo(commitStatement(commit), store, call, settings, hasArrived)
    .map((objection) => ({ ...objection, subject: digestOf(commit.message) }));
}

/** Keeps the reading near the end of a session, so that the next claim finds little left to read. */
export function readAhead(store: Store, { session, transcript }: GatedEvent): void {
  if (!transcript) return;
  const state = loadClaimGateState(store, session);
  if (backlog(state.reading, toForwardSlashes(transcript)) < READ_AHEAD_BYTES) return;
  catchUp(state, transcript, READ_AHEAD_MS);
  saveClaimGateState(store, session, state);
}

/** `hasArrived` says whether a transcript already holds the message or call that is being judged. */
function objectionsTo(
  statement: Statement,
  store: Store,
  event: GatedEvent,
  settings: Settings,
  hasArrived: (each: TranscriptState) => boolean,
): Objection[] {
  const { session, transcript } = event;
  if (!transcript || !mayClaim(statement)) return [];
  const state = loadClaimGateState(store, session);
  const transcripts = (): TranscriptState[] =>
    Object.values(state.reading.cursors).map((cursor) => cursor.witness);
  const judge = (time: number): Objection[] =>
    catchUp(state, transcript, time)
      ? judgeStatement(statement, state.evidence).filter(({ gate }) =>
        settings[`gates.${gate}`] !== "off"
      )
      : [];

  let objections = judge(READ_FOR_CLAIM_MS);
  const inDoubt = (): boolean => objections.length > 0 && !transcripts().some(hasArrived);
  for (const until = performance.now() + LAG_MS; inDoubt() && performance.now() < until;) {
    pause(POLL_MS);
    objections = judge(READ_AHEAD_MS);
  }
  if (transcripts().length > 0) saveClaimGateState(store, session, state);
  if (inDoubt() && lacksResult(store, event, transcripts())) return [];
  return objections.map((each) => ({ ...each, reason: each.reason + provenanceHint(store) }));
}

function catchUp({ reading, evidence }: ClaimGateState, transcript: string, time: number): boolean {
  const listener = { onFact: addFact.bind(undefined, evidence) };
  return readOn(reading, toForwardSlashes(transcript), listener, performance.now() + time);
}

/** Whether a call has no result in the transcripts, or is known only from the call hook. */
function lacksResult(
  store: Store,
  { session, agent }: Origin,
  transcripts: TranscriptState[],
): boolean {
  const unwritten = store.get(
    `SELECT 1 FROM calls WHERE session = (SELECT id FROM sessions WHERE key = ?)
       AND agent = ? AND at > ? AND transcript IS NULL`,
    session,
    agent,
    Math.max(...transcripts.map(({ at }) => at)),
  );
  return unwritten !== undefined || transcripts.some((each) => awaitedCalls(each).length > 0);
}
