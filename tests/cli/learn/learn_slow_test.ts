import assert from "node:assert/strict";
import { existsSync, globSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Sandbox, sandbox } from "../../support/sandbox.ts";
import { npmThenPnpm, USE_PNPM } from "../../support/stories.ts";
import { transcript } from "../../support/transcripts.ts";

interface Learned {
  candidates: {
    id: string;
    text: string;
    status: string;
    sessions: number;
    evidence: { failure: string; recovery: string }[];
    backtest: object;
  }[];
  scanned: { files: number; bytes: number; skippedLines: number };
}

const own = (box: Sandbox) => join(box.host, "projects");
const lessons = async (box: Sandbox) =>
  (await box.json<{ lessons: Record<string, string>[] }>("lesson", "list")).lessons.map((
    { text, tier, scope },
  ) => ({ text, tier, scope }));

Deno.test("learn finds a recurring fix, --accept keeps it once, and a removed lesson stays away", async () => {
  await using box = await sandbox();
  const stories = [1, 2].map((day) => npmThenPnpm({ cwd: box.project, start: `2026-01-0${day}` }));
  for (const story of stories) story.raw("garbage").write(own(box));
  transcript({ cwd: box.project }).fails("python a.py", "bash: python: command not found").bash(
    "python3 a.py",
  ).write(own(box));

  const { candidates: [first, second], scanned } = await box.json<Learned>("learn");
  assert.deepEqual([first!.text, first!.status, first!.sessions, first!.backtest], [
    USE_PNPM,
    "confirmed",
    2,
    { caught: 2, interrupted: 0 },
  ]);
  assert.deepEqual(
    first!.evidence.map(({ failure, recovery }) => [failure, recovery]),
    stories.map((story) => story.toolUseIds),
  );
  assert.deepEqual([second!.status, scanned.files, scanned.skippedLines], ["unconfirmed", 3, 2]);
  assert.deepEqual(await lessons(box), []);

  for (let n = 0; n < 2; n++) await box.compound("learn", "--accept");
  assert.deepEqual(await lessons(box), [{ text: USE_PNPM, tier: "reminder", scope: "project" }]);
  assert.equal(await box.git("status", "--porcelain"), "");

  await box.compound("lesson", "remove", first!.id);
  await box.compound("queue", "decline", second!.id.slice(0, 4), "--why", "One machine only");
  assert.deepEqual((await box.json<Learned>("learn", "--accept")).candidates, []);
  assert.deepEqual(await lessons(box), []);
  const { removed, declined, total } = await box.json<Record<string, number>>("queue", "stats");
  assert.deepEqual([removed, declined, total], [1, 1, 2]);
});

Deno.test("without a terminal, learn shows counts and five candidates, asks nothing and uses no colour", async () => {
  await using box = await sandbox();
  const story = transcript({ cwd: box.project });
  for (const name of ["aaa", "bbb", "ccc", "ddd", "eee", "fff\x1b]0;title\x07"]) {
    story.fails(`${name} go`, `\x1b[31mbash: ${name}: command not found`).bash(`${name}3 go`);
  }
  story.write(own(box));

  const { code, stdout, stderr } = await box.compound("learn");

  assert.equal(code, 0);
  assert.match(stdout, /^1 session, 6 failures, 0 repeats/);
  assert.equal(stdout.match(/seen once/g)!.length, 5);
  assert.match(stderr, /See all 6 candidates: compound queue list[^]*compound install/);
  const all = stdout + stderr + (await box.compound("queue", "list")).stdout;
  assert(!all.includes("\x1b") && !all.includes("\x07"));
});

Deno.test("--transcripts takes a host directory, a folder or a file, and keeps them apart from one's own", async () => {
  await using box = await sandbox();
  const other = join(box.root, "other-host");
  const [file] = [1, 2].map(() => npmThenPnpm({ cwd: box.project }).write(join(other, "projects")));
  npmThenPnpm({ cwd: box.project }).write(own(box));
  const sessions = async (...args: string[]) =>
    (await box.json<Learned>("learn", ...args)).candidates[0]!.sessions;

  for (const path of [other, join(other, "projects"), dirname(file!)]) {
    assert.equal(await sessions("--transcripts", path), 2);
  }
  assert.equal(await sessions("--transcripts", file!), 1);
  assert.equal(await sessions(), 1);
  assert.equal((await box.json<Learned>("learn", "--transcripts", other)).scanned.bytes, 0);

  for (const gone of [join(other, "projects"), other]) {
    Deno.removeSync(gone, { recursive: true });
    assert.equal(await sessions("--transcripts", other), 2);
  }

  const missing = await box.compound("learn", "--transcripts", "nowhere");
  assert.deepEqual([missing.code, missing.stderr.split("\n")[0]], [
    2,
    'error: Nothing is at "nowhere"',
  ]);
});

