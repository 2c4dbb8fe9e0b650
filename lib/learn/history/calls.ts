/** Reading calls back from the index. */

import type { Origin } from "../../base/event.ts";
import type { Failure } from "../../base/failures/failure.ts";
import type { Place } from "../../store/project/records.ts";
import type { Store } from "../../store/store.ts";
import type { IndexedCall } from "./indexed_call.ts";

/** An indexed call with the checkout that it was made in. Both are "" outside any project. */
export interface PlacedCall extends IndexedCall, Place {
  id: string;
}

type Row = Omit<PlacedCall, "session"> & { detail: string | null };

const CALLS = `
  SELECT coalesce(calls.id, '#' || seq) AS id, agent, at, kind, tool, input, outcome, detail,
    cwd, places.root, places.project
  FROM calls JOIN places ON places.id = place
  WHERE session = (SELECT id FROM sessions WHERE key = ?)`;

function toCall(session: string, row: Row): PlacedCall {
  const { id, agent, at, kind, tool, input, outcome, detail, cwd, root, project } = row;
  const call: PlacedCall = {
    id,
    session,
    agent,
    at,
    kind,
    tool,
    input,
    outcome,
    cwd,
    root,
    project,
  };
  if (detail === null) return call;
  if (call.outcome === "refused") call.reason = (JSON.parse(detail) as { reason: string }).reason;
  else call.failure = JSON.parse(detail) as Failure;
  return call;
}

/** The calls of a session: one agent's after another's, each in the order in which they were made. */
export function callsOfSession(store: Store, session: string): PlacedCall[] {
  return store.all<Row>(`${CALLS} ORDER BY agent, at, seq`, session)
    .map((row) => toCall(session, row));
}

/** An agent's last calls, oldest first. */
export function recentCalls(store: Store, { session, agent }: Origin, count: number): PlacedCall[] {
  const sql = `${CALLS} AND agent = ? ORDER BY at DESC, seq DESC LIMIT ?`;
  return store.all<Row>(sql, session, agent, count).map((row) => toCall(session, row)).reverse();
}

/** The number of the call that was indexed last. They rise, and 0 stands for none. */
export function lastCall(store: Store): number {
  return store.get<{ seq: number | null }>("SELECT max(seq) AS seq FROM calls")?.seq ?? 0;
}
