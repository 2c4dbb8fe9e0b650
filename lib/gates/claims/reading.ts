/** Reading all the transcripts of a session, each from where the last reading of it ended. */

import { unlessSystemError } from "../../base/files/unless.ts";
import { parseObject } from "../../base/json.ts";
import { type Related, relatedBy, transcriptsOf } from "../../host/related_transcripts.ts";
import { sightingsIn, type TranscriptEntry } from "../../host/sightings.ts";
import type { Line } from "../../host/transcript.ts";
import { findTranscripts, type TranscriptFile } from "../../learn/history/find_transcripts.ts";
import { readLines, tailHash } from "../../learn/history/lines.ts";
import type { Fact } from "./evidence.ts";
import { extractFacts, newTranscriptState, type TranscriptState } from "./facts.ts";

interface Cursor {
  offset: number;
  /** An id of the bytes before `offset`, which tells a longer file from a different one. */
  seal: string;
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
  /** Hears what the session's own agents did. `at` has its place among the times of the facts. */
  onSighting?(sighting: TranscriptEntry, at: number): void;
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

  function onLine(line: Line): void {
    for (const sighting of sightingsIn(line)) {
      for (const fact of extractFacts(cursor.witness, sighting)) {
        if (!inherited || fact.type === "figures") listener.onFact(fact);
      }
      if (!inherited) listener.onSighting?.(sighting, cursor.witness.at);
      const related = relatedBy(sighting, path);
      addPlaces(reading, inherited ? related.map((each) => ({ ...each, inherited })) : related);
    }
  }

  let finished = false;
  while (!finished && performance.now() < deadline) {
    const { offset, rest, tooLong } = readLines(file, cursor.offset, SLICE_BYTES, onLine);
    // A last line with no line break is either whole or still being written.
    const isWhole = !!rest?.bytes && parseObject(rest.decode()) !== undefined;
    if (isWhole) onLine(rest);
    if (tooLong > 0) listener.onFact({ type: "unseen", at: cursor.witness.at });
    cursor.offset = offset + (isWhole ? rest.bytes : 0);
    finished = rest !== undefined;
  }
  cursor.seal = tailHash(file, cursor.offset);
  return finished;
}
