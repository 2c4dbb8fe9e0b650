/** The usage in a transcript: which records are one request, and what came before each. */

import type { BeforeMessage, Origin, UsageEvent } from "../base/event.ts";
import { asObject, asText, type JsonObject } from "../base/json.ts";
import { BLOCK_ORDER, type Message, readMessage, type Tokens } from "./message.ts";

/** The model's reply that the last record belonged to. */
interface Reply extends Pick<Message, "id" | "request" | "block"> {
  /** The id of its usage events. */
  key: string;
  context: number;
  output: number;
}

/** What has come since the model's last reply. */
export interface SinceMessage extends BeforeMessage {
  reply?: Reply;
  /** The person has stopped the agent or refused a call, and has not typed since. */
  interrupted?: boolean;
}

/** The API's ids have a long random part. Some gateways give every reply one short name. */
export const RANDOM_ID = /(?=[a-z]*\d)[a-z\d]{8}/i;

/** The usage events of a record. The first record of a reply takes what `since` has gathered. */
export function usageEvents(origin: Origin, message: Message, since: SinceMessage): UsageEvent[] {
  const { id, request, block, tokens } = message;
  if (id === undefined || !tokens) return [];
  const context = tokens.input + tokens.cacheRead + tokens.cacheWrite;
  const last = since.reply?.id === id ? since.reply : undefined;
  const reply = { id, request, block, key: id, context, output: tokens.output };
  // Results of parallel calls can come between the records of the reply that made the calls.
  const isSame = last !== undefined && since.spur !== "turn" && continues(last, reply);
  if (isSame) reply.key = last.key;
  // A fork's copy of the record has the same request and time, so it still counts once.
  else if (last || !RANDOM_ID.test(id)) reply.key = `${id} ${request ?? origin.at}`;
  since.reply = reply;

  const events = [eventOf(origin, reply.key, message.model, tokens, isSame ? NOTHING : since)];
  message.advice?.forEach(({ model, tokens }, index) => {
    events.push(eventOf(origin, `${reply.key} advice ${index}`, model, tokens, NOTHING));
  });
  if (!isSame) {
    since.spur = "";
    since.resultBytes = 0;
    since.wholeReads = undefined;
  }
  return events;
}

/** Some versions record a subagent's replies only as progress of the call that started it. */
export function progressUsage(origin: Origin, record: JsonObject): UsageEvent[] {
  const data = asObject(record.data);
  const nested = asObject(data.message);
  const agent = asText(data.agentId ?? record.parentToolUseID) ?? "sidechain";
  const at = Date.parse(asText(nested.timestamp) ?? "") || origin.at;
  return usageEvents({ ...origin, agent, at }, readMessage(nested), { ...NOTHING });
}

const NOTHING: BeforeMessage = { spur: "", resultBytes: 0 };

/** Whether a record with the same message id as the last is more of that reply. */
function continues(last: Reply, next: Reply): boolean {
  if (last.request && next.request) return last.request === next.request;
  // Some gateways report no tokens until a reply ends.
  if (last.context && next.context && last.context !== next.context) return false;
  // A reply is thinking, then a text, then calls, and its output only grows.
  return RANDOM_ID.test(next.id!) || next.output > last.output || next.block > last.block ||
    next.block === BLOCK_ORDER.tool_use;
}

// Spelled out because spreading is several times slower, and this runs for every record of a reply.
function eventOf(
  { session, agent, cwd, at }: Origin,
  id: string,
  model: string,
  { input, output, cacheRead, cacheWrite, cacheWriteHour, billing }: Tokens,
  { spur, resultBytes, wholeReads }: BeforeMessage,
): UsageEvent {
  return {
    type: "usage",
    session,
    agent,
    cwd,
    at,
    id,
    model,
    input,
    output,
    cacheRead,
    cacheWrite,
    cacheWriteHour,
    billing,
    spur,
    resultBytes,
    wholeReads,
  };
}
