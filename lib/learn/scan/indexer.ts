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
import { saveEvidence } from "../mining/evidence.ts";
import { captureMarker } from "../queue/capture.ts";
import { findEvidence } from "../sources/sources.ts";
import { dropListedPrompts, reopenLastTurn, savePrompt } from "../themes/prompts.ts";
import { promptsAllowed } from "../themes/setting.ts";
import { addSteps, toPrompt } from "../themes/turns.ts";
import { type Depth, INDEX_VERSION, stampOf } from "./plan.ts";
import type { Slice } from "./slice.ts";

/** Calls as `callsOfSession` would give them back. */
function placeAndSort(
  calls: readonly IndexedCall[],
  placeOf: (call: Origin) => Place,
): PlacedCall[] {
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
  readonly #keepsPrompts: (project: string) => boolean;
  readonly #repositories = new Map<string, Place | undefined>();
  readonly #launches = new Map<string, Place>();
  readonly #staged: Write[][] = [];

  constructor(store: Store, depth: Depth = "calls") {
    this.#depth = depth;
    this.#store = store;
    this.#recorder = new Recorder(store);
    this.#keepsPrompts = promptsAllowed(store);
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
    for (const call of calls) {
      if (call.reason && !this.#keepsPrompts(placeOf(call).project)) delete call.reason;
    }
    // Only a whole conversation can be mined without reading the rest of it back from the store.
    const whole = this.#depth === "evidence" && first && finished &&
      calls.every(({ session }) => session === calls[0]!.session);
    const evidence = whole ? findEvidence(placeAndSort(calls, placeOf)) : [];
    const added: boolean[] = [];
    const progress = job.without === "calls" ? "usage_stamp, usage_cursor" : "stamp, cursor";
    const cursor = JSON.stringify({ ...job.cursor, version: INDEX_VERSION });
    return [
      ...inBatches(calls, CALLS_PER_STATEMENT)
        .map((batch) => () => added.push(recorder.calls(batch, placeOf, job.id))),
      // Usage from before the first that the file now holds cannot be counted again, and stays.
      ...job.recounts && first && usage[0] ? [() => recorder.dropUsage(job.id, usage[0]!.at)] : [],
      ...usage.map((row) => () => recorder.usage(row, placeOf(row), job.id)),
      ...this.#promptWrites(slice, placeOf, whole),
      ...uses.map((use) => () => recordUse(store, use, placeOf(use).project)),
      ...markers.map((marker) => () => captureMarker(store, marker, placeOf(marker).project)),
      () => {
        const session = (usage.at(-1) ?? calls.at(-1))?.session;
        if (session && launch) recordSession(store, session, this.#launch(launch));
        if (whole && added.every(Boolean)) evidence.forEach((each) => saveEvidence(store, each));
        else recorder.markUnmined(calls);
        store.run(
          `UPDATE transcripts SET (${progress}) = (?, ?), agent_type = coalesce(?, agent_type)
           WHERE id = ?`,
          ...[finished ? stampOf(job) : null, cursor, agentType ?? null, job.id],
        );
      },
    ];
  }

  /** Steps are found now if the whole conversation is in hand, and else when themes are updated. */
  #promptWrites(slice: Slice, placeOf: (origin: Origin) => Place, whole: boolean): Write[] {
    const { job, calls, typed } = slice;
    const prompts = typed.map((event) => toPrompt(event, placeOf(event).project))
      .filter(({ project }) => this.#keepsPrompts(project)).sort((a, b) => a.at - b.at);
    if (whole) addSteps(prompts, calls);
    const continued = slice.first ? undefined : calls.find(({ agent }) => agent === "");
    return [
      ...prompts.slice(-1).map(({ session }) => () => dropListedPrompts(this.#store, session)),
      ...continued ? [() => reopenLastTurn(this.#store, continued.session)] : [],
      ...prompts.map((prompt) => () =>
        savePrompt(this.#store, prompt, job.id, whole ? "described" : "read")
      ),
    ];
  }

  #repository(cwd: string): Place | undefined {
    return this.#repositories.getOrInsertComputed(cwd, () => {
      const checkout = findRepository(this.#store, cwd);
      if (checkout?.git && realPath(cwd)) {
        this.#store.transaction(() => recordCheckout(this.#store, checkout, cwd));
      }
      return checkout;
    });
  }

  #launch(directory: string): Place {
    return this.#launches.getOrInsertComputed(
      directory,
      () => this.#repositories.get(directory) ?? findCheckout(this.#store, directory),
    );
  }
}
