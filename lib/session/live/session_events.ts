/** What compound does when a session starts, stops, is compacted or ends. It may read any file. */

import type { Event, SessionEvent } from "../../base/event.ts";
import { SESSION_READ_MS } from "../../base/limits.ts";
import { toForwardSlashes } from "../../base/paths.ts";
import { subagentsFolder } from "../../host/folders.ts";
import type { Answer } from "../../host/payload.ts";
import { listedSkills } from "../../host/skills.ts";
import { refreshHead, refreshWorktrees } from "../../learn/conditions/head.ts";
import { callsOfSession } from "../../learn/history/calls.ts";
import { findTranscripts } from "../../learn/history/find_transcripts.ts";
import { forgetDeliveries } from "../../learn/lessons/deliver.ts";
import { noteChangesBy, tellChanges } from "../../learn/lessons/untold.ts";
import { saveEvidence } from "../../learn/mining/evidence.ts";
import { acceptUnchanged, isAutoGuard } from "../../learn/queue/arm.ts";
import { listCandidates } from "../../learn/queue/candidates.ts";
import { captureAudit, captureMarker } from "../../learn/queue/capture.ts";
import { CLOSING, findMarkers } from "../../learn/queue/markers.ts";
import { reviseCandidates, updateBacktests } from "../../learn/queue/mine.ts";
import { plainLesson } from "../../learn/queue/unasked.ts";
import { mentionQueue } from "../../learn/queue/upkeep.ts";
import { announceAdvice } from "../../learn/review/schedule.ts";
import { Indexer } from "../../learn/scan/indexer.ts";
import { planJobs } from "../../learn/scan/plan.ts";
import { readSlice } from "../../learn/scan/slice.ts";
import { syncForSession } from "../../learn/sharing/sync.ts";
import { findEvidence } from "../../learn/sources/sources.ts";
import { applyPromptSetting } from "../../learn/themes/setting.ts";
import { inBursts } from "../../store/bulk.ts";
import type { HookContext } from "../../store/hook_context.ts";
import { hostAround } from "../../store/open.ts";
import { recordedPlace } from "../../store/project/records.ts";
import type { Settings } from "../../store/settings/settings.ts";
import type { Store } from "../../store/store.ts";
import { sweep } from "../../store/sweep.ts";
import { needsCheckouts, onCallEvent } from "./call_events.ts";
import { noteFired } from "./last_fired.ts";
import { gateCommit, gateSession } from "./session_gates.ts";
import { announcePrompts, groupAtEnd } from "./session_themes.ts";
import { announceIgnoredSettings } from "./settings_notice.ts";
import { recordSkills } from "./skill_pointer.ts";
import { recordWhereabouts } from "./whereabouts.ts";

const SLICE_BYTES = 1 << 20;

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
      (movedHead ? await onCallEvent(store, event, context) : undefined);
  }
  if (!("transcript" in event)) return undefined;
  noteFired(store, event.at);
  recordWhereabouts(store, event);
  const skipped = await syncForSession(store, event, context.command).catch(context.onError);
  const place = recordedPlace(store, event);
  const settings = context.settingsOf(place?.project);
  if (event.type === "compaction") forgetDeliveries(store, event);
  if (event.type === "start") {
    sweep(store, { historyDays: settings["history.days"], liveSession: event.session });
    if (place && settings["nudge.skills"]) {
      recordSkills(store, place.root, listedSkills(hostAround(store), place.root));
    }
  }
  capture(store, event, place?.project ?? "", settings);
  if (event.type === "start" && settings["guard.auto"]) armGuards(store, event, context);
  const refusal = gateSession(store, event, place?.project, settings);
  const notice = noticeFor(store, event, context, skipped || undefined);
  return refusal
    ? {
      ...refusal,
      notice: [notice?.notice, refusal.notice].filter(Boolean).join("\n") || undefined,
    }
    : notice;
}

/** Brings the index and the queue up to date with what the session has said and done. */
function capture(store: Store, event: SessionEvent, project: string, settings: Settings): void {
  const { turn = "", text = "" } = event.closing ?? {};
  for (const marker of findMarkers(event, `${CLOSING}${event.session}:${turn}`, text)) {
    store.transaction(() => captureMarker(store, marker, project));
  }
  if (event.transcript) readNewBytes(store, toForwardSlashes(event.transcript));
  if (event.type === "end") mineSession(store, event.session);
  if (event.type !== "start" && settings["checkpoint.audit"]) captureAudit(store, event, project);
  reviseCandidates(store);
  if (event.type === "start") applyPromptSetting(store);
  if (event.type === "end") groupAtEnd(store, project);
}

/** No call hook sees a refusal, or a call that it had to skip. Only the transcript has those. */
function mineSession(store: Store, session: string): void {
  const evidence = findEvidence(callsOfSession(store, session));
  inBursts(store, evidence, (each) => saveEvidence(store, each));
}

/** What the person is told. A checkout that the agent went into has its files read at the stop. */
function noticeFor(
  store: Store,
  { type, at, session }: SessionEvent,
  { attended, command }: HookContext,
  skippedFiles: string | undefined,
): Answer | undefined {
  if (type !== "start" && type !== "stop") return undefined;
  const news = type === "start" && attended
    ? [
      announceAdvice(store, command, at),
      mentionQueue(store, command, at),
      announcePrompts(store, command),
    ]
    : [];
  const kept = tellChanges(store, session, { attended, command });
  const ignored = announceIgnoredSettings(store, session, command);
  const notice = [skippedFiles, ignored, kept, ...news].filter(Boolean).join("\n");
  return notice ? { notice } : undefined;
}

function armGuards(store: Store, { session }: SessionEvent, { settingsOf }: HookContext): void {
  updateBacktests(store);
  using _noting = noteChangesBy(store, session);
  for (const candidate of listCandidates({ index: store, own: store })) {
    if (!isAutoGuard(candidate, settingsOf)) continue;
    acceptUnchanged(store, candidate, "guard", Date.now(), plainLesson(candidate));
  }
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
    const slice = readSlice(job, SLICE_BYTES);
    indexer.stage(slice);
    indexer.save();
    if (!slice.finished) waiting.unshift(slice.job);
    lastTook = performance.now() - start;
  }
}
