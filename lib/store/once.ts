/** Things that may happen only once for one agent of a session. */

import type { Origin } from "../base/event.ts";
import type { Store } from "./store.ts";

type SessionAgent = Pick<Origin, "session" | "agent">;

/** Marks `key` as done. False if it was done already. */
export function takeOnce(store: Store, { session, agent }: SessionAgent, key: string): boolean {
  const sql = "INSERT OR IGNORE INTO claims VALUES (?, ?, ?, ?)";
  return store.run(sql, session, agent, key, Date.now()) > 0;
}

export function isTaken(store: Store, { session, agent }: SessionAgent, key: string): boolean {
  const sql = "SELECT 1 FROM claims WHERE session = ? AND agent = ? AND key = ?";
  return store.get(sql, session, agent, key) !== undefined;
}

/** Lets everything whose key starts with `prefix` happen again. */
export function releaseOnce(store: Store, { session, agent }: SessionAgent, prefix: string): void {
  const sql = "DELETE FROM claims WHERE session = ? AND agent = ? AND instr(key, ?) = 1";
  store.run(sql, session, agent, prefix);
}
