/** The events of many transcripts in the order of time. Only overlapping files are held at once. */

import type { Event } from "../../base/event.ts";
import { unlessSystemError } from "../../base/files/unless.ts";
import { launchDirectory } from "../../host/folders.ts";
import { type Line, TranscriptReader, type Wanted } from "../../host/transcript.ts";
import type { TranscriptFile } from "../../learn/history/find_transcripts.ts";
import { readLines } from "../../learn/history/lines.ts";

/** What a replay plays. Usage tells of a session that made no call. */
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

/** The played events of one file. */
export interface ReadFile {
  events: Event[];
  skippedLines: number;
}

export function isPlayed(event: Event): boolean {
  return "kind" in event ? event.kind !== "other" : PLAYED.includes(event.type);
}

/** What an event has in common with its copy in a forked session. */
export function idOf(event: Event): string | undefined {
  return "id" in event ? event.id : "closing" in event ? event.closing?.turn : undefined;
}

/** The time of a file's first event. No line after that one is decoded. */
function startOf({ path, modified }: TranscriptFile): number {
  let start: number | undefined;
  const reader = new TranscriptReader(
    { session: "", agent: "", cwd: "", at: modified },
    (event) => {
      if (isPlayed(event)) start ??= event.at;
    },
    PLAYED,
  );
  const untilStart = { read: (line: Line) => start ?? reader.read(line), skip() {} };
  unlessSystemError(() => {
    using file = Deno.openSync(path);
    for (let offset = 0, finished = false; start === undefined && !finished;) {
      ({ offset, finished } = readLines(file, offset, 1, untilStart));
    }
  });
  return start ?? 0;
}

/**
 * Merges the files' events, each with the directory in which its session was launched. Within a file
 * their order stays, whatever their times say.
 */
export function* timeline(
  files: readonly TranscriptFile[],
  eventsOf: (file: TranscriptFile) => Event[],
): Generator<{ event: Event; launch: string }> {
  const unopened = files.map((file) => ({ file, at: startOf(file) }))
    .sort((a, b) => a.at - b.at).reverse();
  const open: { events: Event[]; launch: string }[] = [];
  const nextTime = ({ events }: typeof open[number]): number => events.at(-1)!.at;

  while (unopened.length + open.length > 0) {
    const first = open.reduce(
      (best, each) => nextTime(each) < nextTime(best!) ? each : best,
      open[0],
    );
    const due = unopened.at(-1);
    if (due && (!first || due.at < nextTime(first))) {
      const events = eventsOf(unopened.pop()!.file);
      const launch = launchDirectory(due.file.path, events[0]?.cwd ?? "");
      if (events.length > 0) open.push({ events: events.reverse(), launch });
    } else if (first) {
      yield { event: first.events.pop()!, launch: first.launch };
      if (first.events.length === 0) open.splice(open.indexOf(first), 1);
    }
  }
}
