/**
 * Recognising transcript lines without parsing them. Most of a transcript is bookkeeping, prose and
 * the contents of files, and parsing all that would triple the time of a scan.
 *
 * Inside a JSON string every quote is escaped, so a pattern with bare quotes can only match the
 * structure. Each function knows the host's own layout alone, and any other line is parsed in full.
 * Lines come as Latin-1, one character a byte, so only ASCII is ever taken from them.
 *
 * A search leaps from one copy of its first character to the next, and quotes are everywhere. So a
 * text that is sought in every line begins in the middle of its key, at a letter that is rare.
 */

import type { Origin } from "../base/event.ts";
import { BLOCK_ORDER, type Message } from "./message.ts";
import { kindOfTool } from "./tools.ts";

const BOOKKEEPING =
  /^\{[^{]*?"(?:type":"(?!user"|assistant"|system"|attachment")|attachment":\{"type":"(?!queued_command"))/;
const SUCCESS =
  /(?<="type":"user","message":)\{"role":"user","content":\[\{"tool_use_id":"([\w-]+)","type":"tool_result",(?="content":)/y;
const SIDECHAIN = /^\{"parentUuid":[^,]+,"isSidechain":true/;
const PLAIN = String.raw`[ !#-[\]-~]*`;
const MESSAGE = new RegExp(
  [
    String.raw`\{(?:"model":"([\w.<>-]+)",)?"id":"([\w-]+)","type":"message","role":"assistant",`,
    String.raw`(?:"model":"([\w.<>-]+)",)?"content":\[\{"type":"(?:(text)"|thinking"|`,
    String.raw`tool_use","id":"([\w-]+)","name":"(\w+)","input":\{(?:"replace_all":\w+,)?`,
    String.raw`(?:"(?:file_path|command)":("${PLAIN}(?:\\["\\nt]${PLAIN})*"))?)`,
  ].join(""),
  "y",
);
const USAGE =
  /usage":\{"input_tokens":(\d+),"cache_creation_input_tokens":(\d+),"cache_read_input_tokens":(\d+),(?:"cache_creation":\{[^}]*\},)?"output_tokens":(\d+)/y;
const HOUR_CACHE = /ephemeral_1h_input_tokens":(\d+)/;
const EXTRA_BILLING =
  /speed":"fast|inference_geo":"us"|web_search_requests":[1-9]|advisor_message"/;
const PROGRESS = /^\{[^{]*"type":"progress"/;
const AGENT_DATA = /(?<="data":)\{(?!"type":"(?:hook|bash)_)/y;
// ★, which marks a paragraph for the queue.
const STAR = "\xe2\x98\x85";
const MESSAGE_KEY = '"message":';
const TIME_KEY = 'mestamp":"';
const CONTENT = '"content":';
const NO_ERROR = ',"is_error":false}';
const SECOND_BLOCK = '},{"type":"';
// The host puts the id first only in a success, and an error of a file tool is never this long.
const LONGEST_ERROR = 2048;
const LONGEST_TAIL = 1400;

/** Where a line's message begins, if that is its first object. */
export function messageIn(line: string): number | undefined {
  const start = line.indexOf("{", 1);
  return line.endsWith(MESSAGE_KEY, start) ? start : undefined;
}

export function isBookkeeping(line: string): boolean {
  return BOOKKEEPING.test(line);
}

/** Whether a line of progress may hold a subagent's reply. */
export function mayNestUsage(line: string): boolean {
  AGENT_DATA.lastIndex = line.indexOf("{", 1);
  return AGENT_DATA.test(line) && PROGRESS.test(line) && line.includes('usage":{');
}

/** The id of the call whose success a line reports, and the stretch that `resultsIn` would give. */
export function skimSuccess(
  line: string,
  start: number,
): { id: string; results: string } | undefined {
  SUCCESS.lastIndex = start;
  const id = SUCCESS.exec(line)?.[1];
  if (!id || line.length <= LONGEST_ERROR && line.includes('_error":true', start)) return undefined;
  return { id, results: resultsFrom(line, SUCCESS.lastIndex) };
}

/** The stretch of a user's line that holds its tool results, without the host's own copy of them. */
export function resultsIn(line: string): string {
  const block = line.indexOf('"tool_result"');
  const start = block < 0 ? -1 : line.indexOf(CONTENT, block);
  return start < 0 ? "" : resultsFrom(line, start);
}

function resultsFrom(line: string, start: number): string {
  const end = line.indexOf(']},"', start);
  return line.slice(start, end < 0 ? undefined : end);
}

/** Whether a command's results say outright that they are no error. */
export function isNoError(results: string): boolean {
  return results.endsWith(NO_ERROR);
}

/** What a command printed, if it plainly ended well. The rest of its line says the same again. */
export function skimOutput(line: string, results: string): string | undefined {
  const literal = results.slice(CONTENT.length, -NO_ERROR.length);
  const plain = isNoError(results) && literal.startsWith('"') &&
    !/[\x80-\xff]/.test(literal) &&
    !line.includes('TaskId":', results.length) && !line.includes('rupted":true', results.length);
  try {
    return plain ? JSON.parse(literal) : undefined;
  } catch {
    return undefined;
  }
}

/** The time of a line whose other objects have none, or NaN. */
export function timeOf(line: string, from = line.lastIndexOf(TIME_KEY)): number {
  return Date.parse(textAfter(TIME_KEY, line, from) ?? "");
}

/** What a line must contain to come from `origin`. */
export function marksOf({ cwd, session, agent }: Origin): string[] {
  const place = `wd":${JSON.stringify(cwd)},"sessionId":${JSON.stringify(session)}`;
  return agent === "" ? [place] : [place, `gentId":${JSON.stringify(agent)}`];
}

/**
 * The time and the message of an assistant's line, in which that begins at `start`. It has no texts,
 * and no contents of edits.
 */
export function skimMessage(
  line: string,
  start: number,
  marks: readonly string[],
  needsInput: boolean,
): { at: number; message: Message } | undefined {
  MESSAGE.lastIndex = start;
  const head = MESSAGE.exec(line);
  if (!head || SIDECHAIN.test(line) !== (marks.length > 1)) return undefined;
  const { 1: modelFirst, 2: id, 3: modelLater, 4: text, 5: callId, 6: tool, 7: literal } = head;
  const rest = MESSAGE.lastIndex;
  const kind = tool === undefined ? "other" : kindOfTool(tool);
  if (tool === undefined && line.includes(STAR, rest)) return undefined;
  const hasInput = needsInput && kind !== "other";
  if (kind === "skill" || hasInput && (kind === "mcp" || !literal)) return undefined;
  if (tool === "Read" && !literal) return undefined;

  const from = USAGE.lastIndex = lastUsageIn(line, rest);
  const usage = from < 0 ? null : USAGE.exec(line);
  if (!usage || line.includes(SECOND_BLOCK, rest)) return undefined;
  const end = line.indexOf('ype":"assistant"', USAGE.lastIndex);
  const at = timeOf(line, end);
  if (end < 0 || !at || EXTRA_BILLING.test(line.slice(USAGE.lastIndex, end))) return undefined;
  for (const mark of marks) {
    if (!line.includes(mark, end) && !line.slice(0, start).includes(mark)) return undefined;
  }
  const input: string = hasInput ? JSON.parse(literal!) : "";
  const wholeFile = tool === "Read" && line[rest] === "}" ? JSON.parse(literal!) : undefined;
  const request = textAfter('questId":"', line, from) ?? textAfter('questRef":"', line, from);
  const message: Message = {
    id: copyOf(id!),
    request: request && copyOf(request),
    block: BLOCK_ORDER[callId ? "tool_use" : text ? "text" : "thinking"],
    model: copyOf(modelFirst ?? modelLater ?? ""),
    tokens: {
      input: Number(usage[1]),
      output: Number(usage[4]),
      cacheRead: Number(usage[3]),
      cacheWrite: Number(usage[2]),
      cacheWriteHour: Number(HOUR_CACHE.exec(line.slice(from, end))?.[1] ?? 0),
    },
    calls: callId ? [{ id: copyOf(callId), kind, tool: copyOf(tool!), input, wholeFile }] : [],
    texts: [],
  };
  return { at, message };
}

/** The string whose opening quote ends `key`. */
function textAfter(key: string, line: string, from: number): string | undefined {
  const start = line.indexOf(key, from) + key.length;
  return start < key.length ? undefined : line.slice(start, line.indexOf('"', start));
}

/** Where a message's usage begins. It is near the end, and searching forwards is the faster way. */
function lastUsageIn(line: string, head: number): number {
  let last = -1;
  for (
    let at = Math.max(line.length - LONGEST_TAIL, head);
    (at = line.indexOf('usage":{', at + 1)) >= 0;
  ) {
    last = at;
  }
  return last;
}

/** A piece of a string keeps all of that string alive, and a line is a piece of a large chunk. */
function copyOf(piece: string): string {
  return ` ${piece}`.slice(1);
}
