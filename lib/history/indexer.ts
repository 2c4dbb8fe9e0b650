/** Keeping the index in step with transcripts: what is unread, and saving what was read. */

import type { Origin } from "../event.ts";
import { realPath } from "../project/checkout.ts";
import {
  findCheckout,
  findRepository,
  type Place,
  recordCheckout,
  recordSession,
} from "../project/records.ts";
import { inBursts } from "../store/bulk.ts";
import type { Store } from "../store/store.ts";
import type { TranscriptFile } from "./find_transcripts.ts";
import { Recorder } from "./recorder.ts";
import type { Job, Slice } from "./slice.ts";

function stampOf({ size, modified }: Pick<Job, "size" | "modified">): string {
  return `${size}@${modified}`;
}

/** One pass over some transcripts. */
export class Indexer {
  readonly #store: Store;
  readonly #recorder: Recorder;
  readonly #repositories = new Map<string, Place | undefined>();
  readonly #launches = new Map<string, Place>();

  constructor(store: Store) {
    this.#store = store;
    this.#recorder = new Recorder(store);
  }

  /** A job for each file that changed since it was last read to its end. */
  plan(files: readonly TranscriptFile[]): Job[] {
    const store = this.#store;
    const changed = files.filter((file) =>
      !store.get("SELECT 1 FROM transcripts WHERE path = ? AND stamp = ?", file.path, stampOf(file))
    );
    const jobs: Job[] = [];
    inBursts(store, changed, ({ path, size, modified }) => {
      const [{ id, cursor }] = store.all(
        `INSERT INTO transcripts (path) VALUES (?) ON CONFLICT DO UPDATE SET stamp = NULL
         RETURNING id, cursor`,
        path,
      ) as [{ id: number; cursor: string | null }];
      jobs.push({ id, path, size, modified, cursor: cursor ? JSON.parse(cursor) : undefined });
    });
    return jobs;
  }

  /** Saves slices. A cursor moves only after its rows are in, so a kill costs a second reading. */
  save(slices: readonly Slice[]): void {
    const recorder = this.#recorder;
    const writes: (() => unknown)[] = [];
    for (const { job, calls, usage, finished, problem } of slices) {
      if (problem !== undefined) continue;
      const launch = job.cursor?.launch ?? "";
      const placeOf = ({ cwd }: Origin): Place => this.#repository(cwd) ?? this.#launch(launch);
      for (const call of calls) writes.push(() => recorder.call(call, placeOf(call), job.id));
      for (const row of usage) writes.push(() => recorder.usage(row, placeOf(row), job.id));
      writes.push(() => {
        const session = (usage.at(-1) ?? calls.at(-1))?.session;
        if (session && launch) recordSession(this.#store, session, this.#launch(launch));
        recorder.flush();
        this.#store.run(
          "UPDATE transcripts SET stamp = ?, cursor = ? WHERE id = ?",
          finished ? stampOf(job) : null,
          JSON.stringify(job.cursor),
          job.id,
        );
      });
    }
    inBursts(this.#store, writes, (write) => write());
  }

  #repository(cwd: string): Place | undefined {
    if (!this.#repositories.has(cwd)) {
      const checkout = findRepository(this.#store, cwd);
      if (checkout?.git && realPath(cwd)) recordCheckout(this.#store, checkout, cwd);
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
