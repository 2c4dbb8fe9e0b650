import assert from "node:assert/strict";
import { desk, type Message, reply } from "./support.ts";

const minute = (count: number): number => Date.parse("2026-03-01T09:00Z") + count * 60_000;

// The same five requests under each lifetime. The gaps are 1, 10, 20 and 90 minutes.
const WITH_FIVE_MINUTES: Message[] = [
  { at: minute(0), write: 100_000 },
  { at: minute(1), read: 100_000, write: 20_000 },
  { at: minute(11), write: 140_000 },
  { at: minute(31), write: 160_000 },
  { at: minute(121), write: 20_000 },
];
const WITH_AN_HOUR: Message[] = [
  { at: minute(0), write: 100_000 },
  { at: minute(1), read: 100_000, write: 20_000 },
  { at: minute(11), read: 120_000, write: 20_000 },
  { at: minute(31), read: 140_000, write: 20_000 },
  { at: minute(121), write: 20_000 },
].map((message) => ({ ...message, hour: true }));

// Input is $3 a million. So a read is $0.30, and a write $3.75 for five minutes or $6 for an hour.
//   5 minutes: 440,000 written × 3.75 + 100,000 read × 0.30 = 1.65 + 0.030 = $1.680
//   1 hour:    180,000 written × 6.00 + 360,000 read × 0.30 = 1.08 + 0.108 = $1.188
const COST = { "5m": 1.68, "1h": 1.188 };
const GAPS = { under5Minutes: 1, from5To60Minutes: 2, longer: 1 };

Deno.test("both lifetimes get the same prices, whichever was in use", async () => {
  for (const [inUse, messages] of [["5m", WITH_FIVE_MINUTES], ["1h", WITH_AN_HOUR]] as const) {
    using at = desk();
    reply(at.begin(), ...messages).write(at.projects);

    const { cache, totals } = await at.usage();

    // Saving 49 cents is not worth a decision.
    assert.deepEqual(cache, {
      main: { gaps: GAPS, inUse, cost: COST, switchTo: null },
      subagents: null,
    });
    assert.equal(totals?.cost, COST[inUse]);
  }
});

Deno.test("the main conversation and subagents are advised apart, by their own gaps", async () => {
  using at = desk();
  const main = reply(at.begin(), ...WITH_FIVE_MINUTES);
  main.write(at.projects);
  reply(at.begin(), ...WITH_FIVE_MINUTES).write(at.projects);
  // 400,000 written and 400,000 read: $1.50 + $0.12 for five minutes, $2.40 + $0.12 for an hour.
  reply(
    at.begin({ session: main.session, agent: "a1" }),
    { at: minute(7), write: 400_000, hour: true },
    { at: minute(8), read: 400_000 },
  ).write(at.projects);

  const { cache, decisions } = await at.usage();

  assert.deepEqual(cache.main?.cost, { "5m": 3.36, "1h": 2.376 });
  assert.deepEqual(cache.subagents?.cost, { "5m": 1.62, "1h": 2.52 });
  assert.deepEqual(decisions.map(({ command }) => command), [
    "export CLAUDE_CODE_PROMPT_CACHE_TTL=1h",
    "export CLAUDE_CODE_SUBAGENT_PROMPT_CACHE_TTL=5m",
  ]);
});

Deno.test("a longer lifetime saves nothing across a change of model or a compaction", async () => {
  using at = desk();
  reply(
    at.begin(),
    { at: minute(0), write: 100_000 },
    { at: minute(10), write: 100_000, model: "claude-sonnet-4-6" },
    { at: minute(20), write: 50_000, model: "claude-sonnet-4-6" },
  ).write(at.projects);

  assert.deepEqual((await at.usage()).cache.main?.cost, { "5m": 0.25 * 3.75, "1h": 0.25 * 6 });
});
