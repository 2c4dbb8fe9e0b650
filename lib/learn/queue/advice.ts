/** What a model made of a candidate. It decides nothing: the candidate waits as before. */

import { appendToLedger } from "../../store/ledger.ts";
import type { Store } from "../../store/store.ts";

export interface Advice {
  verdict: "keep" | "reword" | "drop";
  /** The new wording. Only `reword` has one. */
  text?: string;
  reason: string;
  /** Words that the model was sent, which it gives as its evidence. */
  quote: string;
  /** The candidate's text when the model saw it. */
  about: string;
  /** When the review began. */
  at: number;
}

/** Saves advice on a candidate, in place of any earlier. */
export function saveAdvice(store: Store, id: string, advice: Advice): void {
  store.run("UPDATE candidates SET advice = ? WHERE id = ?", JSON.stringify(advice), id);
  appendToLedger(store, "candidate_reviewed", id, { verdict: advice.verdict, text: advice.text });
}

/** The stored advice, unless new evidence has changed the candidate's text since. */
export function adviceOn(text: string, stored: string | null): Advice | undefined {
  const advice: Advice | undefined = stored === null ? undefined : JSON.parse(stored);
  return advice?.about === text ? advice : undefined;
}
