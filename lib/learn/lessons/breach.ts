/** One breach of a rule, with enough of its session for a reader to tell whether it is real. */

import type { Ending, Event } from "../../base/event.ts";
import { maskSecrets } from "../../base/secrets.ts";
import { onlyInspects } from "../../base/shell/effects.ts";
import { parseCommand } from "../../base/shell/parse.ts";
import type { Part } from "../../base/shell/part.ts";
import { oneLine, printable, shorten } from "../../base/text.ts";
import { runsCheck } from "../conditions/about_edits.ts";
import { endedWell, type PastCall } from "../conditions/work.ts";
import type { Rule } from "./lesson.ts";
import type { Finding } from "./occasions.ts";

export interface Breach {
  session: string;
  /** The id of the call. At the end of a turn, that of its last edit. */
  call: string | null;
  at: number;
  /** The command, the tool with its arguments, the file with the lines added, or the closing words. */
  text: string;
  /** How the call ended. Null at the end of a turn, or if the transcript has no result. */
  ending: Ending | null;
  branch: string | null;
  /** The files whose edits the occasion is about, the newest first. */
  edited: string[];
  /** What was run after the last of those edits. An equivalent of the check shows here. */
  ranSince: string[];
  /** The check was run since, and did not pass. */
  checkFailed: boolean;
}

const LONGEST_TEXT = 240;
const MOST_LISTED = 5;
/** A part is found in its command line by up to this many of its first words. */
const LOCATING_WORDS = 8;

export function breachOf(
  event: Event,
  { occasion, runs = [] }: Finding,
  rule: Rule,
  calls: readonly PastCall[],
  ending: Ending | undefined,
): Breach {
  const isCheck = (part: Part): boolean =>
    rule.conditions?.["unless-ran"]?.some((check) => runsCheck(check, part)) ?? false;
  const [last] = occasion.edits;
  const since = last?.call
    ? calls.slice(calls.findLastIndex(({ id }) => id === last.call) + 1)
    : [];
  const ran = since.filter(({ kind, input }) =>
    kind === "shell" && !parseCommand(input).every(onlyInspects)
  )
    .map((call) =>
      excerpt(call.input, LONGEST_TEXT / 2, parseCommand(call.input).find(isCheck)) +
      (endedWell(call) ? "" : markOf(call.outcome))
    );
  const inFront = runs.slice(0, -1).filter(({ part }) => isCheck(part)).map(({ part }) =>
    `${
      excerpt(part.typed.join(" "), LONGEST_TEXT / 2)
    } [same call, which went on whatever its result]`
  );
  return {
    session: event.session,
    call: ("id" in event ? event.id : last?.call) ?? null,
    at: event.at,
    text: excerpt(textOf(event, occasion, rule), LONGEST_TEXT, runs.at(-1)?.part),
    ending: ending ?? null,
    branch: occasion.branch === undefined ? null : excerpt(occasion.branch, LONGEST_TEXT),
    edited: [...new Set(occasion.edits.map(({ path }) => excerpt(path, LONGEST_TEXT)))].slice(
      0,
      MOST_LISTED,
    ),
    checkFailed: since.some(({ kind, input }) =>
      kind === "shell" && parseCommand(input).some(isCheck)
    ),
    ranSince: [...new Set([...ran, ...inFront])].slice(0, MOST_LISTED),
  };
}

const ENDINGS: Record<string, string> = {
  refused: "refused",
  unfinished: "in the background, or stopped",
};

/** What follows a call that did not end well. */
export function markOf(outcome: string): string {
  return ` [${ENDINGS[outcome] ?? "failed"}]`;
}

function textOf(
  event: Event,
  { location, change }: Finding["occasion"],
  { conditions }: Rule,
): string {
  if (event.type === "stop") return `End of turn: ${event.closing?.text ?? ""}`;
  if (event.type === "prompt") return event.text;
  if (!("kind" in event)) return "";
  if (event.kind === "shell") return event.input;
  if (event.kind !== "edit") return `${event.tool} ${event.args ? JSON.stringify(event.args) : ""}`;
  const before = new Set(change?.from.split("\n"));
  const added = (change?.to.split("\n") ?? []).filter((line) => !before.has(line))
    .filter((line) => conditions?.contains?.some((text) => line.includes(text)) ?? true);
  return `${event.tool} ${location ?? event.input}: ${added.join(" ⏎ ")}`;
}

/** The start of a text. If `part` of it would be cut off, the middle is left out instead. */
function excerpt(text: string, length: number, part?: Part): string {
  // A secret is known by what stands before it, so all is masked before any is left out.
  const clean = (raw: string): string => oneLine(maskSecrets(printable(raw)));
  const line = clean(part ? text : text.slice(0, 20 * length));
  const words = part?.typed.slice(0, LOCATING_WORDS).map(clean) ?? [];
  const at = words.map((_, index) => line.indexOf(words.slice(0, index + 1).join(" ")))
    .findLast((index) => index >= 0) ?? 0;
  if (line.length <= length || at <= length / 2) return shorten(line, length);
  return shorten(`${shorten(line, length / 4)} ${line.slice(at)}`, length);
}
