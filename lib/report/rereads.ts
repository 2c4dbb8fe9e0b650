/** The files that are read whole again and again, and what carrying them in the context cost. */

import { sum } from "../base/statistics.ts";
import type { StoredRead } from "../learn/history/usage.ts";
import { pathInCheckout } from "../store/project/checkout.ts";
import type { Store } from "../store/store.ts";
import { CACHE_WRITE } from "./prices.ts";
import type { Conversation, Request } from "./requests.ts";
import { roundCost } from "./tally.ts";

/** A file that was read whole at least `OFTEN` times. Its tokens and cost are estimates. */
export interface RereadFile {
  project: string;
  /** Within its checkout, if it lies in one, so that worktrees add up. */
  path: string;
  reads: number;
  sessions: number;
  /** Of one read, on average. */
  tokens: number;
  cost: number;
}

/** All such files together, and the costliest of them. */
export interface Rereads {
  files: number;
  cost: number;
  costliest: RereadFile[];
}

export const OFTEN = 3;
const LISTED = 10;
/** A smaller result is a notice, such as that the file has not changed, or too small to matter. */
const FEWEST_TOKENS = 200;
const BYTES_PER_TOKEN = 4;

interface FileCount extends Omit<RereadFile, "sessions"> {
  sessions: Set<number>;
}

/** The reads by the message that was first sent them. Each adds up in its file's count. */
export type RereadCounts = Map<number, { file: FileCount; bytes: number }[]>;

interface PlacedReads {
  project: string;
  /** With the paths that `RereadFile` has. */
  reads: StoredRead[];
}

/** The reads of the messages that were sent a file which may turn out to be read often. */
export function loadReads(store: Store, since = 0): RereadCounts {
  const runs = store.all<{ root: string; project: string; reads: string }>(
    "SELECT root, project, reads FROM whole_reads JOIN places ON places.id = place WHERE until >= ?",
    since,
  ).map(({ root, project, reads: stored }): PlacedReads => {
    const reads: StoredRead[] = JSON.parse(stored);
    for (const read of reads) read[1] = pathInCheckout(root, read[1]) ?? read[1];
    return { project, reads };
  });
  const wanted = messagesWithCommonFiles(runs);
  const files = new Map<string, FileCount>();
  const byMessage: RereadCounts = new Map();
  for (const { project, reads } of runs) {
    for (const [message, path, bytes] of reads.filter((read) => wanted.has(read[0]))) {
      const file = files.getOrInsertComputed(`${project}\0${path}`, () => (
        { project, path, reads: 0, sessions: new Set(), tokens: 0, cost: 0 }
      ));
      const known = byMessage.getOrInsert(message, []);
      // A fork repeats the reads of the session that it came from.
      if (!known.some((each) => each.file === file)) known.push({ file, bytes });
    }
  }
  return byMessage;
}

/** Most files are read once or twice, and need no count of their own. */
function messagesWithCommonFiles(runs: readonly PlacedReads[]): Set<number> {
  const messages = new Set<number>();
  for (const own of Map.groupBy(runs, ({ project }) => project).values()) {
    const times = new Map<string, number>();
    const common = new Set<string>();
    for (const { reads } of own) {
      for (const read of reads) {
        const count = (times.get(read[1]) ?? 0) + 1;
        times.set(read[1], count);
        if (count === OFTEN) common.add(read[1]);
      }
    }
    for (const { reads } of own) {
      for (const read of reads) if (common.has(read[1])) messages.add(read[0]);
    }
  }
  return messages;
}

/** Charges each read for its own request and every later one, until the context is compacted. */
export function countRereads(counts: RereadCounts, conversation: Conversation): void {
  if (!conversation.requests.some(({ id }) => counts.has(id))) return;
  const requests = conversation.requests.filter(({ billing }) => !billing?.advice);
  // The dollars that the later requests pay for one token in the context of the one in hand.
  let carried = 0;
  for (let index = requests.length - 1; index >= 0; index--) {
    const request = requests[index]!;
    const previous = index > 0 ? requests[index - 1] : undefined;
    const reads = counts.get(request.id) ?? [];
    const bytes = Math.max(request.resultBytes, sum(reads, (read) => read.bytes));
    for (const { file, bytes: own } of reads) {
      const tokens = resultTokens(previous, request, bytes) * own / bytes;
      if (tokens < FEWEST_TOKENS) continue;
      file.reads++;
      file.sessions.add(conversation.session);
      file.tokens += tokens;
      file.cost += tokens * (tokenPrice(request, false) + carried);
    }
    const before = previous?.context ?? 0;
    const isCompacted = request.context < before / 2;
    carried = isCompacted ? 0 : carried + tokenPrice(request, request.cacheRead > before / 2);
  }
}

export function rereadsOf(counts: RereadCounts): Rereads {
  const files = [...new Set(counts.values().flatMap((reads) => reads.map(({ file }) => file)))]
    .filter(({ reads }) => reads >= OFTEN).sort((a, b) => b.cost - a.cost || b.tokens - a.tokens);
  const costliest = files.slice(0, LISTED).map((file) => ({
    ...file,
    sessions: file.sessions.size,
    tokens: Math.round(file.tokens / file.reads),
    cost: roundCost(file.cost),
  }));
  return { files: files.length, cost: roundCost(sum(files, ({ cost }) => cost)), costliest };
}

/** The tokens of a request's tool results: by how much its context grew, if that is their doing. */
function resultTokens(previous: Request | undefined, request: Request, bytes: number): number {
  const growth = previous ? request.context - previous.context - previous.output : 0;
  return growth > 0 && request.spur !== "turn" ? growth : bytes / BYTES_PER_TOKEN;
}

/** What a request paid for one token of its context. */
function tokenPrice({ price, cacheWrite, cacheWriteHour }: Request, isCached: boolean): number {
  if (!price) return 0;
  const factor = cacheWrite === 0 ? 1 : CACHE_WRITE[cacheWriteHour > 0 ? "1h" : "5m"];
  return (isCached ? price.cacheRead : price.input * factor) / 1e6;
}
