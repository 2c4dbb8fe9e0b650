/** The installed product, as the bench starts it and looks into it. */

import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { backlog } from "../../lib/gates/claims/reading.ts";
import { loadClaimGateState } from "../../lib/gates/claims/state.ts";
import { callsOfSession } from "../../lib/learn/history/calls.ts";
import { openStoreToInspect, storePath } from "../../lib/store/open.ts";
import type { Sandbox } from "../support/sandbox.ts";
import type { Trial } from "./measure.ts";

/** A run of the installed `compound` launcher. */
export function compound(box: Sandbox, ...args: string[]): Trial {
  const launcher = join(box.home, ".local", "bin", "compound");
  return { command: [launcher, args], cwd: box.project, env: box.env };
}

/** Removes the store, and puts a copy of the one in the folder `from` in its place, if given. */
export function resetStore(box: Sandbox, from?: string): void {
  Deno.removeSync(box.state, { recursive: true });
  Deno.mkdirSync(box.state, { mode: 0o700 });
  if (from === undefined) return;
  Deno.copyFileSync(storePath(from), storePath(box.state));
  // Otherwise the product's first sync would pay for writing the copy out.
  using copy = Deno.openSync(storePath(box.state), { write: true });
  copy.syncSync();
}

/** How the store says that a call ended, if it holds the call. */
export function recordedOutcome(box: Sandbox, id: string | undefined): unknown {
  // A connection that may write would checkpoint on closing, and so do some of the hooks' work.
  using store = new DatabaseSync(storePath(box.state), { readOnly: true });
  return store.prepare("SELECT outcome FROM calls WHERE id = ?").get(id ?? null)?.outcome;
}

/** How many calls of a session the store holds. */
export function recordedCalls(box: Sandbox, session: string): number {
  using store = openStoreToInspect(box.state);
  return callsOfSession(store, session).length;
}

/** How many bytes of a session the claim gate has still to read. */
export function unreadByClaimGate(box: Sandbox, session: string, transcript: string): number {
  using store = openStoreToInspect(box.state);
  return backlog(loadClaimGateState(store, session).reading, transcript);
}
