/** Writing calls and token usage to the index, each once however often it is seen. */

import type { Origin, UsageEvent } from "../event.ts";
import type { Place } from "../project/records.ts";
import type { Store } from "../store/store.ts";
import type { IndexedCall } from "./indexed_call.ts";

const NOWHERE: Place = { root: "", project: "" };

// A transcript's row replaces the hook's. A fork's copy of a call replaces neither: transcripts are
// numbered oldest first, so the call stays with the session that made it.
const RECORD_CALL = `
  INSERT INTO calls (id, transcript, indexed, session, agent, place, at, kind, tool, outcome,
    signature, cause, input, detail)
  VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
  ON CONFLICT (id) DO UPDATE SET
    (transcript, session, agent, place, at, outcome, signature, cause, detail) = (
      excluded.transcript, excluded.session, excluded.agent, excluded.place, excluded.at,
      excluded.outcome, excluded.signature, excluded.cause, excluded.detail)
  WHERE excluded.transcript < transcript
    OR transcript IS NULL AND excluded.transcript IS NOT NULL AND session = excluded.session`;

const RECORD_USAGE = `
  INSERT INTO usage VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
  ON CONFLICT DO UPDATE SET
    session = iif(excluded.transcript < transcript, excluded.session, session),
    transcript = min(transcript, excluded.transcript),
    input = max(input, excluded.input),
    output = max(output, excluded.output),
    cache_read = max(cache_read, excluded.cache_read),
    cache_write = max(cache_write, excluded.cache_write),
    cache_write_hour = max(cache_write_hour, excluded.cache_write_hour)`;

/** Writes to the index inside the caller's transactions. Discard it if one of them fails. */
export class Recorder {
  readonly #store: Store;
  readonly #sessions = new Map<string, number>();
  readonly #places = new Map<Place, Map<string, number>>();
  readonly #touched = new Set<number>();

  constructor(store: Store) {
    this.#store = store;
  }

  /** Records a call, from a transcript or else from a hook. False if it was known already. */
  call(call: IndexedCall, place: Place | undefined, transcript?: number): boolean {
    const session = this.#session(call);
    const { failure, reason } = call;
    const detail = failure ?? (reason === undefined ? undefined : { reason });
    const changed = this.#store.run(
      RECORD_CALL,
      call.id ?? null,
      transcript ?? null,
      Date.now(),
      session,
      call.agent,
      this.#place(call, place ?? NOWHERE),
      call.at,
      call.kind,
      call.tool,
      call.outcome,
      failure?.signature ?? null,
      failure?.cause ?? null,
      call.input,
      detail ? JSON.stringify(detail) : null,
    ) > 0;
    if (changed) this.#touched.add(session);
    return changed;
  }

  /** Records a message's tokens, each at the largest figure seen for it. */
  usage(usage: UsageEvent, place: Place, transcript: number): void {
    this.#store.run(
      RECORD_USAGE,
      usage.id,
      transcript,
      this.#session(usage),
      usage.agent,
      this.#place(usage, place),
      usage.at,
      usage.model,
      usage.input,
      usage.output,
      usage.cacheRead,
      usage.cacheWrite,
      usage.cacheWriteHour,
    );
  }

  /** Marks the sessions that got calls since the last time as due for mining. */
  flush(): void {
    for (const session of this.#touched) {
      this.#store.run("UPDATE sessions SET unmined = unmined + 1 WHERE id = ?", session);
    }
    this.#touched.clear();
  }

  #session({ session }: Origin): number {
    let id = this.#sessions.get(session);
    if (id === undefined) {
      id = this.#idOf("sessions", "key", session);
      this.#sessions.set(session, id);
    }
    return id;
  }

  #place({ cwd }: Origin, place: Place): number {
    let ids = this.#places.get(place);
    if (!ids) this.#places.set(place, ids = new Map());
    let id = ids.get(cwd);
    if (id === undefined) {
      id = this.#idOf("places", "cwd, root, project", cwd, place.root, place.project);
      ids.set(cwd, id);
    }
    return id;
  }

  #idOf(table: "sessions" | "places", columns: string, ...values: string[]): number {
    const slots = values.map(() => "?").join();
    const first = (sql: string): number | undefined =>
      this.#store.all<{ id: number }>(sql, ...values)[0]?.id;
    return first(`SELECT id FROM ${table} WHERE (${columns}) = (${slots})`) ??
      first(`INSERT INTO ${table} (${columns}) VALUES (${slots}) RETURNING id`)!;
  }
}

/** Records calls that came from no transcript, and returns how many were new. */
export function recordCalls(
  store: Store,
  calls: readonly IndexedCall[],
  place: Place | undefined,
): number {
  return store.transaction(() => {
    const recorder = new Recorder(store);
    const fresh = calls.filter((call) => recorder.call(call, place)).length;
    recorder.flush();
    return fresh;
  });
}
