/** Telling what a person typed from what the host, a script or the clipboard put in its place. */

/** The fields of a user record, or of a queued message's attachment, that tell who wrote it. */
export interface PromptFields {
  isMeta?: unknown;
  isCompactSummary?: unknown;
  isSidechain?: unknown;
  origin?: unknown;
  commandMode?: unknown;
}

/** The typed part of a prompt. */
export interface TypedText {
  /** Not masked. For a call of a skill it is the arguments, and may be empty. */
  text: string;
  skill?: string;
}

/** Typed text is cut to this many characters. */
export const MAX_TYPED_LENGTH = 1000;

/** Of a long prompt only the ends are read, since people type before or after what they paste. */
const HEAD_LENGTH = 6000;
const TAIL_LENGTH = 1500;

const MACHINE_OPENINGS = new RegExp(`^(?:${
  [
    // The host's tags have a hyphen or an underscore, which those of pasted HTML seldom do.
    "<[a-z]+[-_][\\w-]+[ >]",
    "<(?:channel|tick)\\b",
    "\\[Request interrupted",
    "\\[SYSTEM NOTIFICATION",
    "\\w+(?::\\S+)? hook (?:feedback|error|blocking error|additional context)",
    "Caveat: The messages below",
    "This session is being continued from",
    "Continue from where you left off\\.",
    "Your task is to create a detailed summary",
    "Base directory for this skill",
    "Implement the following plan:",
    "The user (?:wants to clarify|doesn't want to) ",
    "Another Claude session sent a message",
    "Unknown (?:skill|slash command|command): ",
    "(?:Tool loaded\\.|Warmup)$",
  ].join("|")
})`);

/** What the host or an editor attaches to a typed prompt. An element may have lost its end. */
const ATTACHED =
  /<(ide_\w+|system[-_](?:reminder|instruction)|pasted[-_]\w+)\b[^]*?(?:<\/\1[^>]*>|$)|\[(?:Image|Pasted text)[ :][^\]\n]{0,200}\]/g;

// A built-in command, such as /clear, has the same two tags in the other order.
const WRAPPED_SKILL =
  /^<command-message>[^<]*<\/command-message>\s*<command-name>\/?([^<\s]+)<\/command-name>(?:\s*<command-args>([^]*?)(?:<\/command-args>|$))?/;
const BARE_SKILL = /^\/([A-Za-z][\w:-]*)(?:\s+([^]*))?$/;

const FENCED = /```[^]*?(?:```|$)|-----BEGIN [^]*?(?:-----END [A-Z ]*-----|$)/g;

/** In a terminal, a new line is typed as a backslash and Enter. A pasted command has a space first. */
const LINE_END = /(?:(?<![\s\\])\\)?(?:\r\n?|\n)/;

