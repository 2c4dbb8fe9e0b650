/** The moments of a past session at which a gate would have been asked, with what it knew then. */

import { addFact, type Fact, noFacts, type SessionFacts } from "../../gates/claims/evidence.ts";
import { newReadProgress, readOn } from "../../gates/claims/reading.ts";
import type { SightedCall, TranscriptEntry } from "../../host/sightings.ts";

export type GateInput =
  & { id: string; at: number }
  & ({ type: "closing"; text: string } | { type: "call"; call: SightedCall; cwd: string });

/** In the order of time. The evidence grows, and holds for a moment only until the next is taken. */
export function* gateInputsOf(transcript: string): Generator<[GateInput, SessionFacts]> {
  const story: (Fact | GateInput)[] = [];
  let closing: GateInput | undefined;
  let heldBack = false;

  function onSighting(seen: TranscriptEntry, at: number): void {
    if (seen.type === "call" && (seen.call.kind === "shell" || seen.call.kind === "edit")) {
      story.push({ type: "call", id: seen.call.id, at, call: seen.call, cwd: seen.cwd });
    }
    if (seen.agent !== "") return;
    if (seen.type === "said") {
      const { id, text, closes } = seen;
      closing = closes && !heldBack ? { type: "closing", id, at, text } : undefined;
    } else if (seen.type === "call" || seen.type === "result") closing = undefined;
    else if (seen.type === "turn") {
      if (closing && seen.by !== "interrupt") story.push(closing);
      closing = undefined;
      heldBack = seen.by === "hook";
    }
  }

  if (!readOn(newReadProgress(), transcript, { onFact: (fact) => story.push(fact), onSighting })) {
    return;
  }
  if (closing) story.push(closing);
  const evidence = noFacts();
  for (const each of story.sort((a, b) => a.at - b.at)) {
    if ("id" in each) yield [each, evidence];
    else addFact(evidence, each);
  }
}
