/** Writing to the index. A call counts once, however often it is seen. */

import type { Origin } from "../event.ts";
import type { Place } from "../project/records.ts";
import type { Store } from "../store/store.ts";
import type { IndexedCall } from "./indexed_call.ts";
import { packed, type UsageRun } from "./usage.ts";

const NOWHERE: Place = { root: "", project: "" };

const COLUMNS =
  "id, transcript, session, agent, place, at, kind, tool, outcome, signature, cause, input, detail";
const VALUES = "?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13";

const ADD_CALL = `INSERT OR IGNORE INTO calls (${COLUMNS}, indexed) VALUES (${VALUES}, ?14)`;

// A transcript's row replaces the hook's. A fork's copy of a call replaces neither: transcripts are
// numbered oldest first, so the call stays with the session that made it.
const REPLACE_CALL = `
  UPDATE calls SET (${COLUMNS}) = (${VALUES})
  WHERE id = ?1 AND (?2 < transcript OR transcript IS NULL AND ?2 IS NOT NULL AND session = ?3)`;

/** Writes to the index inside the caller's transactions. Discard it if one of them fails. */
export class Recorder {
  readonly #store: Store;
  readonly #sessions = new Map<string, number>();
  readonly #places = new Map<Place, Map<string, number>>();

  constructor(store: Store) {
    this.#store = store;
  }

  /** Records a call, from a transcript or else from a hook. False if it was known already. */
  call(call: IndexedCall, place: Place | undefined, transcript?: number): boolean {
    const { failure, reason } = call;
    const detail = failure ?? (reason === undefined ? undefined : { reason });
    const values = [
      call.id ?? null,
      transcript ?? null,
      this.#session(call),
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
    ];
    if (this.#store.run(ADD_CALL, ...values, Date.now()) > 0) return true;
    if (transcript !== undefined) this.#store.run(REPLACE_CALL, ...values);
    return false;
  }

  /** Records the tokens of a run of messages. */
  usage(run: UsageRun, place: Place, transcript: number): void {
    this.#store.run(
      "INSERT INTO usage VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
      ...[transcript, this.#session(run), run.agent, this.#place(run, place)],
      ...[run.at, run.until, run.model, packed(run)],
    );
  }

  /** Marks the sessions of these calls as due for mining. */
  markUnmined(calls: readonly Origin[]): void {
    for (const session of new Set(calls.map((call) => call.session))) {
      this.#store.run("UPDATE sessions SET unmined = unmined + 1 WHERE key = ?", session);
    }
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
