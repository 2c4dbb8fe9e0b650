/** What compound does when a session starts, stops, is compacted or ends. It may read any file. */

import type { Event, SessionEvent } from "../../base/event.ts";
import { SESSION_READ_MS } from "../../base/limits.ts";
import { onDemand } from "../../base/on_demand.ts";
import { toForwardSlashes } from "../../base/paths.ts";
import { subagentsFolder } from "../../host/folders.ts";
import type { Answer } from "../../host/payload.ts";
import { refreshHead, refreshWorktrees } from "../../learn/conditions/head.ts";
import { findTranscripts } from "../../learn/history/find_transcripts.ts";
import { WORTH_SKIMMING } from "../../learn/history/lines.ts";
import { forgetDeliveries } from "../../learn/lessons/deliver.ts";
import { needsCheckouts } from "../../learn/lessons/lookup.ts";
import { tellChanges } from "../../learn/lessons/untold.ts";
import { captureAudit, captureMarker } from "../../learn/queue/capture.ts";
import { CLOSING, findMarkers } from "../../learn/queue/markers.ts";
import { reviseCandidates } from "../../learn/queue/revise.ts";
import { Indexer } from "../../learn/scan/indexer.ts";
import { planJobs } from "../../learn/scan/plan.ts";
import { readSlice, unreadBytes } from "../../learn/scan/slice.ts";
import type { HookContext } from "../../store/hook_context.ts";
import { recordedPlace } from "../../store/project/records.ts";
import type { Settings } from "../../store/settings/settings.ts";
import type { Store } from "../../store/store.ts";
import { noteFired } from "./last_fired.ts";
import { syncForSession, syncing } from "./lesson_files.ts";
import { gateCommit, gateSession } from "./session_gates.ts";
import { announceIgnoredSettings } from "./settings_notice.ts";
import { recordWhereabouts } from "./whereabouts.ts";

const SLICE_BYTES = 1 << 20;

const edges = onDemand(() => import("./session_edges.ts"));
const calls = onDemand(() => import("./call_events.ts"));

/** Loads all that is otherwise loaded on demand. */
export async function loadSessionParts(): Promise<void> {
  await Promise.all([edges(), syncing(), (await calls()).loadCallParts()]);
}

/** Acts on an event of the session as a whole. Only a gate has anything for the model. */
export async function onSessionEvent(
  store: Store,
  event: Event,
  context: HookContext,
): Promise<Answer | undefined> {
  // A script or the person may have changed the branch, which the call hook cannot see.
  const movedHead = event.type !== "result" && refreshHead(store, event.cwd);
  if (event.type !== "result" && needsCheckouts(store)) refreshWorktrees(store, event.cwd);
  if (event.type === "call") {
    return gateCommit(store, event, context) ??
      (movedHead ? await (await calls()).onCallEvent(store, event, context) : undefined);
  }
  if (!("transcript" in event)) return undefined;
  const { type, session } = event;
  noteFired(store, event.at);
  recordWhereabouts(store, event);
  const place = recordedPlace(store, event);
  const project = place?.project ?? "";
  const skipped = await syncForSession(store, event, place, context.command).catch(context.onError);
  const settings = context.settingsOf(place?.project);
  if (type === "compaction") forgetDeliveries(store, event);
  capture(store, event, project, settings);
  if (type === "end") (await edges()).endSession(store, session, project);
  const news = type === "start" ? (await edges()).startSession(store, event, place, context) : [];
  const refusal = await gateSession(store, event, place, settings);
  if (type !== "start" && type !== "stop") return refusal;

  // A checkout that the agent went into has its files read at the stop.
  const notice = [
    skipped,
    announceIgnoredSettings(store, session, context.command),
    tellChanges(store, session, context),
    ...news,
    refusal?.notice,
  ].filter(Boolean).join("\n");
  return notice ? { ...refusal, notice } : refusal;
}

/** Brings the index and the queue up to date with what the session has said and done. */
function capture(store: Store, event: SessionEvent, project: string, settings: Settings): void {
  const { turn = "", text = "" } = event.closing ?? {};
  for (const marker of findMarkers(event, `${CLOSING}${event.session}:${turn}`, text)) {
    store.transaction(() => captureMarker(store, marker, project));
  }
  if (event.transcript) readNewBytes(store, toForwardSlashes(event.transcript));
  if (event.type !== "start" && settings["checkpoint.audit"]) captureAudit(store, event, project);
  reviseCandidates(store);
}

function readNewBytes(store: Store, transcript: string): void {
  const deadline = performance.now() + SESSION_READ_MS;
  const indexer = new Indexer(store);
  const { files } = findTranscripts([transcript, subagentsFolder(transcript)]);
  const waiting = planJobs(store, files);
  let lastTook = 0;
  for (let job; (job = waiting.shift()) !== undefined;) {
    const start = performance.now();
    if (start + lastTook > deadline) return;
    const slice = readSlice(job, SLICE_BYTES, unreadBytes(job) >= WORTH_SKIMMING);
    indexer.stage(slice);
    indexer.save();
    if (!slice.finished) waiting.unshift(slice.job);
    lastTook = performance.now() - start;
  }
}
