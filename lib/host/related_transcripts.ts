/** Where the other transcripts of a session are. */

import type { LinkEvent } from "../base/event.ts";
import { lastSegment, parentOf } from "../base/paths.ts";
import { subagentsFolder } from "./folders.ts";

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

/** The transcripts that a link in the one at `path` points to. */
export function relatedBy({ to, id }: LinkEvent, path: string): Related[] {
  const name = to === "session" ? id : `agent-${id}`;
  const sibling = `${parentOf(path)}/${name}.jsonl`;
  if (sibling === path || isSubagentTranscript(path) || !/^[\w-]+$/.test(name)) return [];
  // A fork copies neither the subagents' records nor those from before a compaction. Earlier
  // versions of the host kept a subagent's transcript beside its parent's.
  return to === "session" ? transcriptsOf(sibling, true) : [{ path: sibling, inherited: false }];
}