/** Where a paste begins, be it in the middle of a typed line. */
const PASTE_START = new RegExp(
  [
    /\[?\b(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d/, // a log's timestamp
    /\[?\{\s*\\?"[^"\n]{1,60}"\s*:/, // JSON
    /(?:\b(?:Set-)?[Cc]ookie: *[\w.-]{1,60}=|(?<![\w.-])[\w.-]{1,60}=[^\s;]{1,400}; ?[\w.-]{1,60}=)/,
    /(?<!\S)\[[A-Z][\w.:-]{2,30}\] /, // a logger's name or level
    /<(?:div|span|svg|html|button|!DOCTYPE|\?xml) [\w-]+[=>]/,
    /^\s+at \S|^at \S.*:\d+\)?$|^\s*File ".*", line \d|^Traceback \(|^diff --git |^@@ -\d|^\S+@\S+.{0,80}[$%#] /,
  ].map(({ source }) => source).join("|"),
);

/** A key, a hash or encoded data. Scripts that are written without spaces are not ASCII. */
const OPAQUE_RUN = /[\w+=%-]{64,}|[!-~]{240,}/g;
const CODE_SIGN = /[{}[\]=<>|;\\]|\w\(|:\d|":|[\u2500-\u257f✓✗✘✕]/;

/** The part of a prompt that a person typed, or undefined if there is none. */
export function readTypedText(raw: string, fields: PromptFields = {}): TypedText | undefined {
  if (!isFromPerson(fields)) return undefined;
  const text = typedEnds(raw).replace(ATTACHED, "").trim();
  const [, skill, args = ""] = WRAPPED_SKILL.exec(text) ?? BARE_SKILL.exec(text) ?? [];
  if (skill !== undefined) return { text: withoutPastes(args), skill };
  if (MACHINE_OPENINGS.test(text)) return undefined;
  const typed = withoutPastes(text);
  return typed === "" ? undefined : { text: typed };
}

function isFromPerson(fields: PromptFields): boolean {
  if (fields.isMeta || fields.isCompactSummary || fields.isSidechain) return false;
  const author = (fields.origin as { kind?: unknown } | null | undefined)?.kind ?? "human";
  return author === "human" && (fields.commandMode ?? "prompt") === "prompt";
}

/** The start of a long text, less any fence or element that opens there, and its last lines. */
function typedEnds(raw: string): string {
  if (raw.length <= HEAD_LENGTH + TAIL_LENGTH) return raw;
  const end = raw.slice(-TAIL_LENGTH);
  // The tail may begin inside a paste, so only what follows its last sign of an end is trusted.
  const tail = /^[^]*(?:```|-----|<\/[\w-]+>|\n\s*\n)([^]*)$|\n(.*)\s*$/.exec(end);
  const head = cutShort(raw, HEAD_LENGTH).replace(ATTACHED, "").replace(FENCED, "\n");
  return `${head}\n${tail?.[1] ?? tail?.[2] ?? ""}`;
}

function withoutPastes(text: string): string {
  const lines = text.replace(FENCED, "\n").split(LINE_END).filter((line) => line.trim() !== "");
  const typed = lines.map((line) => typedStartOf(line, lines.length > 1));
  const pasted = lines.flatMap((line, index) => typed[index] === line ? [] : index);
  const [first = 0, last = 0] = [pasted[0], pasted.at(-1)];
  // Some lines of a log read like prose, so all that lies within a run of pasted lines goes too.
  if (pasted.length >= 3 && pasted.length * 4 >= last - first) typed.fill("", first + 1, last + 1);
  const kept = typed.map((line) => line.replace(OPAQUE_RUN, "").trim()).filter(Boolean);
  return cutShort(kept.join("\n"), MAX_TYPED_LENGTH);
}

/** A line up to where a paste begins in it. */
function typedStartOf(line: string, isOneOfSeveral: boolean): string {
  const start = line.search(PASTE_START);
  const typed = start < 0 ? line : line.slice(0, start);
  const mayBeCode = isOneOfSeveral || start >= 0 || line.length > 200;
  return mayBeCode && readsAsCode(typed) ? "" : typed;
}

function readsAsCode(line: string): boolean {
  const prose = line.replace(
    /https?:\/\/\S+|`[^`]{1,80}`|\b\w+\(\)|^\s*(?:\d+\.|[-*]) /g,
    " word ",
  );
  if (!CODE_SIGN.test(prose)) return false;
  // Here, and not at the top, because a hook would take a millisecond to build it at every start.
  const plainWord = /^[("'“‘¿¡*]*[\p{L}\p{M}'’-]+[)"'”’*.,:;!?]*$|[^\0-\u{dff}\u{2000}-\u{2bff}]/u;
  const tokens = prose.trim().split(/\s+/);
  return tokens.filter((token) => plainWord.test(token)).length < 0.65 * tokens.length;
}

/** Never cuts inside a run of ASCII, because half of a secret could no longer be masked. */
function cutShort(text: string, length: number): string {
  if (text.length <= length) return text;
  let end = length;
  while (end > 0 && /[!-~\udc00-\udfff]/.test(text.charAt(end))) end--;
  return text.slice(0, end).trimEnd();
}
