/** One record of a model's message, reduced to what compound uses of it. */

import type { CallEvent, UsageEvent } from "../base/event.ts";
import { asCount, asObject, asText, type JsonObject } from "../base/json.ts";
import { describeCall } from "./tools.ts";

export interface Message {
  id: string | undefined;
  /** The API's or the host's id of the request. Older transcripts of a gateway have neither. */
  request: string | undefined;
  /** The place of the record's last block in `BLOCK_ORDER`. */
  block: number;
  model: string;
  tokens: Tokens | undefined;
  /** The requests that the server made to an advisor model, which `tokens` leaves out. */
  advice?: { model: string; tokens: Tokens }[];
  calls: (Pick<CallEvent, "kind" | "tool" | "input" | "wholeFile"> & {
    id: string;
    block?: JsonObject;
  })[];
  texts: string[];
}

export type Tokens = Pick<
  UsageEvent,
  "input" | "output" | "cacheRead" | "cacheWrite" | "cacheWriteHour" | "billing"
>;

export const BLOCK_ORDER = { thinking: 0, text: 1, tool_use: 2 } as const;

export function blocksOf(content: unknown): JsonObject[] {
  return Array.isArray(content) ? content.map(asObject) : [];
}

export function textOf(content: unknown): string {
  return textsOf(content).join("\n");
}

function textsOf(content: unknown): string[] {
  if (typeof content === "string") return [content];
  return blocksOf(content).map(({ text }) => asText(text)).filter((text) => text !== undefined);
}

/** The message of a parsed record. */
export function readMessage(record: JsonObject): Message {
  const message = asObject(record.message);
  const blocks = blocksOf(message.content);
  const usage = asObject(message.usage);
  const last = blocks.at(-1)?.type;
  return {
    id: asText(message.id),
    request: asText(record.requestId ?? record.requestRef),
    block: BLOCK_ORDER[last === "text" || last === "tool_use" ? last : "thinking"],
    model: asText(message.model) ?? "",
    tokens: message.usage === undefined ? undefined : readTokens(usage),
    advice: blocksOf(usage.iterations).filter(({ type }) => type === "advisor_message").map((
      each,
    ) => ({
      model: asText(each.model) ?? "",
      tokens: readTokens({ ...each, inference_geo: usage.inference_geo }),
    })),
    calls: blocks.map(callIn).filter((call) => call !== undefined),
    texts: textsOf(message.content),
  };
}

function callIn(block: JsonObject): Message["calls"][number] | undefined {
  const id = asText(block.id);
  if (block.type !== "tool_use" || id === undefined) return undefined;
  const name = asText(block.name) ?? "";
  const fields = asObject(block.input);
  const isWhole = name === "Read" && Object.keys(fields).length === 1;
  const { kind, tool, input } = describeCall(name, block.input);
  return {
    id,
    block,
    wholeFile: isWhole ? asText(fields.file_path) : undefined,
    kind,
    tool,
    input,
  };
}

/** Every field of `usage` that the host prices. `skim.ts` must know the same ones. */
function readTokens(usage: JsonObject): Tokens {
  const billing = {
    fast: usage.speed === "fast",
    usOnly: usage.inference_geo === "us",
    advice: usage.type === "advisor_message",
    webSearches: asCount(asObject(usage.server_tool_use).web_search_requests),
  };
  const isExtra = billing.fast || billing.usOnly || billing.advice || billing.webSearches > 0;
  return {
    input: asCount(usage.input_tokens),
    output: asCount(usage.output_tokens),
    cacheRead: asCount(usage.cache_read_input_tokens),
    cacheWrite: asCount(usage.cache_creation_input_tokens),
    cacheWriteHour: asCount(asObject(usage.cache_creation).ephemeral_1h_input_tokens),
    billing: isExtra ? billing : undefined,
  };
}
