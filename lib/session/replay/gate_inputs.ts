/** One reading of a past session, for both the gates and the hooks. */

import type { CallEvent, Event, SessionEvent } from "../../base/event.ts";
import { addFact, type Fact, noFacts, type SessionFacts } from "../../gates/claims/evidence.ts";
import { newReadProgress, readOn } from "../../gates/claims/reading.ts";
import { isPlayed, PLAYED, type ReadFile } from "./timeline.ts";

/** An event at which a gate would have been asked, and its place among the times of the facts. */
export interface GateInput {
  event: CallEvent | SessionEvent;
  at: number;
}

/**
 * The gates' inputs in the order of time, each with what the session had shown by then, which holds
 * only until the next is taken. The events of each file of the session are put in `files`.
 */
export function* gateInputsOf(
  transcript: string,
  files: Map<string, ReadFile>,
): Generator<[GateInput, SessionFacts]> {
  const steps: (Fact | GateInput)[] = [];
  let events: Event[] = [];
  let lastMessageAt = 0;

  function onEvent(event: Event, at: number): void {
    if (isPlayed(event)) events.push(event);
    if (event.type === "message" && event.agent === "") lastMessageAt = at;
    else if (event.type === "stop" && !event.unsettled) steps.push({ event, at: lastMessageAt });
    else if (event.type === "call" && (event.kind === "shell" || event.kind === "edit")) {
      steps.push({ event, at });
    }
  }

  function onFileEnd(path: string, skippedLines: number): void {
    files.set(path, { events, skippedLines });
    events = [];
  }

  const onFact = (fact: Fact): number => steps.push(fact);
  const listener = { onFact, events: { wanted: PLAYED, onEvent, onFileEnd } };
  if (!readOn(newReadProgress(), transcript, listener)) return;
  const evidence = noFacts();
  for (const step of steps.sort((a, b) => a.at - b.at)) {
    if ("event" in step) yield [step, evidence];
    else addFact(evidence, step);
  }
}
