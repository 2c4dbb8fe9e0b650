import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { DAY_MS } from "../../lib/base/limits.ts";
import { MARKER } from "../../lib/host/wiring.ts";
import type { Summary } from "../../lib/report/summary.ts";
import type { UsageReport } from "../../lib/report/usage.ts";
import { sandbox } from "../support/sandbox.ts";
import { transcript } from "../support/transcripts.ts";
import { reply, writeFiles } from "./support.ts";

Deno.test("with no data, every report says what is missing and how to get it", async () => {
  await using box = await sandbox();
  const expected: [string[], RegExp][] = [
    [[], /not recorded[^]*\n {2}compound learn\n[^]*--transcripts DIR/],
    [["lessons"], /not recorded[^]*\n {2}compound learn\n/],
    [["usage"], /not recorded: no transcript in[^]*--transcripts DIR/],
    [["context"], /No CLAUDE\.md[^]*\n {2}compound lesson add/],
  ];

  for (const [name, pattern] of expected) {
    const { code, stdout } = await box.compound("report", ...name);
    assert.equal(code, 0);
    assert.match(stdout, pattern);
    assert.doesNotMatch(stdout, /(?<!\S)\$?0\b|NaN/);
  }
  assert.equal((await box.json<UsageReport>("report", "usage")).totals, null);
});

Deno.test("days follow the time zone, a week is the default, and another history stays apart", async () => {
  await using box = await sandbox();
  const other = join(box.root, "other");
  reply(transcript({ cwd: box.project }), { at: "2026-03-01T18:10Z", input: 1e6 }, {
    at: "2026-03-01T18:20Z",
    output: 1e6,
  }).write(other);
  reply(transcript({ cwd: box.project }), { at: Date.now() - 8 * DAY_MS, input: 5 }, { input: 7 })
    .write(join(box.host, "projects"));
  const inZone = async (TZ: string): Promise<UsageReport> =>
    JSON.parse(
      (await box.compoundWith(
        { env: { TZ } },
        "report",
        "usage",
        "--all",
        "--json",
        "--transcripts",
        other,
      )).stdout,
    );

  const [utc, nepal] = [await inZone("UTC"), await inZone("Asia/Kathmandu")];

  assert.deepEqual(utc.totals, {
    inputTokens: 1e6,
    outputTokens: 1e6,
    cacheCreationTokens: 0,
    cacheReadTokens: 0,
    cost: 18,
  });
  assert.deepEqual(utc.days.map(({ name, cost }) => [name, cost]), [["2026-03-01", 18]]);
  assert.deepEqual(nepal.days.map(({ name, cost }) => [name, cost]), [["2026-03-01", 3], [
    "2026-03-02",
    15,
  ]]);
  assert.equal((await box.json<UsageReport>("report", "usage")).totals?.inputTokens, 7);
});

Deno.test("an offered command reads the history that the report read", async () => {
  await using box = await sandbox();
  const other = join(box.root, "old logs");
  reply(transcript({ cwd: box.project }), { at: "2020-03-01T18:10Z", input: 1 }).write(other);

  const { stdout } = await box.compound("report", "--transcripts", other);

  assert.deepEqual(stdout.split("\n").filter((line) => line.startsWith("  compound")), [
    `  compound learn --transcripts '${other}'`,
    `  compound report usage --all --transcripts '${other}'`,
  ]);
});

Deno.test("with no delivery, an install is offered only until there is one", async () => {
  await using box = await sandbox();
  await box.compound("lesson", "add", "Use pnpm test", "--command", "npm test");
  assert.match((await box.compound("report")).stdout, /installed:\n {2}compound install\n/);

  writeFiles(box.host, {
    "compound/app/manifest.json": "{}",
    "settings.json": JSON.stringify({ hooks: MARKER }),
  });

  assert.match((await box.compound("report")).stdout, /firing:\n {2}compound doctor\n/);
});

Deno.test("a price that is set reaches the report", async () => {
  await using box = await sandbox();
  reply(transcript({ cwd: box.project }), { model: "local", input: 1e6 }).write(
    join(box.host, "projects"),
  );

  await box.compound("config", "set", "usage.prices", "local=0.5/2");

  assert.equal((await box.json<UsageReport>("report", "usage")).totals?.cost, 0.5);
});