Deno.test("a candidate from other transcripts can be accepted by its id", async () => {
  await using box = await sandbox();
  const file = npmThenPnpm({ cwd: box.project }).write(join(box.root, "elsewhere"));
  const { candidates } = await box.json<Learned>("learn", "--transcripts", file);

  await box.compound(
    "queue",
    "accept",
    candidates[0]!.id,
    "--tier",
    "guard",
    "--text",
    "We use pnpm",
  );

  assert.deepEqual(await lessons(box), [{ text: "We use pnpm", tier: "guard", scope: "project" }]);
});

Deno.test("--since and --project narrow the evidence", async () => {
  await using box = await sandbox();
  const other = await box.repository("other");
  npmThenPnpm({ cwd: box.project, start: "2026-01-10" }).write(own(box));
  for (const start of ["2026-01-01", "2026-01-20"]) {
    npmThenPnpm({ cwd: other, start }).write(own(box));
  }
  const sessions = async (...args: string[]) =>
    (await box.json<Learned>("learn", ...args)).candidates[0]?.sessions;

  assert.equal(await sessions("--since", "2026-01-05"), 2);
  assert.equal(await sessions("--project"), 1);
  assert.equal(await sessions("--project", other, "--since", "2026-01-02"), 1);
  assert.equal(await sessions("--since", "1h"), undefined);
  assert.equal((await box.compound("learn", "--since", "2026-02-30")).code, 2);
  assert.equal(await sessions("--since", "99999w"), 3);
  const endless = await box.compound("report", "--since", "999999999999d");
  assert.deepEqual([endless.code, /further than any date/.test(endless.stderr)], [2, true]);
});

Deno.test("files in another program's format are said to be unrecognised, each time", async () => {
  await using box = await sandbox();
  const folder = join(box.root, "other");
  Deno.mkdirSync(folder);
  Deno.writeTextFileSync(join(folder, "a.jsonl"), '{"type":"event","payload":{"text":"hi"}}\n');

  for (const command of [["learn"], ["learn"], ["replay"], ["report", "usage"]]) {
    const { stderr } = await box.compound(...command, "--transcripts", folder);
    assert.match(stderr, /No record of a session was recognised in the 1 file/, command.join(" "));
  }
});

Deno.test("another program's file among real transcripts is named once, and the host's stubs never", async () => {
  await using box = await sandbox();
  const folder = dirname(npmThenPnpm({ cwd: box.project }).write(own(box)));
  Deno.writeTextFileSync(join(folder, "other.jsonl"), '{"type":"event","payload":{}}\n');
  Deno.writeTextFileSync(join(folder, "stub.jsonl"), '{"type":"summary","leafUuid":"a"}\n');

  assert.match((await box.compound("learn")).stderr, /recognised in 1 file: \S+other\.jsonl\n/);
  assert.doesNotMatch((await box.compound("learn")).stderr, /recognised/);
});

Deno.test("the sample is labelled, keeps nothing, and is what a machine with no history sees", async () => {
  await using box = await sandbox();

  const asked = await box.compound("learn", "--sample", "--accept");
  assert.match(asked.stdout, /^Sample: [^]*confirmed in \d sessions[^]*seen once/);
  assert(!existsSync(box.host));
  assert.deepEqual(globSync("*", { cwd: box.env.TMPDIR }), []);

  assert.match((await box.compound("learn", "--accept")).stdout, /^Sample: /);
  assert.deepEqual(await lessons(box), []);
});

Deno.test("the commands that learn suggests keep its filters, and an empty filter is named", async () => {
  await using box = await sandbox();
  const folder = join(box.root, "it's mine");
  for (const start of ["2026-01-01", "2026-01-02"]) {
    npmThenPnpm({ cwd: box.project, start }).write(folder);
  }
  const learn = (since: string) => box.compound("learn", "--transcripts", folder, "--since", since);

  const { stderr } = await learn("2025-12-01");
  const suggested = `learn --accept --transcripts '${box.root}/it'\\''s mine' --since 2025-12-01\n`;
  assert(stderr.includes(suggested), stderr);
  assert.match((await learn("2026-02-01")).stdout, /No session matches --since 2026-02-01\./);
});

Deno.test("guard.auto arms nothing from transcripts that are kept apart", async () => {
  await using box = await sandbox();
  const foreign = join(box.root, "foreign");
  for (let n = 0; n < 2; n++) npmThenPnpm({ cwd: box.project }).write(foreign);
  await box.compound("config", "set", "guard.auto", "on");

  assert.match((await box.compound("learn", "--transcripts", foreign)).stdout, /can be a guard/);

  assert.deepEqual(await box.json("lesson", "list"), { lessons: [] });
});

Deno.test("queue show lists a common failure's last ten times, and counts the rest", async () => {
  await using box = await sandbox();
  for (let day = 10; day < 23; day++) {
    npmThenPnpm({ cwd: box.project, start: `2026-01-${day}T12:00Z` }).write(own(box));
  }
  const { candidates: [only] } = await box.json<Learned>("learn");

  const { stdout } = await box.compound("queue", "show", only!.id);

  assert.match(stdout, /3 earlier times.*\n +2026-01-13 in session/);
  assert.equal(stdout.match(/ in session /g)?.length, 10);
  assert.equal(stdout.match(/FAILED: npm .*\n +=> .*\n +ok: pnpm /g)?.length, 3);
});
