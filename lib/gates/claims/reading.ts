/** Reading all the transcripts of a session, each from where the last reading of it ended. */

import type { Event } from "../../base/event.ts";
import { unlessSystemError } from "../../base/files/unless.ts";
import { sessionOfPath } from "../../host/folders.ts";
import { type Related, relatedBy, transcriptsOf } from "../../host/related_transcripts.ts";
import { TranscriptReader, type Wanted } from "../../host/transcript.ts";
import { findTranscripts, type TranscriptFile } from "../../learn/history/find_transcripts.ts";
import { type Position, readLines, tailHash, WORTH_SKIMMING } from "../../learn/history/lines.ts";
import type { Fact } from "./evidence.ts";
import { extractFacts, FACT_EVENTS, newTranscriptState, type TranscriptState } from "./facts.ts";

/** Its keys are stored. */
interface Cursor extends Position {
  witness: TranscriptState;
}

/** How far a session has been read. It is plain data, to be kept from one hook to the next. */
export interface ReadProgress {
  /** Whether each place in which its transcripts lie is inherited, by the path. */
  places: Record<string, boolean>;
  cursors: Record<string, Cursor>;
}

export interface Listener {
  onFact(fact: Fact): void;
  /** Lets a caller have the session's own events too, so that it need not read them again. */
  events?: {
    wanted: readonly Wanted[];
    /** `at` is the event's place among the times of the facts. */
    onEvent(event: Event, at: number): void;
    onFileEnd(path: string, skippedLines: number): void;
  };
}

type Unread = TranscriptFile & Related;

const SLICE_BYTES = 1 << 20;

export function newReadProgress(): ReadProgress {
  return { places: {}, cursors: {} };
}

/** How many bytes of a session are still to be read. */
export function backlog(reading: ReadProgress, transcript: string): number {
  return survey(reading, transcript).unread
    .reduce((sum, { path, size }) => sum + size - (reading.cursors[path]?.offset ?? 0), 0);
}

/** Reads on until `deadline`. True if there is a transcript, and all of the session was read. */
export function readOn(
  reading: ReadProgress,
  transcript: string,
  listener: Listener,
  deadline = Infinity,
): boolean {
  // A transcript can point to others.
  for (let known = 0; known === 0 || known < Object.keys(reading.places).length;) {
    const { unread, visible } = survey(reading, transcript);
    known = Object.keys(reading.places).length;
    if (!visible || !unread.every((file) => readFile(reading, file, listener, deadline))) {
      return false;
    }
  }
  return true;
}

function survey(reading: ReadProgress, transcript: string): { unread: Unread[]; visible: boolean } {
  addPlaces(reading, transcriptsOf(transcript));
  const unread: Unread[] = [];
  let visible = true;
  for (const [place, inherited] of Object.entries(reading.places)) {
    const { files, unreadable } = findTranscripts([place]);
    visible &&= unreadable.length === 0 && (place !== transcript || files.length > 0);
    for (const file of files) {
      if (file.size !== reading.cursors[file.path]?.offset) unread.push({ ...file, inherited });
    }
  }
  return { unread, visible };
}

function addPlaces({ places }: ReadProgress, related: readonly Related[]): void {
  for (const { path, inherited } of related) places[path] ??= inherited;
}

function readFile(
  reading: ReadProgress,
  unread: Unread,
  listener: Listener,
  deadline: number,
): boolean {
  const { path, inherited } = unread;
  using file = unlessSystemError(() => Deno.openSync(path));
  if (!file) return false;
  const saved = reading.cursors[path];
  const cursor = reading.cursors[path] = saved && tailHash(file, saved.offset) === saved.seal
    ? saved
    : { offset: 0, seal: "", witness: newTranscriptState() };
  const events = inherited ? undefined : listener.events;

  function onEvent(event: Event): void {
    for (const fact of extractFacts(cursor.witness, event)) {
      if (!inherited || fact.type === "figures") listener.onFact(fact);
    }
    events?.onEvent(event, cursor.witness.at);
    if (event.type !== "link") return;
    const related = relatedBy(event, path);
    addPlaces(reading, inherited ? related.map((each) => ({ ...each, inherited })) : related);
  }

  const defaults = { session: sessionOfPath(path), agent: "", cwd: "", at: 0 };
  const reader = new TranscriptReader(defaults, onEvent, [...FACT_EVENTS, ...events?.wanted ?? []]);
  const skims = unread.size - cursor.offset >= WORTH_SKIMMING;
  let finished = false;
  while (!finished && performance.now() < deadline) {
    ({ offset: cursor.offset, finished } = readLines(
      file,
      cursor.offset,
      SLICE_BYTES,
      reader,
      skims,
    ));
  }
  reader.finish();
  events?.onFileEnd(path, reader.skippedLines);
  cursor.seal = tailHash(file, cursor.offset);
  return finished;
}
