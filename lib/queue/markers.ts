/** Paragraphs in which the agent itself marks something as worth keeping. */

import type { Origin } from "../event.ts";
import { MAX_LESSON_LENGTH } from "../limits.ts";
import type { Evidence, Sighting } from "../mining/evidence.ts";
import { maskSecrets } from "../secrets.ts";
import { shortId } from "../short_id.ts";
import { oneLine, shorten } from "../text.ts";

/** A marked paragraph, with the message that it stood in. */
export interface Marker extends Origin {
  source: "marker" | "insight";
  text: string;
  /** Tells one message from another. It starts with `CLOSING` if a hook saw it, not a transcript. */
  message: string;
}

export const CLOSING = "closing:";

const FENCED = /^ {0,3}(`{3,}|~{3,})[^`\n]*\n[^]*?^ {0,3}\1/gm;
// In quotes or backticks the sign is being talked about, not used.
const MARKER =
  /(?<!["'`“])★ ?[*_]{0,2}Skill candidate[*_]{0,2}:[*_]{0,2}\s*([^★]*?)(?=\n[ \t>]*\n|\n?[^\n\w]*★|$)/gi;
const INSIGHT = /★ Insight[ ─-]*`?[ \t]*\n([^★]*?)\n`?[─-]{5}/g;

/** The markers and insight blocks in one of the agent's messages. */
export function findMarkers(origin: Origin, message: string, said: string): Marker[] {
  if (!said.includes("★")) return [];
  const { session, agent, cwd, at } = origin;
  const whole = maskSecrets(said.replaceAll("\r\n", "\n"));
  const found = (source: Marker["source"], matches: Iterable<RegExpExecArray>): Marker[] =>
    [...matches].map(([, body = ""]) =>
      shorten(oneLine(body.replace(/^> ?/gm, "")), MAX_LESSON_LENGTH)
    )
      .filter((text) => text !== "")
      .map((text) => ({ session, agent, cwd, at, source, text, message }));
  return [
    ...found("marker", whole.replace(FENCED, "").matchAll(MARKER)),
    ...found("insight", whole.matchAll(INSIGHT)),
  ];
}

/** A marker as evidence. The same words make the same candidate, whatever their letter case. */
export function markerEvidence(
  { session, at, source, text, message }: Marker,
  project: string,
): Evidence {
  const candidate = shortId("marker", text.toLowerCase());
  const call = `${message}:${candidate}`;
  return {
    call,
    candidate,
    session,
    project,
    at,
    recovery: null,
    cost: 0,
    proposal: { text, source },
  };
}

/** How often something happened. A closing message is seen twice: by the hook and in the transcript. */
export function timesSeen(evidence: readonly Sighting[]): number {
  return [...Map.groupBy(evidence, ({ session }) => session).values()].reduce((sum, own) => {
    const closing = own.filter(({ call }) => call.startsWith(CLOSING)).length;
    return sum + Math.max(closing, own.length - closing);
  }, 0);
}
