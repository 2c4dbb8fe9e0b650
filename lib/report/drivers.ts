/** The ways of working that drive cost. */

import type { Conversation, Request } from "./requests.ts";
import { type Rate, type Spread, spreadOf } from "./statistics.ts";
import { type Tally, tally } from "./tally.ts";

/** A request with more context than this is a large one. */
export const LARGE_CONTEXT = 150_000;

export interface Drivers {
  /** The tokens that a request sends. */
  context: Spread;
  largeRequests: Tally;
  /** Against the turns of main conversations. */
  subagentRuns: Rate;
  /** Turns that began because a background agent had finished. */
  wokenTurns: Rate;
  /** The tool results of a session, with its subagents'. */
  resultBytes: Spread;
  /** Requests that made a call that failed, and the retries: those that came next. */
  failures: Tally & { retries: number };
}

/** `requests` are those of all the conversations, of which there is at least one. */
export function driversOf(
  conversations: readonly Conversation[],
  requests: readonly Request[],
): Drivers {
  const resultBytes = new Map<number, number>();
  const failed: Request[] = [];
  let [turns, woken, retries] = [0, 0, 0];
  for (const { session, requests } of conversations) {
    let bytes = resultBytes.get(session) ?? 0;
    requests.forEach((request, index) => {
      const { spur } = request;
      bytes += request.resultBytes;
      if (spur === "turn" || spur === "woken") turns++;
      if (spur === "woken") woken++;
      if (spur === "failure") retries++;
      if (spur === "failure" || requests[index + 1]?.spur === "failure") failed.push(request);
    });
    resultBytes.set(session, bytes);
  }
  return {
    context: spreadOf(requests.map(({ context }) => context)),
    largeRequests: tally(requests.filter(({ context }) => context > LARGE_CONTEXT)),
    subagentRuns: { count: conversations.filter(({ isMain }) => !isMain).length, of: turns },
    wokenTurns: { count: woken, of: turns },
    resultBytes: spreadOf([...resultBytes.values()]),
    failures: { ...tally(failed), retries },
  };
}
