import { indexCall } from "../learn/history/index_call.ts";
import { isTooLong } from "../learn/history/indexed_call.ts";
import { Recorder } from "../learn/history/recorder.ts";
import { listCandidates, triggersOf } from "../learn/queue/candidates.ts";
import { mine } from "../learn/queue/mine.ts";
import { openMemoryStore } from "../store/open.ts";
import { findCheckout, findRepository, type Place } from "../store/project/records.ts";
import type { Store } from "../store/store.ts";
import type { Lesson } from "./match_lessons.ts";
import type { Call } from "./read_transcript.ts";

/** Something that may be worth keeping. It can be matched as it is. */
export interface Candidate extends Lesson {
  /** The id that `compound queue list` shows for it. */
  id: string;
  /** Whether more than one session recovered from its failure. */
  confirmed: boolean;
  /** The ids of each call that failed or was refused, and of the one that recovered, if any did. */
  evidence: { session: string; call: string; recovery: string | null }[];
}

/**
 * The candidates in the calls of any number of sessions, the most promising first: failures that
 * were recovered from, and refusals with a reason. Secrets in them are masked.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { findCandidates, readTranscript } from "@skill-compounder/compound";
 *
 * const files = ["monday.jsonl", "tuesday.jsonl"];
 * const calls = files.flatMap((file) => readTranscript(Deno.readTextFileSync(file)));
 * const [best] = findCandidates(calls);
 *
 * assert.equal(best?.confirmed, true);
 * assert.deepEqual(best?.triggers.fixes, ["pnpm test"]);
 * ```
 */
export function findCandidates(calls: Iterable<Call>): Candidate[] {
  using store = openMemoryStore();
  store.transaction(() => record(store, calls));
  mine(store);
  return listCandidates({ index: store, own: store }).map((candidate) => ({
    id: candidate.id,
    text: candidate.text,
    triggers: triggersOf(candidate),
    confirmed: candidate.status === "confirmed",
    evidence: candidate.evidence.map(({ session, call, recovery }) => ({
      session,
      call,
      recovery,
    })),
  }));
}

function record(store: Store, calls: Iterable<Call>): void {
  const recorder = new Recorder(store);
  for (const inSession of Map.groupBy(calls, ({ session }) => session).values()) {
    const launch = findCheckout(store, inSession[0]!.cwd);
    const places = new Map<string, Place>();
    for (const call of inSession) {
      const indexed = isTooLong(call) ? undefined : indexCall({ ...call, type: "result" });
      if (!places.has(call.cwd)) places.set(call.cwd, findRepository(store, call.cwd) ?? launch);
      if (indexed) recorder.call(indexed, places.get(call.cwd));
    }
    recorder.markUnmined(inSession);
  }
}
