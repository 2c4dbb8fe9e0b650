/** What the reports say of the host, held against the real one. */

import assert from "node:assert/strict";
import { join } from "node:path";
import { sum } from "../../lib/base/statistics.ts";
import { lifetimeCommand } from "../../lib/host/cache_lifetime.ts";
import { folderNameFor } from "../../lib/host/folders.ts";
import type { ContextReport } from "../../lib/report/context.ts";
import { PRICES } from "../../lib/report/prices.ts";
import { roundCost } from "../../lib/report/tally.ts";
import type { UsageReport } from "../../lib/report/usage.ts";
import {
  bash,
  delegate,
  hostBinary,
  type ModelRequest,
  runHost,
  say,
} from "../support/host/mod.ts";
import { outputOf } from "../support/process.ts";
import { sandbox } from "../support/sandbox.ts";
import { writeFiles } from "./support.ts";

const sizeOf = ({ text, body }: ModelRequest): number =>
  text.length + JSON.stringify(body.tools).length;

Deno.test("a default install adds at most 2,000 characters to a session's first request", async () => {
  await using box = await sandbox();
  const before = (await runHost(box, [say("Hello")])).request(0);

  outputOf(
    await box.compound("install", "--yes"),
    "The installer",
  );
  const after = (await runHost(box, [say("Hello")])).request(0);

  const added = sizeOf(after) - sizeOf(before);
  const { characters, ownCharacters } = await box.json<ContextReport>("report", "context");
  assert.equal(ownCharacters, characters, "All that loads here is compound's, its skills too");
  assert(ownCharacters > 0 && ownCharacters <= added, `${ownCharacters} reported, ${added} added`);
  assert(added <= 2000, `${added} characters were added`);
});

Deno.test("the context report names exactly the files and skills that reach the model", async () => {
  await using box = await sandbox();
  const skill = (fields: string): string => `---\n${fields}\n---\n# First line\n`;
  const files = {
    "home/.claude/CLAUDE.md": "@~/notes.md",
    "home/notes.md": "",
    "home/.claude/rules/deep/user.md": "",
    [`home/.claude/projects/${folderNameFor(box.project)}/memory/MEMORY.md`]: "",
    [`home/.claude/projects/${folderNameFor(box.project)}/memory/other.md`]: "",
    "project/CLAUDE.md": "See @1.md and `@quoted.md`\n\n```\n@fenced.md\n```\n",
    ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`project/${n}.md`, `@${n + 1}.md`])),
    "project/quoted.md": "",
    "project/fenced.md": "",
    "project/CLAUDE.local.md": "",
    "project/AGENTS.md": "",
    "project/.claude/CLAUDE.md": "",
    "project/.claude/rules/always.md": "",
    "project/.claude/rules/sometimes.md": "---\npaths: src/**\n---\n",
    "project/src/CLAUDE.md": "",
  };
  const marked = Object.entries(files).map(([name, text]) => [name, `${text}\n\nI am [${name}]\n`]);
  writeFiles(box.root, {
    ...Object.fromEntries(marked),
    "home/.claude/settings.json": '{"disableBundledSkills":true,"skillOverrides":{"t-off":"off"}}',
    "home/.claude/skills/t-both/SKILL.md": skill("description: The user's\nwhen_to_use: Always"),
    "home/.claude/skills/t-off/SKILL.md": skill("description: Off"),
    "home/.claude/skills/kit/.claude-plugin/plugin.json": '{"name":"t-kit"}',
    "home/.claude/skills/kit/skills/one/SKILL.md": skill("description: Of a plugin"),
    "market/.claude-plugin/marketplace.json": JSON.stringify({
      name: "local",
      owner: { name: "Test" },
      plugins: [{ name: "t-sold", source: "./sold" }],
    }),
    "market/sold/.claude-plugin/plugin.json": '{"name":"t-sold"}',
    "market/sold/skills/two/SKILL.md": skill("description: From a marketplace"),
    "project/.claude/skills/t-both/SKILL.md": skill("description: The project's, which loses"),
    "project/.claude/skills/t-colon/SKILL.md": skill("description: Use when: it rains"),
    "project/.claude/skills/t-broken/SKILL.md": skill('description: "open\n  - ['),
    "project/.claude/skills/t-typed/SKILL.md": skill(
      "description: No\ndisable-model-invocation: true",
    ),
    "project/.claude/commands/t-group/go.md": skill("description: A command"),
  });
  const env = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1", DISABLE_AUTOUPDATER: "1" };
  for (
    const args of [["marketplace", "add", join(box.root, "market")], ["install", "t-sold@local"]]
  ) {
    outputOf(await box.run(await hostBinary(), ["plugin", ...args], { env }), "claude plugin");
  }

  const request = (await runHost(box, [say("Hello")])).request(0);
  const report = await box.json<ContextReport>("report", "context");

  const reached = Object.keys(files).filter((name) => request.contains(`I am [${name}]`));
  assert.deepEqual(
    report.files.map(({ path }) => path).sort(),
    reached.map((name) => join(box.root, name)).sort(),
  );
  const listed = Array.from(
    request.text.matchAll(/^- (t-\S+): .*/gm),
    ([line, name]) => [name, line.length + 1],
  );
  assert.deepEqual(
    report.listing.skills.map(({ name, characters }) => [name, characters]).sort(),
    listed.sort(),
  );
  assert.equal(listed.length, 6);
});

