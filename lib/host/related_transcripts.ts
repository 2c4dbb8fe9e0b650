/** Where the other transcripts of a session are. */

import { lastSegment, parentOf } from "../base/paths.ts";
import { sessionOfPath, subagentsFolder } from "./folders.ts";
import type { TranscriptEntry } from "./sightings.ts";

/** A transcript, or a folder of them. It need not exist. */
export interface Related {
  path: string;
  /** It is of the session that this one was forked from, which may have gone on since. */
  inherited: boolean;
}

export function isSubagentTranscript(path: string): boolean {
  return lastSegment(path).startsWith("agent-") || path.includes("/subagents/");
}

/** A session's own transcript, and its subagents'. */
export function transcriptsOf(main: string, inherited = false): Related[] {
  return [main, subagentsFolder(main)].map((path) => ({ path, inherited }));
}

/** The transcripts that a sighting in the one at `path` points to. */
export function relatedBy(sighting: TranscriptEntry, path: string): Related[] {
  if (sighting.type !== "origin" && sighting.type !== "subagent") return [];
  const name = sighting.type === "origin" ? sighting.session : `agent-${sighting.id}`;
  if (name === sessionOfPath(path) || isSubagentTranscript(path) || !/^[\w-]+$/.test(name)) {
    return [];
  }
  const sibling = `${parentOf(path)}/${name}.jsonl`;
  // A fork copies neither the subagents' records nor those from before a compaction. Earlier
  // versions of the host kept a subagent's transcript beside its parent's.
  return sighting.type === "origin"
    ? transcriptsOf(sibling, true)
    : [{ path: sibling, inherited: false }];
}
