/** The real Codex CLI, run against a scripted model. */

import { join } from "node:path";
import { inCheckout } from "../../support/checkout.ts";
import { compoundCommand } from "../../support/cli/mod.ts";
import { namespacePrefix } from "../../support/host/namespace.ts";
import { type Pin, pinnedPackage } from "../../support/pinned_package.ts";
import type { Finished } from "../../support/process.ts";
import type { Sandbox } from "../../support/sandbox.ts";

const CODEX: Pin = {
  name: "@openai/codex",
  version: "0.177.3",
  platformInVersion: true,
  integrity: {
    "darwin-arm64":
      "sha512-/4rFPacshtHKmpRinmg62hWbwsz0B6Wyg9obRGdqMxrRzMMIGIgaqudqZ7mJQY2GbOa7dG251WDX8Lwq1zGEow==",
    "darwin-x64":
      "sha512-ofzyeHvPpOqMtcl0W1pz3SqaC4mPsHNUe+w5agMqPE+ru1exL+w3JWpvoyxUCo5X/koE7LwvvWW0zbJPtVSR+A==",
    "linux-arm64":
      "sha512-UKpOueFYuSQzb9g004tLHgrGbTTBSQ9NVU5AOLxI+urQkaXayKKrEUj5SJtnmdmm8ADSboSICNIT3EUplwoXPA==",
    "linux-x64":
      "sha512-l6avzBA53njl5CfebGNa2PN/sYb7QrNMgb598P9SRgpGmemNGVrt3IeW8Ov4ZCsZdMzkoZvl897mBzR+RjzRmg==",
  },
};

/** A shell command to run, the closing words, or an HTTP status to fail with. */
export type CodexReply = { run: string } | { say: string } | { status: number };

export interface CodexRun extends Finished {
  requests: { body: string; authorization: string | null }[];
}

export async function codexBinary(): Promise<string> {
  const vendor = join(await pinnedPackage(CODEX), "vendor");
  const [target] = Deno.readDirSync(vendor);
  return join(vendor, target!.name, "bin", "codex");
}

/** Runs compound for a person whose Codex is set up to reach only `answer`. */
export async function compoundWithCodex(
  box: Sandbox,
  answer: (request: string) => CodexReply,
  args: readonly string[],
): Promise<CodexRun> {
  const socket = join(box.root, `${crypto.randomUUID().slice(0, 8)}.sock`);
  const requests: CodexRun["requests"] = [];
  await using _model = Deno.serve({ path: socket, onListen() {} }, async (incoming) => {
    // Told to upgrade the other way, Codex gives up its WebSocket at once.
    if (incoming.method !== "POST") return new Response(null, { status: 426 });
    const body = await incoming.text();
    requests.push({ body, authorization: incoming.headers.get("authorization") });
    return respond(answer(body));
  });
  const relay = ["run", "--no-config", "-A", inCheckout("tests/support/host/relay.ts"), socket];
  const configure = 'mkdir -p ~/.codex; echo "openai_base_url = \\"$ANTHROPIC_BASE_URL/v1\\"" ' +
    '>> ~/.codex/config.toml; exec "$@"';
  const finished = await box.run("/usr/bin/env", [
    ...await namespacePrefix(),
    ...[Deno.execPath(), ...relay, "/bin/sh", "-c", configure, "sh"],
    ...await compoundCommand(),
    ...args,
  ]);
  return { ...finished, requests };
}

function respond(reply: CodexReply): Response {
  if ("status" in reply) return Response.json({ error: { message: "No" } }, reply);
  const id = crypto.randomUUID();
  const item = "say" in reply
    ? { type: "message", role: "assistant", content: [{ type: "output_text", text: reply.say }] }
    : {
      type: "custom_tool_call",
      call_id: id,
      name: "exec",
      input: `text(await tools.exec_command(${JSON.stringify({ cmd: reply.run })}))`,
    };
  const usage = { input_tokens: 100, output_tokens: 7, total_tokens: 107 };
  const events = [
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id, usage } },
  ];
  const text = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  return new Response(text.join(""), { headers: { "content-type": "text/event-stream" } });
}