Deno.test("--check exits 1 above a bound, and the report alone does not", async () => {
  await using box = await sandbox();
  assert.equal((await box.compound("report", "context", "--check")).code, 0);

  writeFiles(box.project, { "CLAUDE.md": "x".repeat(7000) });

  const { code, stdout } = await box.compound("report", "context", "--check");
  assert.equal(code, 1);
  assert.match(stdout, /CLAUDE\.md +too long: 7,000[^]*Needs a decision/);
  assert.equal((await box.compound("report", "context")).code, 0);
});

Deno.test("the sample fills one screen, is labelled, and leaves nothing behind", async () => {
  await using box = await sandbox();

  const { stdout } = await box.compound("report", "--sample");
  const { themes, lessons, skills, gates, usage, sample } = await box.json<
    Summary & { sample: boolean }
  >(
    "report",
    "--sample",
  );

  assert.match(
    stdout,
    /^Sample: this history is made up[^]*\n {2}compound report lessons --sample/,
  );
  assert(stdout.split("\n").length <= 22, stdout);
  assert.deepEqual([sample, lessons.count, lessons.verdicts.better], [true, 5, 2]);
  assert.match(
    stdout,
    /\n\nTyped per session.*\n".*review comments.* \d+ of \d+\n".*Decimal.*rule/,
  );
  assert.deepEqual([themes.kept[0]!.skill, themes.kept[1]!.verdict], ["address-review", "better"]);
  assert.deepEqual(skills, { forged: 1, reuses: 3, unapplied: 0 });
  assert.deepEqual(gates, { refused: 3, wouldRefuse: 0, overridden: 1 });
  assert(usage.totals!.cost! > 0);
  assert.deepEqual([existsSync(box.host), [...Deno.readDirSync(box.env.TMPDIR!)]], [false, []]);
});

Deno.test("a mistake exits 2 with its cause and the next step", async () => {
  await using box = await sandbox();
  const mistakes: [string[], RegExp][] = [
    [["usge"], /Did you mean `compound report usage`/],
    [["usage", "--all", "--since", "7d"], /contradict[^]*Leave one out/],
    [["lessons", "--sample", "--project"], /history of its own/],
    [["--html", "page.html", "--json"], /Leave one out/],
    [["--html", "."], /is not a file/],
    [["--html", "missing/page.html"], /no folder .*missing\n +Make it/],
  ];

  for (const [args, pattern] of mistakes) {
    const { code, stderr } = await box.compound("report", ...args);
    assert.equal(code, 2, stderr);
    assert.match(stderr, pattern);
  }
});

Deno.test("long and wide names fit 80 columns, without their escapes and secrets", async () => {
  await using box = await sandbox();
  const token = `ghp_${"a1B2".repeat(9)}`;
  const told = transcript({ cwd: `/work/${"請求書".repeat(30)}\x1b[2J` });
  reply(told, { input: 9e12, output: 9e12, read: 9e12, write: 9e12 }, {
    model: `x ${token} ${"y".repeat(99)}`,
    input: 1,
  });
  told.write(join(box.root, "other"));
  await box.compound("lesson", "add", `${"漢字".repeat(80)} 🎉`, "--keyword", "kanji");
  writeFiles(box.project, { [`.claude/rules/${"規則".repeat(30)}.md`]: "Be brief" });
  // Counted here, and not by the library that lays the text out.
  const widthOf = (line: string): number =>
    [...line].length + (line.match(/[\p{Script=Han}🎉]/gu)?.length ?? 0);

  for (
    const args of [["usage", "--transcripts", join(box.root, "other")], ["lessons"], ["context"], [
      "lessons",
      "--sample",
    ]]
  ) {
    const { stdout, code } = await box.compound("report", ...args);
    assert.equal(code, 0);
    assert.deepEqual(stdout.split("\n").filter((line) => widthOf(line) > 80), []);
    assert(!stdout.includes("\x1b") && !stdout.includes("a1B2"), stdout);
  }
});
