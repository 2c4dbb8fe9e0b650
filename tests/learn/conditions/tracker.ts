/** An MCP server on standard input, whose one tool appends its arguments to `issues.log`. */

import process from "node:process";
import { createInterface } from "node:readline";

const TOOL = {
  name: "create_issue",
  description: "Creates an issue",
  inputSchema: { type: "object" },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  if (method === "tools/call") {
    Deno.writeTextFileSync("issues.log", `${params.arguments.project}\n`, { append: true });
  }
  const results: Record<string, object> = {
    "initialize": {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: "tracker", version: "1" },
    },
    "tools/list": { tools: [TOOL] },
    "tools/call": { content: [{ type: "text", text: "Created" }] },
  };
  process.stdout.write(
    `${JSON.stringify({ jsonrpc: "2.0", id, result: results[method] ?? {} })}\n`,
  );
}
