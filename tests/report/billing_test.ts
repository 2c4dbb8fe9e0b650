/** Which records are one request, and what is charged for it besides the list price. */

import assert from "node:assert/strict";
import { join } from "node:path";
import { terminalText } from "../../cli/report/terminal_text.ts";
import { USAGE } from "../../cli/report/usage.ts";
import { scan } from "../../lib/learn/scan/scan.ts";
import { priceList } from "../../lib/report/prices.ts";
import { usageReport } from "../../lib/report/usage.ts";
import { NO_PRICES } from "../../lib/store/settings/settings.ts";
import type { Transcript } from "../support/transcripts.ts";
import { type Desk, desk, type Message, reply, SONNET } from "./support.ts";

const OPUS = "claude-opus-4-8";
const MILLION = 1_000_000;
const call = (id: string) => [{ type: "tool_use", id, name: "Bash", input: { command: "ls" } }];
const shown = async (at: Desk) => terminalText(USAGE.describe(await at.usage(), at.sources), 100);

function progress(told: Transcript, id: string, output: number): Transcript {
  const usage = { input_tokens: 7000, output_tokens: output };
  const message = { type: "assistant", message: { id, model: SONNET, content: [], usage } };
  return told.record({
    type: "progress",
    data: { message, type: "agent_progress", agentId: "a1" },
  });
}

Deno.test("a subagent that is recorded only as progress counts, and once if it has a file too", async () => {
  using at = desk();
  const told = reply(at.begin(), { input: 1000 });
  progress(
    progress(progress(told, "msg_0123456789", 5), "msg_0123456789", 40),
    "msg_9876543210",
    2,
  );
  told.write(at.projects);
  const counts = async () => {
    const { totals, drivers } = await at.usage();
    return [totals?.inputTokens, totals?.outputTokens, drivers?.subagentRuns.count];
  };
  assert.deepEqual(await counts(), [15_000, 42, 1]);

  const own = at.begin({ session: told.session, agent: "a1" });
  reply(own, { id: "msg_0123456789", input: 7000, output: 40 }).write(at.projects);
  assert.deepEqual(await counts(), [15_000, 42, 1]);
});

Deno.test("replies that share an id count apart, and the records of one reply together", async () => {
  const long = "chatcmpl-00000000000";
  const cases: [string, number, Message[]][] = [
    ["text after text", 3, [{}, {}, {}]],
    ["a text and its calls", 1, [{}, { content: call("a") }, { content: call("b") }]],
    ["a text after a call", 2, [{}, { content: call("a") }, {}]],
    ["a context that grows", 2, [{ id: long }, { id: long, input: 11 }]],
    ["tokens only at the end", 1, [{ id: long, input: 0 }, { id: long }]],
    [
      "ids of requests",
      2,
      ["r1", "r1", "r2"].map((requestId) => ({ id: long, record: { requestId } })),
    ],
  ];
  for (const [name, expected, messages] of cases) {
    using at = desk();
    const records = messages.map((each, at) => ({
      id: "proxy",
      input: 10,
      output: 1,
      at: 1000 + at,
      ...each,
    }));
    const told = reply(at.begin(), ...records);
    const path = told.write(at.projects);
    Deno.writeTextFileSync(
      path.replace(told.session, "fork"),
      String(told).replaceAll(told.session, "fork"),
    );
    assert.equal((await at.usage()).requests, expected, name);
  }
});

Deno.test("fast mode, US-only inference, web searches and advisors are charged", async () => {
  const advisor = { type: "advisor_message", model: SONNET, input_tokens: MILLION };
  const cases: [number, object][] = [
    [5, { speed: "standard", inference_geo: "global" }],
    [10, { speed: "fast" }],
    [5.5, { inference_geo: "us" }],
    [5.07, { server_tool_use: { web_search_requests: 7 } }],
    [8, { iterations: [{ type: "message", input_tokens: MILLION }, advisor] }],
  ];
  for (const [cost, usage] of cases) {
    using at = desk();
    // Only the last record of a reply may have these fields.
    const first = { id: "msg_0123456789", model: OPUS, input: MILLION };
    reply(at.begin().prompt("Go"), first, { ...first, usage }).write(at.projects);
    const { totals, drivers } = await at.usage();
    assert.deepEqual([totals?.cost, drivers?.wokenTurns.of], [cost, 1], JSON.stringify(usage));
  }
});

