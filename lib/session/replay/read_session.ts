/** One reading of a past session, for both the gates and the hooks. */

import type { Event } from "../../base/event.ts";
import { unlessSystemError } from "../../base/files/unless.ts";
import type { Fact } from "../../gates/claims/evidence.ts";
import { newReadProgress, readOn } from "../../gates/claims/reading.ts";
import { subagentsFolder } from "../../host/folders.ts";
import { findTranscripts } from "../../learn/history/find_transcripts.ts";
import { type GateStep, gateStepOf, type GateVerdict, mayBeRefused, replayGates } from "./gates.ts";
import { isPlayed, PLAYED, type ReadFile, toReadFile } from "./played.ts";
import { readUntil } from "./read_until.ts";

export interface PastSession {
  /** Its main transcript. */
  path: string;
  /** Subagents' transcripts lie beside it, and only its parsed records tell which are its own. */
  hasAgentsBeside: boolean;
}

export interface ReadSession {
  /** By path: its own transcript and its subagents', as far as they could be read. */
  files: Map<string, ReadFile>;
  verdicts: GateVerdict[];
}

const SKIMMED_AT_ONCE = 1 << 20;

/**
 * The claim gate's evidence takes every line parsed, which costs three times as much as skimming. So
 * a session is skimmed until it says or does something that a gate could refuse.
 */
export function readSession({ path, hasAgentsBeside }: PastSession): ReadSession {
  return !hasAgentsBeside && unlessSystemError(() => skimSession(path)) || parseSession(path);
}

/** Undefined if the session has to be parsed. */
function skimSession(main: string): ReadSession | undefined {
  const subagents = findTranscripts([subagentsFolder(main)]);
  if (subagents.unreadable.length > 0) return undefined;
  const files = new Map<string, ReadFile>();
  const steps: GateStep[] = [];
  for (const path of [main, ...subagents.files.map(({ path }) => path)]) {
    const events: Event[] = [];
    let [at, needsEvidence] = [0, false];
    const skippedLines = readUntil(path, { at, step: SKIMMED_AT_ONCE }, (event) => {
      events.push(event);
      const step = gateStepOf(event, at = Math.max(at, event.at));
      if (step) steps.push(step);
      return needsEvidence = step !== undefined && mayBeRefused(step);
    });
    if (needsEvidence) return undefined;
    files.set(path, toReadFile(events, skippedLines));
  }
  return { files, verdicts: replayGates(main, steps) };
}

function parseSession(main: string): ReadSession {
  const read = new Map<string, { events: Event[]; skippedLines: number }>();
  const steps: (Fact | GateStep)[] = [];
  let events: Event[] = [];
  let lastMessageAt = 0;

  function onEvent(event: Event, at: number): void {
    if (isPlayed(event)) events.push(event);
    if (event.type === "message" && event.agent === "") lastMessageAt = at;
    const step = gateStepOf(event, event.type === "stop" ? lastMessageAt : at);
    if (step) steps.push(step);
  }

  // A file that is still being written may be read on after others.
  function onFileEnd(path: string, skippedLines: number): void {
    const before = read.get(path) ?? { events: [], skippedLines: 0 };
    read.set(path, {
      events: before.events.concat(events),
      skippedLines: before.skippedLines + skippedLines,
    });
    events = [];
  }

  const onFact = (fact: Fact): number => steps.push(fact);
  const listener = { onFact, events: { wanted: PLAYED, onEvent, onFileEnd } };
  const isWhole = readOn(newReadProgress(), main, listener);
  const files = new Map(
    read.entries().map(([path, file]) => [path, toReadFile(file.events, file.skippedLines)]),
  );
  return { files, verdicts: isWhole ? replayGates(main, steps) : [] };
}
