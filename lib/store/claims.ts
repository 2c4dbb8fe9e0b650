/** Things that may happen only once for one agent of a session. */

import type { Origin } from "../event.ts";
import type { Store } from "./store.ts";

type Claimant = Pick<Origin, "session" | "agent">;

/** Takes the claim. False if somebody already has. */
export function claim(store: Store, { session, agent }: Claimant, key: string): boolean {
  const sql = "INSERT OR IGNORE INTO claims VALUES (?, ?, ?, ?)";
  return store.run(sql, session, agent, key, Date.now()) > 0;
}

export function isClaimed(store: Store, { session, agent }: Claimant, key: string): boolean {
  const sql = "SELECT 1 FROM claims WHERE session = ? AND agent = ? AND key = ?";
  return store.get(sql, session, agent, key) !== undefined;
}

/** Gives up every claim whose key starts with `prefix`. */
export function release(store: Store, { session, agent }: Claimant, prefix: string): void {
  const sql = "DELETE FROM claims WHERE session = ? AND agent = ? AND instr(key, ?) = 1";
  store.run(sql, session, agent, prefix);
}
