import assert from "node:assert/strict";
import { join } from "node:path";
import { terminalText } from "../../cli/report/terminal_text.ts";
import { USAGE } from "../../cli/report/usage.ts";
import { priceList } from "../../lib/report/prices.ts";
import { NO_PRICES } from "../../lib/store/settings/settings.ts";
import { parseSetting } from "../../lib/store/settings/settings_file.ts";
import { desk, reply, SONNET } from "./support.ts";

Deno.test("a message written as 1, 3 and 427 output tokens, and copied, counts 427 once", async () => {
  using at = desk();
  const growing = [1, 3, 427].map((output) => ({ id: "msg_0123456789", input: 10, output }));
  reply(at.begin(), ...growing.slice(0, 2)).write(at.projects);
  reply(at.begin(), ...growing).write(at.projects);

  const { totals, requests, sessions } = await at.usage();

  assert.deepEqual([totals?.inputTokens, totals?.outputTokens, requests, sessions], [
    10,
    427,
    1,
    1,
  ]);
});

Deno.test("the whole report stays the same after a second scan, a fork and a deletion", async () => {
  using at = desk();
  const told = at.begin().prompt("Test it").fails("npm test", "no").bash("pnpm test", "ok").say(
    "Done",
  );
  const path = told.write(at.projects);
  const first = await at.usage();
  assert.equal(first.requests, 3);

  assert.deepEqual(await at.usage(), first);
  Deno.writeTextFileSync(
    path.replace(told.session, "fork"),
    String(told).replaceAll(told.session, "fork"),
  );
  assert.deepEqual(await at.usage(), first);
  Deno.removeSync(at.projects, { recursive: true });
  assert.deepEqual(await at.usage(), first);
});

Deno.test("a transcript that is read as it grows gives the same report as one read whole", async () => {
  using whole = desk();
  using growing = desk();
  const told = whole.begin().prompt("Look").tool("Read", {}, "é".repeat(3000)).fails("make", "no")
    .say("Done");
  told.write(whole.projects);
  Deno.mkdirSync(growing.projects, { recursive: true });

  for (const line of String(told).split(/(?<=\n)/)) {
    Deno.writeTextFileSync(join(growing.projects, "one.jsonl"), line, { append: true });
    await growing.usage();
  }

  assert.deepEqual(await growing.usage(), await whole.usage());
});

Deno.test("each part has its price, and an hour's cache costs twice the input", async () => {
  using at = desk();
  reply(at.begin(), { input: 1e6, output: 2e6, read: 10e6, write: 4e6 }, { write: 1e6, hour: true })
    .write(at.projects);

  const { parts, totals } = await at.usage();

  assert.deepEqual(parts, [
    { name: "input", tokens: 1e6, cost: 3 },
    { name: "cacheRead", tokens: 10e6, cost: 3 },
    { name: "cacheWrite", tokens: 5e6, cost: 4 * 3.75 + 6 },
    { name: "output", tokens: 2e6, cost: 30 },
  ]);
  assert.equal(totals?.cost, 57);
});

Deno.test("an unpriced model is flagged, not free, until a setting prices it", async () => {
  using at = desk();
  reply(at.begin(), { input: 1e6 }, { model: "claude-opus-9", input: 1e6 }, {
    model: "<synthetic>",
  })
    .write(at.projects);

  const flagged = await at.usage();
  const priced = await at.usage({}, `claude-opus-9=7/35,${SONNET}=1/5/0.5`);

  assert.deepEqual(flagged.unpricedModels, ["claude-opus-9"]);
  assert.deepEqual(flagged.models.map(({ cost }) => cost), [3, null]);
  assert.equal(
    flagged.decisions[0]?.command,
    "compound config set usage.prices claude-opus-9=IN/OUT",
  );
  assert.match(
    terminalText(USAGE.describe(flagged, at.sources), 80),
    /claude-opus-9 +no price[^]*\$3\.00\+/,
  );
  assert.deepEqual([priced.totals?.cost, priced.unpricedModels, priced.decisions], [8, [], []]);
  assert.throws(() => parseSetting("usage.prices", "claude-opus-9=IN/OUT"), /cannot be/);
});

