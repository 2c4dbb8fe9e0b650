/** What compound does when a session starts, stops, is compacted or ends. It may read any file. */

import type { Event, SessionEvent } from "../event.ts";
import { findTranscripts } from "../history/find_transcripts.ts";
import { Indexer } from "../history/indexer.ts";
import { readSlice } from "../history/slice.ts";
import { subagentsFolder } from "../host/folders.ts";
import { forgetDeliveries } from "../lessons/deliver.ts";
import { SESSION_READ_MS } from "../limits.ts";
import { slashed } from "../paths.ts";
import { findCheckout, findRepository, recordCheckout, recordSession } from "../project/records.ts";
import type { Store } from "../store/store.ts";
import { sweep } from "../store/sweep.ts";
import type { SettingsOf } from "./call_events.ts";

const SLICE_BYTES = 1 << 20;

/** Acts on an event of the session as a whole. */
export function onSessionEvent(store: Store, event: Event, settingsOf: SettingsOf): undefined {
  if (!("transcript" in event)) return;
  recordWhereabouts(store, event);
  if (event.type === "compaction") forgetDeliveries(store, event);
  if (event.type === "start") {
    sweep(store, {
      historyDays: settingsOf(undefined)["history.days"],
      liveSession: event.session,
    });
  }
  if (event.transcript) readNewBytes(store, slashed(event.transcript));
}

/** A call hook cannot look for `.git`, and relies on what is recorded here. */
function recordWhereabouts(store: Store, { type, cwd, session }: SessionEvent): void {
  // Outside git, only the directory of the launch is a project, not one that the agent went to.
  const known = "SELECT 1 FROM sessions WHERE key = ? AND project IS NOT NULL";
  const launched = type === "start" && !store.get(known, session);
  const checkout = launched ? findCheckout(store, cwd) : findRepository(store, cwd);
  if (!checkout || cwd === "") return;
  store.transaction(() => {
    recordCheckout(store, checkout, cwd);
    recordSession(store, session, checkout);
  });
}

function readNewBytes(store: Store, transcript: string): void {
  const deadline = performance.now() + SESSION_READ_MS;
  const indexer = new Indexer(store);
  const { files } = findTranscripts([transcript, subagentsFolder(transcript)]);
  const waiting = indexer.plan(files);
  let lastTook = 0;
  for (let job; (job = waiting.shift()) !== undefined;) {
    const start = performance.now();
    if (start + lastTook > deadline) return;
    const slice = readSlice(job, SLICE_BYTES);
    indexer.save([slice]);
    if (!slice.finished) waiting.unshift(slice.job);
    lastTook = performance.now() - start;
  }
}
