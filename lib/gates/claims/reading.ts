/** Reading all the transcripts of a session, each from where the last reading of it ended. */

import { unlessRefused } from "../../files/unless.ts";
import { findTranscripts, type TranscriptFile } from "../../history/find_transcripts.ts";
import { readLines, sealOf } from "../../history/lines.ts";
import { type Related, relatedBy, transcriptsOf } from "../../host/related_transcripts.ts";
import { type Sighting, sightingsIn } from "../../host/sightings.ts";
import type { Line } from "../../host/transcript.ts";
import { parseObject } from "../../json.ts";
import type { Fact } from "./evidence.ts";
import { newWitness, testify, type Witness } from "./witness.ts";

interface Cursor {
  offset: number;
  /** An id of the bytes before `offset`, which tells a longer file from a different one. */
  seal: string;
  witness: Witness;
}

/** How far a session has been read. It is plain data, to be kept from one hook to the next. */
export interface Reading {
  /** Whether each place in which its transcripts lie is inherited, by the path. */
  places: Record<string, boolean>;
  cursors: Record<string, Cursor>;
}

export interface Listener {
  onFact(fact: Fact): void;
  /** Hears what the session's own agents did. `at` has its place among the times of the facts. */
  onSighting?(sighting: Sighting, at: number): void;
}

type Unread = TranscriptFile & Related;

const SLICE_BYTES = 1 << 20;

export function newReading(): Reading {
  return { places: {}, cursors: {} };
}

/** How many bytes of a session are still to be read. */
export function backlog(reading: Reading, transcript: string): number {
  return survey(reading, transcript).unread
    .reduce((sum, { path, size }) => sum + size - (reading.cursors[path]?.offset ?? 0), 0);
}

/** Reads on until `deadline`. True if there is a transcript, and all of the session was read. */
export function readOn(
  reading: Reading,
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

function survey(reading: Reading, transcript: string): { unread: Unread[]; visible: boolean } {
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

function addPlaces({ places }: Reading, related: readonly Related[]): void {
  for (const { path, inherited } of related) places[path] ??= inherited;
}

function readFile(reading: Reading, unread: Unread, listener: Listener, deadline: number): boolean {
  const { path, inherited } = unread;
  using file = unlessRefused(() => Deno.openSync(path));
  if (!file) return false;
  const saved = reading.cursors[path];
  const cursor = reading.cursors[path] = saved && sealOf(file, saved.offset) === saved.seal
    ? saved
    : { offset: 0, seal: "", witness: newWitness() };

  function onLine(line: Line): void {
    for (const sighting of sightingsIn(line)) {
      for (const fact of testify(cursor.witness, sighting)) {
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
  cursor.seal = sealOf(file, cursor.offset);
  return finished;
}
