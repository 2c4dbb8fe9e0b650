/** What a replay takes from one transcript. */

import type { Event, Origin } from "../../base/event.ts";
import type { Wanted } from "../../host/transcript.ts";
import { promptsAmong, type TypedPrompt } from "./repeats.ts";

/** The kinds that a replay reads. Usage tells of a session that made no call. */
export const PLAYED: readonly Wanted[] = [
  "prompt",
  "typed",
  "call",
  "rewrite",
  "result",
  "use",
  "usage",
  "stop",
  "compaction",
];

/** A reply of the model. No hook sees it, so only where and when it came is kept. */
interface Reply extends Origin {
  type: "reply";
  id: string;
}

export type PlayedEvent = Event | Reply;

export interface ReadFile {
  events: PlayedEvent[];
  prompts: TypedPrompt[];
  /** The directory of its first event. */
  cwd: string;
  skippedLines: number;
}

export function isPlayed(event: Event): boolean {
  return "kind" in event ? event.kind !== "other" : PLAYED.includes(event.type);
}

/** What an event has in common with its copy in a forked session. */
export function idOf(event: PlayedEvent): string | undefined {
  return "id" in event ? event.id : "closing" in event ? event.closing?.turn : undefined;
}

/** `events` are those of a file that are played. */
export function toReadFile(events: readonly Event[], skippedLines: number): ReadFile {
  const replies = events.filter(({ type }) => type === "usage");
  // The first reply tells when a session began, and the last that a fork went on by itself.
  const isKept = (event: Event): boolean =>
    event.type === "usage"
      ? event === replies[0] || event === replies.at(-1)
      : event.type !== "typed";
  return {
    events: events.filter(isKept).map(withoutUsage),
    prompts: promptsAmong(events),
    cwd: events[0]?.cwd ?? "",
    skippedLines,
  };
}

function withoutUsage(event: Event): PlayedEvent {
  if (event.type !== "usage") return event;
  const { session, agent, cwd, at, id } = event;
  // The id is kept to the end, and as a piece of a line it would keep the text around it alive.
  return { type: "reply", session, agent, cwd, at, id: ` ${id}`.slice(1) };
}
