/** Paragraphs in which the agent itself marks something as worth keeping. */

import type { Origin } from "../../base/event.ts";
import { MAX_LESSON_LENGTH } from "../../base/limits.ts";
import { maskSecrets } from "../../base/secrets.ts";
import { shortId } from "../../base/short_id.ts";
import { oneLine, shorten } from "../../base/text.ts";
import type { Evidence, Occurrence } from "../mining/evidence.ts";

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
const SIGN = /(?<!["'`“])★ ?[*_]{0,2}Skill candidate[*_]{0,2}:[*_]{0,2}\s*([^★]*)/gi;
const BLANK_LINE = /\n(?:[ \t>]*\n)+/;
const NOTHING = /^(?:(?:none|nothing|n\/a)\.?)?$/i;
const INSIGHT = /★ Insight[ ─-]*`?[ \t]*\n([^★]*?)\n`?[─-]{5}/g;

/** The markers and insight blocks in one of the agent's messages. */
export function findMarkers(origin: Origin, message: string, said: string): Marker[] {
  if (!said.includes("★")) return [];
  const { session, agent, cwd, at } = origin;
  const whole = maskSecrets(said.replaceAll("\r\n", "\n"));
  const unfenced = whole.replace(FENCED, (code) => code.replaceAll("★", "").replace(/\n\s*/g, " "));
  const found = (source: Marker["source"], body: string): Marker | [] => {
    const text = shorten(oneLine(body.replace(/^> ?/gm, "")), MAX_LESSON_LENGTH);
    return NOTHING.test(text) ? [] : { session, agent, cwd, at, source, text, message };
  };
  return [
    ...unfenced.matchAll(SIGN).toArray().flatMap(([, rest]) => found("marker", paragraphOf(rest!))),
    ...whole.matchAll(INSIGHT).toArray().flatMap(([, body]) => found("insight", body!)),
  ];
}

/** The first paragraph of `text`, with the list or the code that a closing colon announces. */
function paragraphOf(text: string): string {
  const [first = "", second = ""] = text.split(BLANK_LINE, 2);
  const paragraph = first.trimEnd().endsWith(":") ? `${first}\n${second}` : first;
  // A last line of nothing but markup is the bullet of the next marker.
  const bare = paragraph.replace(/\n(?:[ \t>*_`#+-]|\d+[.)])*$/, "").trimEnd();
  const closesBold = bare.endsWith("**") && bare.indexOf("**") === bare.length - 2 &&
    !bare.endsWith("/**");
  return closesBold ? bare.slice(0, -2) : bare;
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
export function timesSeen(evidence: readonly Occurrence[]): number {
  return [...Map.groupBy(evidence, ({ session }) => session).values()].reduce((sum, own) => {
    const closing = own.filter(({ call }) => call.startsWith(CLOSING)).length;
    return sum + Math.max(closing, own.length - closing);
  }, 0);
}
