/** Keeping the index in step with transcripts: what is unread, and saving what was read. */

import type { Origin } from "../event.ts";
import { findEvidence, saveEvidence } from "../mining/evidence.ts";
import { realPath } from "../project/checkout.ts";
import {
  findCheckout,
  findRepository,
  type Place,
  recordCheckout,
  recordSession,
} from "../project/records.ts";
import { captureMarker } from "../queue/capture.ts";
import { inBatches, inBursts } from "../store/bulk.ts";
import type { Store } from "../store/store.ts";
import type { PlacedCall } from "./calls.ts";
import type { TranscriptFile } from "./find_transcripts.ts";
import type { IndexedCall } from "./indexed_call.ts";
import { CALLS_PER_STATEMENT, Recorder } from "./recorder.ts";
import type { Cursor, Job, Slice } from "./slice.ts";
import { recordUse } from "./uses.ts";

const FILES_PER_STATEMENT = 1000;

function stampOf({ size, modified }: Pick<Job, "size" | "modified">): string {
  return `${size}@${modified}`;
}

/** Calls as `callsOfSession` would give them back. */
function inOrder(calls: readonly IndexedCall[], placeOf: (call: Origin) => Place): PlacedCall[] {
  if (!calls.some(({ failure, reason }) => failure ?? reason)) return [];
  return calls.map((call) => {
    const { root, project } = placeOf(call);
    return Object.assign(call, { id: call.id ?? "", root, project });
  }).sort((a, b) => a.agent === b.agent ? a.at - b.at : a.agent < b.agent ? -1 : 1);
}

/**
 * How much of a transcript a pass takes. `usage` is the quickest, and keeps a cursor of its own so
 * that the calls are still read later. `evidence` mines the calls while they are in hand.
 */
export type Depth = "usage" | "calls" | "evidence";

interface Known {
  key: number;
  id: number;
  cursor: string | null;
  usage_stamp: string | null;
  usage_cursor: string | null;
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

  /** A job for each file that changed since it was last read to its end. */
  plan(files: readonly TranscriptFile[]): Job[] {
    const store = this.#store;
    const changed = store.all<{ key: number }>(
      `SELECT key FROM json_each(?) WHERE NOT EXISTS (
         SELECT 1 FROM transcripts WHERE transcripts.path = value ->> 0
           AND (stamp = value ->> 1 OR ? AND usage_stamp = value ->> 1))`,
      JSON.stringify(files.map((file) => [file.path, stampOf(file)])),
      Number(this.#depth === "usage"),
    ).map(({ key }) => files[key]!);
    const jobs: Job[] = [];
    inBursts(store, inBatches(changed, FILES_PER_STATEMENT), (batch) => {
      const paths = JSON.stringify(batch.map(({ path }) => path));
      store.run("INSERT OR IGNORE INTO transcripts (path) SELECT value FROM json_each(?)", paths);
      const known = store.all<Known>(
        `SELECT key, transcripts.id, cursor, usage_stamp, usage_cursor
         FROM json_each(?) CROSS JOIN transcripts ON transcripts.path = value`,
        paths,
      );
      for (const row of known) jobs.push(this.#jobFor(batch[row.key]!, row));
    });
    return jobs;
  }

  #jobFor(file: TranscriptFile, known: Known): Job {
    const job = { id: known.id, path: file.path, size: file.size, modified: file.modified };
    const [cursor, counted] = [known.cursor, known.usage_cursor]
      .map((text): Cursor | undefined => text ? JSON.parse(text) : undefined);
    if (this.#depth !== "usage") {
      return { ...job, cursor, without: known.usage_stamp === stampOf(file) ? "usage" : undefined };
    }
    const further = (counted?.offset ?? 0) > (cursor?.offset ?? 0) ? counted : cursor;
    return { ...job, cursor: further, without: "calls" };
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
          finished ? stampOf(job) : null,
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
