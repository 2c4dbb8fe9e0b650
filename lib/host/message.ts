/** One record of a model's message, reduced to what compound uses of it. */

import type { CallEvent, UsageEvent } from "../base/event.ts";
import { asCount, asObject, asText, type JsonObject } from "../base/json.ts";
import { describeCall } from "./tools.ts";

export interface Message {
  id: string | undefined;
  model: string;
  tokens: Tokens | undefined;
  calls: (Pick<CallEvent, "kind" | "tool" | "input"> & { id: string; block?: JsonObject })[];
  texts: string[];
}

type Tokens = Pick<UsageEvent, "input" | "output" | "cacheRead" | "cacheWrite" | "cacheWriteHour">;

export function blocksOf(content: unknown): JsonObject[] {
  return Array.isArray(content) ? content.map(asObject) : [];
}

export function textOf(content: unknown): string {
  return textsOf(content).join("\n");
}

function textsOf(content: unknown): string[] {
  if (typeof content === "string") return [content];
  return blocksOf(content).flatMap(({ text }) => asText(text) ?? []);
}

/** The message of a parsed record. */
export function readMessage(message: JsonObject): Message {
  const blocks = blocksOf(message.content);
  const usage = asObject(message.usage);
  return {
    id: asText(message.id),
    model: asText(message.model) ?? "",
    tokens: message.usage === undefined ? undefined : {
      input: asCount(usage.input_tokens),
      output: asCount(usage.output_tokens),
      cacheRead: asCount(usage.cache_read_input_tokens),
      cacheWrite: asCount(usage.cache_creation_input_tokens),
      cacheWriteHour: asCount(asObject(usage.cache_creation).ephemeral_1h_input_tokens),
    },
    calls: blocks.flatMap((block) => {
      const id = asText(block.id);
      if (block.type !== "tool_use" || id === undefined) return [];
      return { id, block, ...describeCall(asText(block.name) ?? "", block.input) };
    }),
    texts: textsOf(message.content),
  };
}
