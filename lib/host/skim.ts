/**
 * Recognising transcript lines without parsing them. Most of a transcript is bookkeeping, prose and
 * the contents of files, and parsing all that would triple the time of a scan.
 *
 * Inside a JSON string every quote is escaped, so a pattern with bare quotes can only match the
 * structure. Each function knows the host's own layout alone, and any other line is parsed in full.
 * Lines come as Latin-1, one character a byte, so only ASCII is ever taken from them.
 */

import type { Origin } from "../base/event.ts";
import { BLOCK_ORDER, type Message } from "./message.ts";
import { kindOfTool } from "./tools.ts";

const BOOKKEEPING =
  /^\{[^{]*?"(?:type":"(?!user"|assistant"|system"|attachment")|attachment":\{"type":"(?!queued_command"))/;
const SUCCESS =
  /^\{"parentUuid"[^{]*\{"role":"user","content":\[\{"tool_use_id":"([\w-]+)","type":"tool_result"/;
const PLAIN = String.raw`[ !#-[\]-~]*`;
const MESSAGE = new RegExp([
  String.raw`^\{"parentUuid":[^,]+,"isSidechain":(?:(true)|false)[^{]*"message":\{`,
  String.raw`(?:"model":"([\w.<>-]+)",)?"id":"([\w-]+)","type":"message","role":"assistant",`,
  String.raw`(?:"model":"([\w.<>-]+)",)?"content":\[\{"type":"(?:(text)"|thinking"|`,
  String.raw`tool_use","id":"([\w-]+)","name":"(\w+)","input":\{(?:"replace_all":\w+,)?`,
  String.raw`(?:"(?:file_path|command)":("${PLAIN}(?:\\["\\nt]${PLAIN})*"))?)`,
].join(""));
const USAGE =
  /usage":\{"input_tokens":(\d+),"cache_creation_input_tokens":(\d+),"cache_read_input_tokens":(\d+),(?:"cache_creation":\{[^}]*\},)?"output_tokens":(\d+)/y;
const HOUR_CACHE = /"ephemeral_1h_input_tokens":(\d+)/g;
const EXTRA_BILLING =
  /speed":"fast|inference_geo":"us"|web_search_requests":[1-9]|advisor_message"/g;
const REQUEST = /"request(?:Id|Ref)":"([^"]+)"/g;
const PROGRESS = /^\{[^{]*"type":"progress"/;
const AGENT_DATA = /(?<="data":)\{(?!"type":"(?:hook|bash)_)/y;
const TIMESTAMP = /"timestamp":"([^"]+)"/g;
// ★, which marks a paragraph for the queue.
const STAR = "\xe2\x98\x85";
const CONTENT = '"content":';
const NO_ERROR = ',"is_error":false}';
const SECOND_BLOCK = '},{"type":"';
// The host puts the id first only in a success, and an error of a file tool is never this long.
const LONGEST_ERROR = 2048;
const LONGEST_TAIL = 1400;

export function isBookkeeping(line: string): boolean {
  return BOOKKEEPING.test(line);
}

/** Whether a line of progress may hold a subagent's reply. */
export function mayNestUsage(line: string): boolean {
  AGENT_DATA.lastIndex = line.indexOf("{", 1);
  return AGENT_DATA.test(line) && PROGRESS.test(line) && line.includes('"usage":{');
}

/** The id of the call whose success a line reports. */
export function skimSuccess(line: string): string | undefined {
  const id = SUCCESS.exec(line)?.[1];
  return id && (line.length > LONGEST_ERROR || !line.includes('_error":true')) ? id : undefined;
}

/** The stretch of a user's line that holds its tool results, without the host's own copy of them. */
export function resultsIn(line: string): string {
  const block = line.indexOf('"tool_result"');
  const start = block < 0 ? -1 : line.indexOf(CONTENT, block);
  if (start < 0) return "";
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
    !line.includes('kgroundTaskId":') && !line.includes('rupted":true');
  try {
    return plain ? JSON.parse(literal) : undefined;
  } catch {
    return undefined;
  }
}

/** What a line must contain to come from `origin`. */
export function marksOf({ cwd, session, agent }: Origin): string[] {
  const place = `"cwd":${JSON.stringify(cwd)},"sessionId":${JSON.stringify(session)}`;
  return agent === "" ? [place] : [place, `"agentId":${JSON.stringify(agent)}`];
}

/** The time and the message of an assistant's line. It has no texts, and no contents of edits. */
export function skimMessage(
  line: string,
  marks: readonly string[],
  needsInput: boolean,
): { at: number; message: Message } | undefined {
  const head = MESSAGE.exec(line);
  if (!head || (head[1] !== undefined) !== (marks.length > 1)) return undefined;
  const [start, , modelFirst, id, modelLater, text, callId, tool, literal] = head;
  const kind = tool === undefined ? "other" : kindOfTool(tool);
  if (tool === undefined && line.includes(STAR)) return undefined;
  const hasInput = needsInput && kind !== "other";
  if (kind === "skill" || hasInput && (kind === "mcp" || !literal)) return undefined;
  if (tool === "Read" && !literal) return undefined;

  const from = USAGE.lastIndex = HOUR_CACHE.lastIndex = TIMESTAMP.lastIndex = lastUsageIn(
    line,
    start.length,
  );
  const usage = from < 0 ? null : USAGE.exec(line);
  const at = Date.parse(TIMESTAMP.exec(line)?.[1] ?? "");
  if (!usage || !at || line.includes(SECOND_BLOCK, start.length)) return undefined;
  EXTRA_BILLING.lastIndex = REQUEST.lastIndex = from;
  if (EXTRA_BILLING.test(line)) return undefined;
  for (const mark of marks) {
    if (!line.includes(mark, from) && !start.includes(mark)) return undefined;
  }
  const input: string = hasInput ? JSON.parse(literal!) : "";
  const wholeFile = tool === "Read" && line[start.length] === "}"
    ? JSON.parse(literal!)
    : undefined;
  const request = REQUEST.exec(line)?.[1];
  const message: Message = {
    id: copyOf(id),
    request: request && copyOf(request),
    block: BLOCK_ORDER[callId ? "tool_use" : text ? "text" : "thinking"],
    model: copyOf(modelFirst ?? modelLater),
    tokens: {
      input: Number(usage[1]),
      output: Number(usage[4]),
      cacheRead: Number(usage[3]),
      cacheWrite: Number(usage[2]),
      cacheWriteHour: Number(HOUR_CACHE.exec(line)?.[1] ?? 0),
    },
    calls: callId ? [{ id: copyOf(callId), kind, tool: copyOf(tool), input, wholeFile }] : [],
    texts: [],
  };
  return { at, message };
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
function copyOf(piece = ""): string {
  return ` ${piece}`.slice(1);
}
