/** Reading the next stretch of a transcript. It needs no store, so a worker thread can do it. */

import { messageOf } from "../../base/errors.ts";
import type { Call, Event, Origin, TypedEvent, UseEvent } from "../../base/event.ts";
import { agentTypeOf } from "../../host/agent_type.ts";
import { launchDirectory, sessionOfPath } from "../../host/folders.ts";
import { INDEXED, TranscriptReader, type Wanted } from "../../host/transcript.ts";
import type { SinceMessage } from "../../host/usage_events.ts";
import { indexCall, safeInput } from "../history/index_call.ts";
import { type IndexedCall, isTooLong } from "../history/indexed_call.ts";
import { type Position, readLines, tailHash } from "../history/lines.ts";
import { addUsage, type UsageRun } from "../history/usage.ts";
import { findMarkers, type Marker } from "../queue/markers.ts";

/** Where the last reading of a transcript ended, and what the next must know. */
export interface Cursor extends Position {
  launch?: string;
  /** Calls whose results are still to come. */
  pending: Call[];
  lead?: SinceMessage;
}

/** A transcript with unread bytes. */
export interface Job {
  id: number;
  path: string;
  size: number;
  modified: number;
  lacksNote?: boolean;
  cursor?: Cursor;
  /** What is not wanted from it: its calls and markers for now, or usage that is known already. */
  without?: "calls" | "usage";
  /** Its usage was counted by another version of the index, and this reading replaces that. */
  recounts?: boolean;
}

/** What one stretch of a transcript held. */
export interface Slice {
  /** The job, with its cursor moved on. */
  job: Job;
  /** It began at the start of the file. */
  first: boolean;
  finished: boolean;
  bytes: number;
  skippedLines: number;
  calls: IndexedCall[];
  usage: UsageRun[];
  markers: Marker[];
  uses: UseEvent[];
  typed: TypedEvent[];
  agentType?: string;
  /** It is the start of a file that another program wrote. */
  isUnrecognised?: boolean;
  /** Why the file could not be read, if it could not. */
  problem?: string;
}

const MAX_PENDING = 64;
/** A prompt or a use comes first in a transcript, and tells where its session was launched. */
const COUNTED: readonly Wanted[] = ["prompt", "use", "usage"];

export function unreadBytes({ cursor, size }: Job): number {
  return cursor && cursor.offset <= size ? size - cursor.offset : size;
}

/** Reads about `budget` bytes of a transcript, from where the job's cursor stands. */
export function readSlice(job: Job, budget: number, skims = true): Slice {
  const slice: Slice = {
    job,
    first: false,
    finished: true,
    bytes: 0,
    skippedLines: 0,
    calls: [],
    usage: [],
    markers: [],
    uses: [],
    typed: [],
  };
  try {
    using file = Deno.openSync(job.path);
    fill(slice, file, budget, skims);
    return slice;
  } catch (error) {
    if (!(error instanceof Error && ("code" in error || error.name === "NotCapable"))) throw error;
    return { ...slice, finished: true, calls: [], usage: [], problem: messageOf(error) };
  }
}

function fill(slice: Slice, file: Deno.FsFile, budget: number, skims: boolean): void {
  const { path, modified, cursor: saved } = slice.job;
  const cursor = saved && tailHash(file, saved.offset) === saved.seal ? saved : undefined;
  let launch = cursor?.launch;
  const defaults: Origin = {
    session: sessionOfPath(path),
    agent: "",
    cwd: launch ?? "",
    at: modified,
  };
  const reader = new TranscriptReader(defaults, (event) => {
    launch ||= launchDirectory(path, event.cwd);
    keep(slice, event);
  }, slice.job.without === "calls" ? COUNTED : [...INDEXED, "typed"]);
  for (const call of cursor?.pending ?? []) reader.pending.set(call.id ?? "", call);
  const lead = Object.assign(reader.sinceMessage, cursor?.lead);

  const start = cursor?.offset ?? 0;
  const { offset, finished } = readLines(file, start, budget, reader, skims);

  const pending = [...reader.pending.values()].slice(-MAX_PENDING)
    .filter((call) => !isTooLong(call)).map((call) => ({ ...call, input: safeInput(call) }));
  const seal = tailHash(file, offset);
  slice.job = { ...slice.job, cursor: { offset, seal, launch, pending, lead } };
  slice.agentType = slice.job.lacksNote ? undefined : agentTypeOf(path);
  slice.first = start === 0;
  slice.isUnrecognised = slice.first && offset > 0 && !reader.isRecognised && launch === undefined;
  slice.finished = finished;
  slice.bytes = offset - start;
  slice.skippedLines += reader.skippedLines;
}

function keep(slice: Slice, event: Event): void {
  if (slice.job.without === (event.type === "usage" ? "usage" : "calls")) return;
  if (event.type === "result") {
    if (isTooLong(event)) return void slice.skippedLines++;
    const call = indexCall(event);
    if (call) slice.calls.push(call);
  } else if (event.type === "usage") addUsage(slice.usage, event);
  else if (event.type === "use") slice.uses.push(event);
  else if (event.type === "typed") slice.typed.push(event);
  else if (event.type === "message") {
    slice.markers.push(...findMarkers(event, event.id, event.text));
  }
}