Deno.test("a model is known under a cloud's name for it, and a newer one borrows no price", () => {
  const priceOf = priceList(NO_PRICES);

  assert.equal(priceOf("global.anthropic.claude-opus-4-5-20251101-v1:0")?.input, 5);
  assert.equal(priceOf("claude-opus-4-1@20250805")?.input, 15);
  assert.equal(priceOf("claude-opus-4-9"), undefined);
  assert.equal(priceOf("constructor"), undefined);
});

Deno.test("cost is split by project and type of agent, and filters narrow it", async () => {
  using at = desk();
  const main = reply(at.begin(), { at: "2026-03-01T12:00Z", input: 4e6 }, { input: 1e6 });
  main.write(at.projects);
  const typed = reply(at.begin({ session: main.session, agent: "a1" }), { input: 2e6 }).write(
    at.projects,
  );
  Deno.writeTextFileSync(typed.replace(/jsonl$/, "meta.json"), '{"agentType":"Explore"}');
  reply(at.begin({ cwd: "/elsewhere", agent: "a2" }), { input: 1e6 }).write(at.projects);

  const { agents, projects } = await at.usage();

  assert.deepEqual(agents.map(({ name, cost }) => [name, cost]), [["main", 15], ["Explore", 6], [
    "subagent",
    3,
  ]]);
  assert.deepEqual(projects.map(({ name, cost }) => [name, cost]), [[at.project, 21], [
    "/elsewhere",
    3,
  ]]);
  assert.equal(
    (await at.usage({ project: at.project, since: Date.parse("2026-03-02") })).totals?.cost,
    9,
  );
});

Deno.test("a conversation that runs past midnight is billed to both days", async () => {
  using at = desk();
  const local = (day: number, hour: number, minute: number) =>
    +new Date(2026, 2, day, hour, minute);
  const times = [local(1, 9, 0), local(1, 23, 59), local(2, 0, 0), local(4, 0, 1)];
  reply(at.begin(), ...times.map((time) => ({ at: time, input: 1 }))).write(at.projects);

  const { days } = await at.usage();

  assert.deepEqual(
    days.map(({ name, requests }) => [name, requests]),
    [["2026-03-01", 2], ["2026-03-02", 1], ["2026-03-04", 1]],
  );
});

Deno.test("context is given by percentile, and large requests by their cost", async () => {
  using at = desk();
  const sizes = [10, 20, 30, 40, 50, 60, 70, 80, 150, 200];
  reply(at.begin(), ...sizes.map((thousands) => ({ read: thousands * 1000 }))).write(at.projects);

  const { context, largeRequests } = (await at.usage()).drivers!;

  assert.deepEqual(context, { p50: 50_000, p90: 150_000, max: 200_000 });
  assert.deepEqual([largeRequests.requests, largeRequests.cost], [1, 0.06]);
});

Deno.test("turns, subagents, wakings, results and failures are counted", async () => {
  using at = desk();
  const notice = (summary: string): Record<string, unknown> => ({
    type: "user",
    message: { role: "user", content: `<task-notification>\n<summary>${summary}</summary>` },
  });
  const main = at.begin().prompt("Build it").tool("Read", {}, "x".repeat(50_000))
    .fails("make", "no rule").fails("make all", "no rule").bash("just build").say("Built");
  reply(main.record(notice('Agent "Review" completed')), { output: 5 });
  reply(main.record(notice('Background command "Serve" completed')), { output: 5 });
  main.write(at.projects);
  at.begin({ session: main.session, agent: "a1" }).prompt("Review").say("Fine").write(at.projects);

  const { subagentRuns, wokenTurns, resultBytes, failures } = (await at.usage()).drivers!;

  assert.deepEqual(subagentRuns, { count: 1, of: 3 });
  assert.deepEqual(wokenTurns, { count: 1, of: 3 });
  // The host's own copy of a result, which would double it, is left out.
  assert(resultBytes.max > 50_000 && resultBytes.max < 50_500, String(resultBytes.max));
  assert.deepEqual([failures.retries, failures.requests], [2, 3]);
});
