/** The events of many transcripts in the order of time. Only overlapping files are held at once. */

import { messageOf } from "../../base/errors.ts";
import type { Event } from "../../base/event.ts";
import { launchDirectory, sessionOfPath } from "../../host/folders.ts";
import { TranscriptReader } from "../../host/transcript.ts";
import type { TranscriptFile, Unreadable } from "../../learn/history/find_transcripts.ts";
import { readLines } from "../../learn/history/lines.ts";

/** An event, with the directory in which its session was launched. */
export interface Played {
  event: Event;
  launch: string;
}

/** Hears of each file once it has been read, or could not be. */
export type OnFile = (read: { bytes: number; skippedLines: number } | Unreadable) => void;

function read(
  { path, modified }: TranscriptFile,
  enough: (events: Event[]) => boolean,
  onFile?: OnFile,
): Event[] {
  const events: Event[] = [];
  const defaults = { session: sessionOfPath(path), agent: "", cwd: "", at: modified };
  const reader = new TranscriptReader(defaults, (event) => {
    if (!("kind" in event) || event.kind !== "other") events.push(event);
  });
  let skippedLines = 0;
  try {
    using file = Deno.openSync(path);
    let offset = 0;
    while (!enough(events)) {
      const reached = readLines(
        file,
        offset,
        1,
        (line) => skippedLines += Number(!reader.read(line)),
      );
      skippedLines += reached.tooLong;
      offset = reached.offset;
      if (!reached.rest) continue;
      reader.read(reached.rest);
      break;
    }
    onFile?.({ bytes: offset, skippedLines });
  } catch (error) {
    onFile?.({ path, problem: messageOf(error) });
  }
  return events;
}

/** Merges the files' events. Within a file their order stays, whatever their times say. */
export function* timeline(files: readonly TranscriptFile[], onFile: OnFile): Generator<Played> {
  const unopened = files
    .map((file) => ({ file, at: read(file, (events) => events.length > 0)[0]?.at ?? 0 }))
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
      const events = read(unopened.pop()!.file, () => false, onFile);
      const launch = launchDirectory(due.file.path, events[0]?.cwd ?? "");
      if (events.length > 0) open.push({ events: events.reverse(), launch });
    } else if (first) {
      yield { event: first.events.pop()!, launch: first.launch };
      if (first.events.length === 0) open.splice(open.indexOf(first), 1);
    }
  }
}
