/** Paragraphs in which the agent itself marks something as worth keeping. */

import type { Origin } from "../../base/event.ts";
import { MAX_LESSON_LENGTH } from "../../base/limits.ts";
import { maskSecrets } from "../../base/secrets.ts";
import { oneLine, shorten } from "../../base/text.ts";
import type { Occurrence } from "../mining/evidence.ts";
import { ALL_SOURCES } from "../sources/sources.ts";

/** A marked paragraph, with the message that it stood in. */
export interface Marker extends Origin {
  source: string;
  text: string;
  /** Tells one message from another. It starts with `CLOSING` if a hook saw it, not a transcript. */
  message: string;
}

export const CLOSING = "closing:";
const NOTHING = /^(?:(?:none|nothing|n\/a)\.?)?$/i;

/** The markers and insight blocks in one of the agent's messages. */
export function findMarkers(origin: Origin, message: string, said: string): Marker[] {
  if (!said.includes("★")) return [];
  const { session, agent, cwd, at } = origin;
  const whole = maskSecrets(said.replaceAll("\r\n", "\n"));
  return ALL_SOURCES.flatMap(([source, { inMessage }]) =>
    (inMessage?.(whole) ?? []).flatMap((body) => {
      const text = shorten(oneLine(body.replace(/^> ?/gm, "")), MAX_LESSON_LENGTH);
      return NOTHING.test(text) ? [] : { session, agent, cwd, at, source, text, message };
    })
  );
}

/** How often something happened. A closing message is seen twice: by the hook and in the transcript. */
export function timesSeen(evidence: readonly Pick<Occurrence, "call" | "session">[]): number {
  return [...Map.groupBy(evidence, ({ session }) => session).values()].reduce((sum, own) => {
    const closing = own.filter(({ call }) => call.startsWith(CLOSING)).length;
    return sum + Math.max(closing, own.length - closing);
  }, 0);
}