Deno.test("each recent model costs what the host says, with every field that it prices", async () => {
  await using box = await sandbox();
  const usage = {
    input_tokens: 1000,
    cache_creation_input_tokens: 20_000,
    cache_creation: { ephemeral_1h_input_tokens: 5000, ephemeral_5m_input_tokens: 15_000 },
    cache_read_input_tokens: 90_000,
    output_tokens: 3000,
    speed: "fast",
    inference_geo: "us",
    service_tier: "priority",
    server_tool_use: { web_search_requests: 3, web_fetch_requests: 2 },
  };
  const models = [...PRICES.keys()].filter((name) => /^claude-[a-z]+-(?:4-)?[5-9]/.test(name));
  const billed: Record<string, number> = {};
  for (const model of models) {
    const { result } = await runHost(box, [{ text: "Hello", usage }], { args: ["--model", model] });
    billed[model] = roundCost(Number(result.total_cost_usd));
  }

  const report = await box.json<UsageReport>("report", "usage");

  assert.deepEqual(
    Object.fromEntries(report.models.map(({ name, cost }) => [name, cost])),
    billed,
  );
});

Deno.test("a gateway's replies with one id, and an advisor's, cost what the host says", async () => {
  await using box = await sandbox();
  const tokens = { input_tokens: 40_000, output_tokens: 900 };
  const iterations = ["message", "compaction", "advisor_message"]
    .map((type) => ({ type, model: "claude-opus-4-8", ...tokens }));
  const step = { text: "Looking", ...bash("true"), gatewayId: "relay", usage: tokens };
  const advised = { ...tokens, iterations, speed: "fast", inference_geo: "us" };

  const { result } = await runHost(box, [step, step, {
    text: "Done",
    gatewayId: "relay",
    usage: advised,
  }]);

  const { totals, requests } = await box.json<UsageReport>("report", "usage");
  assert.deepEqual([requests, totals?.cost], [
    4,
    roundCost(Number(result.total_cost_usd)),
  ]);
});

Deno.test("the advised variable sets the cache's lifetime, and a subagent's cost has its type", async () => {
  await using box = await sandbox();
  const keepsAnHour = ({ body }: ModelRequest): boolean =>
    JSON.stringify(body).includes('"ttl":"1h"');

  const runs = [];
  for (const user of ["main", "subagents"] as const) {
    const [, name = "", value] = lifetimeCommand(user, "1h").split(/[ =]/);
    runs.push(await runHost(box, [delegate("Count"), say("Done")], { env: { [name]: value } }));
  }

  assert.deepEqual(runs.map((run) => [run.request(0), run.request(0, "agent")].map(keepsAnHour)), [[
    true,
    false,
  ], [false, true]]);
  const { agents, totals, drivers } = await box.json<UsageReport>("report", "usage");
  assert.deepEqual(agents.map(({ name }) => name), ["main", "general-purpose"]);
  assert.deepEqual(drivers?.subagentRuns, { count: 2, of: 2 });
  assert.equal(
    totals?.cost?.toFixed(5),
    sum(runs, ({ result }) => Number(result.total_cost_usd)).toFixed(5),
  );
});
