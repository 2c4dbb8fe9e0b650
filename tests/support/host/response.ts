import { freshId } from "../tool_results.ts";
import type { RequestBody } from "./request.ts";
import type { Reply } from "./script.ts";

type Block =
  | { type: "text"; text: string }
  | { type: "tool_use"; id: string; name: string; input: object };

/** A reply in the wire format of the Messages API, streamed if the request asks for that. */
export function respond(reply: Reply, request: RequestBody): Response {
  const { text, calls = [], usage, error, gatewayId } = reply;
  if (error) {
    const { status, type, message } = error;
    return Response.json({ type: "error", error: { type, message } }, { status });
  }
  const content = calls.map((call): Block => ({ type: "tool_use", id: freshId("toolu"), ...call }));
  if (text) content.unshift({ type: "text", text });
  const message = {
    id: gatewayId ?? freshId("msg"),
    type: "message",
    role: "assistant",
    model: request.model,
    content,
    stop_reason: calls.length > 0 ? "tool_use" : "end_turn",
    usage: { input_tokens: 100, output_tokens: 20, ...usage },
  };
  const headers = new Headers(gatewayId ? {} : { "request-id": freshId("req") });
  if (!request.stream) return Response.json(message, { headers });

  const events = [
    { type: "message_start", message: { ...message, content: [], stop_reason: null } },
    ...content.flatMap(blockEvents),
    { type: "message_delta", delta: { stop_reason: message.stop_reason }, usage: message.usage },
    { type: "message_stop" },
  ];
  headers.set("content-type", "text/event-stream");
  return new Response(
    events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""),
    { headers },
  );
}

function blockEvents(block: Block, index: number) {
  const blank = block.type === "text" ? { text: "" } : { input: {} };
  const delta = block.type === "text"
    ? { type: "text_delta", text: block.text }
    : { type: "input_json_delta", partial_json: JSON.stringify(block.input) };
  return [
    { type: "content_block_start", index, content_block: { ...block, ...blank } },
    { type: "content_block_delta", index, delta },
    { type: "content_block_stop", index },
  ];
}
