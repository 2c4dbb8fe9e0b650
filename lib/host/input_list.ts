/** `history.jsonl`: each line that was entered in the host's terminal UI, for its up arrow. */

import type { TypedEvent } from "../base/event.ts";
import { asText, parseObject } from "../base/json.ts";
import { lastSegment, parentOf, toForwardSlashes } from "../base/paths.ts";
import { readTypedText } from "./typed_text.ts";

/** The list that belongs to a folder of transcripts, if that is a host's own. */
export function inputListBeside(transcripts: string): string | undefined {
  const isHosts = lastSegment(transcripts) === "projects";
  return isHosts ? `${parentOf(transcripts)}/history.jsonl` : undefined;
}

/** The prompt in a line. Pastes are in a field apart. A shell or slash command is no prompt. */
export function readInput(line: string): TypedEvent | undefined {
  const { display, timestamp: at, project, sessionId } = parseObject(line.trim()) ?? {};
  const [entered, cwd, session] = [display, project, sessionId].map(asText);
  if (!entered || entered.startsWith("!") || !cwd || !session) return undefined;
  const typed = readTypedText(entered);
  if (!typed || typed.skill || typeof at !== "number" || !(at > 0 && at < 1e14)) return undefined;
  const origin = { session, agent: "", cwd: toForwardSlashes(cwd), at: Math.round(at) };
  const id = `${session}@${origin.at}`;
  return { ...origin, type: "typed", id, text: typed.text, source: "turn", interrupted: false };
}
