import { placeOfPath } from "../../store/project/records.ts";
import type { Store } from "../../store/store.ts";
import { recordedHead } from "./head.ts";
import type { PastCall, SessionView } from "./work.ts";

/** A rule looks no further back than this many calls of a session. */
const CALLS_SEEN = 2000;
const TURN_ENDED = "rules:turn";

/** A session as the store has it. Nothing is read until it is asked for. */
export function storedSession(store: Store, session: string): SessionView {
  let calls: PastCall[] | undefined;
  return {
    calls: () =>
      calls ??= store.all<PastCall>(
        `SELECT calls.id, at, cwd, kind, tool, input, outcome, cause AS failedBy,
           detail ->> 'excerpt' AS error, transcript IS NULL AND agent = '' AS followsShell
         FROM calls JOIN places ON places.id = place
         WHERE session = (SELECT id FROM sessions WHERE key = ?) ORDER BY at DESC, seq DESC LIMIT ?`,
        session,
        CALLS_SEEN,
      ),
    turnStart: () =>
      store.get<{ at: number }>(
        "SELECT at FROM claims WHERE (session, agent, key) = (?, '', ?)",
        session,
        TURN_ENDED,
      )?.at ?? 0,
    placeOf: (path) => placeOfPath(store, path),
    headOf: (root) => recordedHead(store, root),
  };
}

/** Records the end of a turn, after which edits belong to the next. */
export function recordTurnEnd(
  store: Store,
  { session, at }: { session: string; at: number },
): void {
  store.run("REPLACE INTO claims VALUES (?, '', ?, ?)", session, TURN_ENDED, at);
}
