/** The events of many transcripts in the order of time. Only overlapping files are held at once. */

import { unlessSystemError } from "../../base/files/unless.ts";
import { launchDirectory } from "../../host/folders.ts";
import type { TranscriptFile } from "../../learn/history/find_transcripts.ts";
import type { PlayedEvent } from "./played.ts";
import { readUntil } from "./read_until.ts";

export interface DatedFile extends TranscriptFile {
  /** The time of its first event. */
  start: number;
}

/** The first event is nearly always in this many bytes. */
const HEAD_BYTES = 8192;

export function startOf({ path, modified }: TranscriptFile): number {
  let start = 0;
  unlessSystemError(() =>
    readUntil(path, { at: modified, step: HEAD_BYTES }, ({ at }) => {
      start = at;
      return true;
    })
  );
  return start;
}

/**
 * Merges the events of files, which must be in the order of `start`, each with the directory in which its session was
 * launched. Within a file their order stays, whatever their times say.
 */
export function* timeline(
  files: readonly DatedFile[],
  eventsOf: (file: TranscriptFile) => PlayedEvent[],
): Generator<{ event: PlayedEvent; launch: string }> {
  const unopened = files.toReversed();
  const open: { events: PlayedEvent[]; launch: string }[] = [];
  const nextTime = ({ events }: typeof open[number]): number => events.at(-1)!.at;

  while (unopened.length + open.length > 0) {
    const first = open.reduce(
      (best, each) => nextTime(each) < nextTime(best!) ? each : best,
      open[0],
    );
    const due = unopened.at(-1);
    if (due && (!first || due.start < nextTime(first))) {
      const events = eventsOf(unopened.pop()!);
      const launch = launchDirectory(due.path, events[0]?.cwd ?? "");
      if (events.length > 0) open.push({ events: events.reverse(), launch });
    } else if (first) {
      yield { event: first.events.pop()!, launch: first.launch };
      if (first.events.length === 0) open.splice(open.indexOf(first), 1);
    }
  }
}
