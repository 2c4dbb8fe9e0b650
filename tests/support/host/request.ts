/** The part of a Messages API request that the tests look at. */
export interface RequestBody {
  model: string;
  stream?: boolean;
  system?: unknown;
  tools?: { name: string }[];
  messages: { role: string; content: unknown }[];
}

/** Which conversation a request continues. `side` is the host's own small talk, such as titles. */
export type Lane = "main" | "agent" | "compaction" | "side";

/** One request that reached the model. */
export interface ModelRequest {
  lane: Lane;
  body: RequestBody;
  /** Every string of the system prompt and the messages, unescaped, with newlines between. */
  text: string;
  /** The same for the first user message alone: the prompt, or a subagent's brief. */
  opening: string;
  /** The same for what came after the model's last turn: results, and what hooks added. */
  latest: string;
  /** Whether the model could read this anywhere in the request. */
  contains(text: string): boolean;
  /** The first group of a pattern's last match. Throws if there is none. */
  capture(pattern: RegExp): string;
}

export function modelRequest(body: RequestBody, headers: Headers): ModelRequest {
  const { system, messages } = body;
  const text = textOf([system, messages]);
  const latest = textOf(messages.slice(messages.findLastIndex((m) => m.role === "assistant") + 1));
  return {
    lane: laneOf(body, headers, latest),
    body,
    text,
    opening: textOf(messages.find((message) => message.role === "user")),
    latest,
    contains: (wanted) => text.includes(wanted),
    capture(pattern) {
      const everywhere = RegExp(pattern, pattern.global ? pattern.flags : `${pattern.flags}g`);
      const match = [...text.matchAll(everywhere)].at(-1);
      if (!match) throw new Error(`Nothing matches ${pattern}. The request ends:\n${latest}`);
      return match[1] ?? match[0];
    },
  };
}

function laneOf({ tools = [] }: RequestBody, headers: Headers, latest: string): Lane {
  // Compaction and suggestions reuse the conversation and its tools, and differ only in wording.
  if (latest.includes("<summary> block")) return "compaction";
  if (tools.length === 0 || latest.includes("[SUGGESTION MODE")) return "side";
  return headers.has("x-claude-code-agent-id") ? "agent" : "main";
}

function textOf(value: unknown): string {
  if (typeof value === "string") return value;
  if (typeof value !== "object" || value === null) return "";
  return Object.values(value).map(textOf).filter(Boolean).join("\n");
}