Deno.test("a model has its price under a gateway's spelling, and a tenth more in a Bedrock region", () => {
  const prices = {
    "claude-haiku-4.5": 1,
    "anthropic/claude-4.7-opus-20260416": 5,
    "claude-3-7-sonnet-latest": 3,
    "global.anthropic.claude-haiku-4-5-20251001-v1:0": 1,
    "eu.anthropic.claude-haiku-4-5-20251001-v1:0": 1.1,
    "eu.anthropic.claude-sonnet-4-20250514-v1:0": 3,
    "claude-opus-4.9": undefined,
  };
  for (const [model, input] of Object.entries(prices)) {
    assert.equal(priceList(NO_PRICES)(model)?.input, input, model);
  }
});

Deno.test("what an older index counted is corrected, and kept if its transcript is gone", async () => {
  for (const depth of ["usage", "calls"] as const) {
    using at = desk();
    const told = reply(at.begin(), { id: "msg_0123456789", input: 100 });
    const path = told.write(at.projects);
    const gone = reply(at.begin(), { input: 3 }).write(at.projects);
    await at.usage();
    Deno.removeSync(gone);
    // The same bytes now read as other requests, as they would to a newer version.
    at.store.run("UPDATE transcripts SET stamp = '', cursor = json_remove(cursor, '$.version')");
    Deno.writeTextFileSync(path, String(told).replace("msg_0123456789", "msg_9876543210"));

    await scan(at.store, [at.projects], { depth });

    assert.equal(usageReport(at.store, {}, NO_PRICES).totals?.inputTokens, 103, depth);
    assert.equal((await at.usage()).totals?.inputTokens, 103, depth);
  }
});

Deno.test("the total is marked if it leaves requests out, and checkouts of one name differ", async () => {
  using at = desk();
  for (const cwd of ["/srv/red/cli", "/srv/blue/cli", "/opt/blue/cli", "/srv/web"]) {
    reply(at.begin({ cwd }), { input: MILLION }, { model: "unknown", input: 1 }).write(at.projects);
  }

  const text = await shown(at);

  assert.match(text, /\$12\.00\+.*4 requests with no price: unknown/);
  for (const label of ["red/cli", "/srv/blue/cli", "/opt/blue/cli", "web"]) {
    assert.match(text, RegExp(`^${label} +\\$3`, "m"));
  }
});

Deno.test("a file that is read whole three times is named, with what later requests paid for it", async () => {
  using at = desk();
  const read = (told: Transcript, input: object): Transcript => {
    const id = `toolu_${crypto.randomUUID()}`;
    reply(told, { write: 1000, content: [{ type: "tool_use", id, name: "Read", input }] });
    const content = [{ tool_use_id: id, type: "tool_result", content: "text" }];
    told.record({ type: "user", message: { role: "user", content } });
    // The file is 10,000 tokens: written once, read twice, and then compacted away.
    return reply(told, { read: 1000, write: 10_000 }, { read: 11_000 }, { read: 11_000 }, {
      write: 900,
    }, { read: 900 });
  };
  const [big, other] = [join(at.project, "src/big.ts"), join(at.project, "other.ts")];
  for (let session = 0; session < 3; session++) {
    const told = read(at.begin(), { file_path: big });
    const path = told.write(at.projects);
    Deno.copyFileSync(path, path.replace(told.session, `fork${session}`));
    read(at.begin(), { file_path: other, ...session > 0 && { offset: 10 } }).write(at.projects);
  }

  const { rereads } = await at.usage();

  const cost = 0.1305; // 3 × 10,000 × (3.75 + 2 × 0.30) for a million
  assert.deepEqual(rereads, {
    files: 1,
    cost,
    costliest: [{
      project: at.project,
      path: "src/big.ts",
      reads: 3,
      sessions: 3,
      tokens: 10_000,
      cost,
    }],
  });
  assert.match(await shown(at), /^src\/big\.ts +\$0\.13 +3 +3 +10\.0K/m);
});
