/** Writing to the index. A call counts once, however often it is seen. */

import type { Origin } from "../../base/event.ts";
import type { Place } from "../../store/project/records.ts";
import type { Parameter, Store } from "../../store/store.ts";
import type { IndexedCall } from "./indexed_call.ts";
import { packMessages, type UsageRun } from "./usage.ts";

const NOWHERE: Place = { root: "", project: "" };

const COLUMNS =
  "id, transcript, session, agent, place, at, kind, tool, outcome, signature, cause, input, detail, " +
  "indexed";
const SLOTS = COLUMNS.split(", ").map(() => "?").join();

/** Several rows to a statement take half the time of one each. */
export const CALLS_PER_STATEMENT = 16;

const ADD_CALLS = Array.from({ length: CALLS_PER_STATEMENT + 1 }, (_, count) => {
  const rows = Array(count).fill(`(${SLOTS})`);
  return `INSERT OR IGNORE INTO calls (${COLUMNS}) VALUES ${rows}`;
});

// A transcript's row replaces the hook's, and its own earlier reading. A fork's copy of a call does
// not: transcripts are numbered oldest first, so the call stays with the session that made it.
const REPLACE_CALL = `
  UPDATE calls SET (${COLUMNS}) = (${SLOTS})
  WHERE id = ?1 AND (?2 < transcript OR coalesce(transcript, ?2) = ?2 AND session = ?3)`;

// A backtest goes on from the last call that it saw, which is wrong once an earlier one is judged anew.
const RESTART_BACKTESTS = `
  UPDATE candidates SET tested = 0, caught = 0, interrupted = 0 WHERE EXISTS (
    SELECT 1 FROM calls WHERE id = ? AND transcript = ? AND (outcome, signature) IS NOT (?, ?))`;

/** Writes to the index inside the caller's transactions. Discard it if one of them fails. */
export class Recorder {
  readonly #store: Store;
  readonly #now = Date.now();
  readonly #sessions = new Map<string, number>();
  readonly #places = new Map<Place, Map<string, number>>();

  constructor(store: Store) {
    this.#store = store;
  }

  /** Records a call that a hook saw. False if it was known already. */
  call(call: IndexedCall, place: Place | undefined): boolean {
    return this.#store.run(ADD_CALLS[1]!, ...this.#valuesOf(call, place ?? NOWHERE, null)) > 0;
  }

  /** Records up to `CALLS_PER_STATEMENT` calls of a transcript. False if any was known already. */
  calls(
    calls: readonly IndexedCall[],
    placeOf: (call: Origin) => Place,
    transcript: number,
  ): boolean {
    const rows = calls.map((call) => this.#valuesOf(call, placeOf(call), transcript));
    const values = ([] as Parameter[]).concat(...rows);
    if (this.#store.run(ADD_CALLS[rows.length]!, ...values) === rows.length) return true;
    for (const { id = null, outcome, failure } of calls) {
      this.#store.run(RESTART_BACKTESTS, id, transcript, outcome, failure?.signature ?? null);
    }
    for (const row of rows) this.#store.run(REPLACE_CALL, ...row);
    return false;
  }

  /** Records the tokens of a run of messages. */
  usage(run: UsageRun, place: Place, transcript: number): void {
    this.#store.run(
      "INSERT INTO usage VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
      ...[transcript, this.#session(run), run.agent, this.#place(run, place)],
      ...[run.at, run.until, run.model, packMessages(run)],
    );
    if (run.reads.length === 0) return;
    this.#store.run(
      "INSERT INTO whole_reads VALUES (?, ?, ?, ?, ?, ?)",
      ...[transcript, this.#session(run), this.#place(run, place), run.until, this.#now],
      JSON.stringify(run.reads),
    );
  }

  /** Removes what was counted in a transcript from `since` on, so that it can be counted afresh. */
  dropUsage(transcript: number, since: number): void {
    for (const table of ["usage", "whole_reads"]) {
      this.#store.run(
        `DELETE FROM ${table} WHERE transcript = ? AND until >= ?`,
        transcript,
        since,
      );
    }
  }

  /** Marks the sessions of these calls as due for mining. */
  markUnmined(calls: readonly Origin[]): void {
    for (const session of new Set(calls.map((call) => call.session))) {
      this.#store.run("UPDATE sessions SET unmined = unmined + 1 WHERE key = ?", session);
    }
  }

  #valuesOf(call: IndexedCall, place: Place, transcript: number | null): Parameter[] {
    const { failure, reason } = call;
    const detail = failure ?? (reason === undefined ? undefined : { reason });
    return [
      call.id ?? null,
      transcript,
      this.#session(call),
      call.agent,
      this.#place(call, place),
      call.at,
      call.kind,
      call.tool,
      call.outcome,
      failure?.signature ?? null,
      failure?.cause ?? call.failedBy ?? null,
      call.input,
      detail ? JSON.stringify(detail) : null,
      this.#now,
    ];
  }

  #session({ session }: Origin): number {
    return this.#sessions.getOrInsertComputed(session, (key) => this.#idOf("sessions", "key", key));
  }

  #place({ cwd }: Origin, place: Place): number {
    const { root, project } = place;
    const find = (): number => this.#idOf("places", "cwd, root, project", cwd, root, project);
    return this.#places.getOrInsertComputed(place, () => new Map()).getOrInsertComputed(cwd, find);
  }

  #idOf(table: "sessions" | "places", columns: string, ...values: string[]): number {
    const slots = values.map(() => "?").join();
    const first = (sql: string): number | undefined =>
      this.#store.all<{ id: number }>(sql, ...values)[0]?.id;
    return first(`SELECT id FROM ${table} WHERE (${columns}) = (${slots})`) ??
      first(`INSERT INTO ${table} (${columns}) VALUES (${slots}) RETURNING id`)!;
  }
}
