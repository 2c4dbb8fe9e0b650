/** Saving what was read of transcripts to the index. */

import type { Origin } from "../../base/event.ts";
import { inBatches, inBursts } from "../../store/bulk.ts";
import { realPath } from "../../store/project/checkout.ts";
import {
  findCheckout,
  findRepository,
  type Place,
  recordCheckout,
  recordSession,
} from "../../store/project/records.ts";
import type { Store } from "../../store/store.ts";
import type { PlacedCall } from "../history/calls.ts";
import type { IndexedCall } from "../history/indexed_call.ts";
import { CALLS_PER_STATEMENT, Recorder } from "../history/recorder.ts";
import { recordUse } from "../history/uses.ts";
import { findEvidence, saveEvidence } from "../mining/evidence.ts";
import { captureMarker } from "../queue/capture.ts";
import { type Depth, sizeAndMtime } from "./plan.ts";
import type { Slice } from "./slice.ts";

/** Calls as `callsOfSession` would give them back. */
function inOrder(calls: readonly IndexedCall[], placeOf: (call: Origin) => Place): PlacedCall[] {
  if (!calls.some(({ failure, reason }) => failure ?? reason)) return [];
  return calls.map((call) => {
    const { root, project } = placeOf(call);
    return Object.assign(call, { id: call.id ?? "", root, project });
  }).sort((a, b) => a.agent === b.agent ? a.at - b.at : a.agent < b.agent ? -1 : 1);
}

type Write = () => unknown;

/** One pass over some transcripts. */
export class Indexer {
  readonly #store: Store;
  readonly #depth: Depth;
  readonly #recorder: Recorder;
  readonly #repositories = new Map<string, Place | undefined>();
  readonly #launches = new Map<string, Place>();
  readonly #staged: Write[][] = [];

  constructor(store: Store, depth: Depth = "calls") {
    this.#depth = depth;
    this.#store = store;
    this.#recorder = new Recorder(store);
  }

  /** Gets a slice ready to be saved. This is the part that need not hold the store. */
  stage(slice: Slice): void {
    if (slice.problem === undefined) this.#staged.push(this.#writesFor(slice));
  }

  /** Saves what is staged. A cursor moves only after its rows are in, so a kill loses nothing. */
  save(): void {
    inBursts(this.#store, this.#staged.splice(0).flat(), (write) => write());
  }

  #writesFor(slice: Slice): Write[] {
    const { job, calls, usage, markers, uses, agentType, first, finished } = slice;
    const [store, recorder] = [this.#store, this.#recorder];
    const launch = job.cursor?.launch ?? "";
    const placeOf = ({ cwd }: Origin): Place => this.#repository(cwd) ?? this.#launch(launch);
    // Only a whole conversation can be mined without reading the rest of it back from the store.
    const whole = this.#depth === "evidence" && first && finished &&
      calls.every(({ session }) => session === calls[0]!.session);
    const evidence = whole ? findEvidence(inOrder(calls, placeOf)) : [];
    let allNew = whole;
    const progress = job.without === "calls" ? "usage_stamp, usage_cursor" : "stamp, cursor";
    return [
      ...inBatches(calls, CALLS_PER_STATEMENT)
        .map((batch) => () => allNew = recorder.calls(batch, placeOf, job.id) && allNew),
      ...usage.map((row) => () => recorder.usage(row, placeOf(row), job.id)),
      ...uses.map((use) => () => recordUse(store, use, placeOf(use).project)),
      ...markers.map((marker) => () => captureMarker(store, marker, placeOf(marker).project)),
      () => {
        const session = (usage.at(-1) ?? calls.at(-1))?.session;
        if (session && launch) recordSession(store, session, this.#launch(launch));
        if (allNew) evidence.forEach((each) => saveEvidence(store, each));
        else recorder.markUnmined(calls);
        store.run(
          `UPDATE transcripts SET (${progress}) = (?, ?), agent_type = coalesce(?, agent_type)
           WHERE id = ?`,
          finished ? sizeAndMtime(job) : null,
          JSON.stringify(job.cursor),
          agentType ?? null,
          job.id,
        );
      },
    ];
  }

  #repository(cwd: string): Place | undefined {
    if (!this.#repositories.has(cwd)) {
      const checkout = findRepository(this.#store, cwd);
      if (checkout?.git && realPath(cwd)) {
        this.#store.transaction(() => recordCheckout(this.#store, checkout, cwd));
      }
      this.#repositories.set(cwd, checkout);
    }
    return this.#repositories.get(cwd);
  }

  #launch(directory: string): Place {
    let place = this.#launches.get(directory);
    if (!place) this.#launches.set(directory, place = findCheckout(this.#store, directory));
    return place;
  }
}
