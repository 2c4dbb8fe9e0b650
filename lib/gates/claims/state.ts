/** What the store keeps of a session for the claim gate. */

import type { Store } from "../../store/store.ts";
import { noFacts, type SessionFacts } from "./evidence.ts";
import { figureSet } from "./figure_set.ts";
import { newReadProgress, type ReadProgress } from "./reading.ts";

export interface ClaimGateState {
  evidence: SessionFacts;
  reading: ReadProgress;
}

export function loadClaimGateState(store: Store, session: string): ClaimGateState {
  const row = store.get<{ figures: Uint8Array; state: string }>(
    "SELECT figures, state FROM claim_figures JOIN claim_readings USING (session) WHERE session = ?",
    session,
  );
  if (!row) return { evidence: noFacts(), reading: newReadProgress() };
  const { last, reading } = JSON.parse(row.state) as Pick<SessionFacts, "last"> & ClaimGateState;
  return { evidence: { figures: figureSet(row.figures), last }, reading };
}

/** The state is saved whole, so of two hooks that read at once either may save last. */
export function saveClaimGateState(
  store: Store,
  session: string,
  { evidence, reading }: ClaimGateState,
): void {
  store.transaction(() => {
    store.run(
      "INSERT INTO claim_figures VALUES (?, ?) ON CONFLICT DO UPDATE SET figures = excluded.figures",
      session,
      evidence.figures,
    );
    store.run(
      "INSERT OR REPLACE INTO claim_readings VALUES (?, ?, ?)",
      session,
      Date.now(),
      JSON.stringify({ last: evidence.last, reading }),
    );
  });
}
