/** Reading an error: which of its lines is decisive, and what sort of trouble it reports. */

import { type Cause, SIGNS, WEAK_SIGNS } from "./causes.ts";

/** A line, trimmed, and where in the text it starts. */
interface Line {
  line: string;
  offset: number;
}

/** The decisive line of an error, and its cause. */
export interface CauseLine extends Line {
  cause: Cause;
}

const COMPLAINT =
  /error|fatal|\bERR\b|ERR[!_]|fail|cannot|can't|couldn't|unable to|denied|invalid|reject|refus|abort|missing|\bmust\b|\bnot\b/i;
const EXCEPTION = /^[\w.]*(?:Error|Exception)\b.*: /gm;
/** A warning, source code that a crash quotes, or a shell's start-up file: never why a call failed. */
const BYSTANDER =
  /^(?:(?:npm |pnpm )?warn|throw |raise |\d+ *\|)|: warning:|^\S*\/(?:shell-snapshots\/[\w.-]+|\.(?:bashrc|zshrc|zshenv|\w*profile)):/i;
/** An echoed command, a stack frame, advice, progress or good news. */
const ASIDE =
  /^(?:[>$+#] |at |File "|hint|note|info|notice|remote:$|Traceback|={3,} [a-z])|: note:|\w\.\.\.$|\b(?:0|no) (?:errors?|fail)/i;
/** A line that only announces the errors below it, and would pool them all. */
const HEADING =
  /(?:fail(?:ed|ure)s?|errors?(?: occurred| found)?)\W{0,2}:$|^(?:npm )?\W*(?:error|ERR)\W*$|^npm \S+ code \w+$/i;
/** Anything but digits, white space and ASCII punctuation. */
const LETTER = /[^\s\d!-/:-@[-`{-~]/;

/** Finds the cause and the decisive line of an error. */
export function readCause(text: string): CauseLine {
  for (const [cause, sign] of SIGNS) {
    const signed = lineMatching(text, sign);
    if (signed) return { cause, ...explanation(text, cause, signed) ?? signed };
  }
  const found = firstComplaint(text) ?? linesOf(text).find(({ line }) => isStatement(line));
  if (!found) return { cause: "silent", line: "", offset: 0 };
  const [cause = "other"] = WEAK_SIGNS.find(([, sign]) => sign.test(found.line)) ?? [];
  return { cause, ...found };
}

/** A stack frame or a usage summary shows the cause, and some other line says what went wrong. */
function explanation(text: string, cause: Cause, { line }: Line): Line | undefined {
  if (line.startsWith("Traceback")) return lineMatching(text, EXCEPTION) ?? firstComplaint(text);
  const isVague = cause === "code" || /^usage:|^npm \S+ code /i.test(line);
  return isVague ? firstComplaint(text) : undefined;
}

function lineMatching(text: string, pattern: RegExp): Line | undefined {
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text));) {
    const offset = text.lastIndexOf("\n", match.index) + 1;
    const end = text.indexOf("\n", match.index);
    const line = text.slice(offset, end < 0 ? undefined : end).trim();
    if (!BYSTANDER.test(line)) return { line, offset };
  }
  return undefined;
}

function firstComplaint(text: string): Line | undefined {
  let announced = false;
  return linesOf(text).find(({ line }) => {
    if (!announced && !COMPLAINT.test(line)) return false;
    announced ||= HEADING.test(line);
    return isStatement(line);
  });
}

function isStatement(line: string): boolean {
  return LETTER.test(line) && !HEADING.test(line) && !BYSTANDER.test(line) && !ASIDE.test(line);
}

function* linesOf(text: string): Generator<Line> {
  let offset = 0;
  for (const raw of text.split("\n")) {
    yield { line: raw.trim(), offset };
    offset += raw.length + 1;
  }
}
