import assert from "node:assert/strict";
import { join } from "node:path";
import { MAX_COMMAND_LENGTH, MAX_TRANSCRIPT_LINE_BYTES } from "../../../lib/base/limits.ts";
import { findTranscripts } from "../../../lib/learn/history/find_transcripts.ts";
import { mine } from "../../../lib/learn/queue/mine.ts";
import { type Depth, INDEX_VERSION, planJobs } from "../../../lib/learn/scan/plan.ts";
import { scan } from "../../../lib/learn/scan/scan.ts";
import { mergeLogMeanwhile } from "../../../lib/learn/scan/workers.ts";
import { openStore } from "../../../lib/store/open.ts";
import type { Store } from "../../../lib/store/store.ts";
import { live } from "../../support/live.ts";
import { NO_SCRIPT, npmThenPnpm } from "../../support/stories.ts";
import { transcript } from "../../support/transcripts.ts";

const BULKY = 40 << 20;

const inputs = (store: Store) =>
  store.all<{ input: string }>("SELECT input FROM calls ORDER BY at").map(({ input }) => input);
const append = (path: string, text: string) => Deno.writeTextFileSync(path, text, { append: true });

Deno.test("a second scan reads only new bytes", async () => {
  await using box = await live();
  const story = transcript({ cwd: box.project }).fails("npm test", NO_SCRIPT);
  const path = story.write(box.projects);
  const size = Deno.statSync(path).size;
  const read = async () => {
    const { files, bytes } = await scan(box.store, [box.projects]);
    return [files, bytes];
  };

  assert.deepEqual(await read(), [1, size]);
  assert.deepEqual(await read(), [0, 0]);
  story.bash("pnpm test").append(box.projects);
  assert.deepEqual(await read(), [1, Deno.statSync(path).size - size]);
  assert.equal((await box.learn()).length, 1);
});

Deno.test("of many transcripts, whatever their names, only the changed ones are read again", async () => {
  await using box = await live();
  Deno.mkdirSync(box.projects);
  const paths = ["plain", 'a "quote"', "back\\slash", "line\nbreak", "é😀"]
    .map((name) => join(box.projects, `${name}.jsonl`));
  const tell = (path: string) => append(path, `${transcript({ cwd: box.project }).bash("make")}`);
  paths.forEach(tell);
  assert.equal((await scan(box.store, [box.projects])).files, paths.length);

  for (const path of paths) {
    tell(path);
    const { files } = findTranscripts([box.projects]);
    assert.deepEqual(planJobs(box.store, files).map((job) => job.path), [path]);
    await scan(box.store, [box.projects]);
  }
});

Deno.test("wherever a transcript is cut while being written, the rest is read next time", async () => {
  await using box = await live();
  const whole = new TextEncoder().encode(`${npmThenPnpm({ cwd: box.project }).bash("echo é")}`);
  const path = join(box.root, "growing.jsonl");

  for (let size = 0; size < whole.length + 97; size += 97) {
    Deno.writeFileSync(path, whole.subarray(0, size));
    assert.equal((await scan(box.store, [path])).skippedLines, 0);
  }

  assert.deepEqual(inputs(box.store), ["npm test", "pnpm test", "echo é"]);
  assert.equal((await box.learn()).length, 1);
});

Deno.test("a transcript that was replaced by another is read from its start", async () => {
  await using box = await live();
  const path = join(box.root, "same-name.jsonl");
  Deno.writeTextFileSync(
    path,
    `${transcript({ cwd: box.project, start: "2026-01-01" }).bash("first")}`,
  );
  await scan(box.store, [path]);

  Deno.writeTextFileSync(path, `${transcript({ cwd: box.project }).bash("second").bash("third")}`);
  await scan(box.store, [path]);

  assert.deepEqual(inputs(box.store), ["first", "second", "third"]);
});

Deno.test("a transcript reads the same with a BOM, CRLF, spaced JSON or no last line break", async () => {
  await using box = await live();
  const forms: ((text: string) => string)[] = [
    (text) => `\uFEFF${text}`,
    (text) => text.replaceAll("\n", "\r\n\r\n"),
    (text) => text.replaceAll('":', '": '),
    (text) => text.trimEnd(),
  ];
  Deno.mkdirSync(box.projects);
  forms.forEach((form, n) =>
    Deno.writeTextFileSync(
      join(box.projects, `${n}.jsonl`),
      form(`${npmThenPnpm({ cwd: box.project })}`),
    )
  );

  assert.equal((await scan(box.store, [box.projects])).skippedLines, 0);
  assert.equal((await box.learn())[0]!.sessions, forms.length);
});

Deno.test("unknown records are passed over, and unreadable lines and files are counted", async () => {
  await using box = await live();
  const path = transcript({ cwd: box.project })
    .raw({ type: "something-new", message: 7 })
    .raw({
      type: "assistant",
      message: { content: [null, 1, { type: "tool_use" }], usage: "many" },
    })
    .raw("not JSON").raw("[1]").raw('{"type":"assistant","mess').raw("\0\0\0")
    .bash("x".repeat(MAX_COMMAND_LENGTH + 1))
    .write(box.projects);
  append(path, `{"type":"user","x":"${"x".repeat(MAX_TRANSCRIPT_LINE_BYTES)}"}\n`);
  append(path, `${transcript({ cwd: box.project }).bash("after", "y".repeat(3_000_000))}`);
  Deno.symlinkSync("nowhere", join(box.projects, "broken.jsonl"));
  Deno.symlinkSync(box.projects, join(box.projects, "loop"));

  const { skippedLines, unreadable } = await scan(box.store, [box.projects]);

  assert.equal(skippedLines, 6);
  assert.deepEqual(unreadable.map(({ path }) => path), [join(box.projects, "broken.jsonl")]);
  assert.deepEqual(inputs(box.store), ["after"]);
});

Deno.test("a call copied into a fork counts once, in the session that made it", async () => {
  await using box = await live();
  const original = npmThenPnpm({ cwd: box.project, session: "z-original" });
  const path = original.write(box.projects);
  Deno.utimeSync(path, 1000, 1000);
  Deno.writeTextFileSync(
    path.replace("z-original", "a-fork"),
    `${original}`.replaceAll("z-original", "a-fork"),
  );

  const [candidate] = await box.learn();

  assert.deepEqual(candidate!.evidence.map(({ session }) => session), ["z-original"]);
  assert.deepEqual([candidate!.status, inputs(box.store).length], ["unconfirmed", 2]);
});

Deno.test("a subagent's calls are its own, and its session is its parent's", async () => {
  await using box = await live();
  const [cwd, session] = [box.project, "parent"];
  transcript({ cwd, session }).fails("python a.py", "bash: python: command not found").write(
    box.projects,
  );
  transcript({ cwd, session, agent: "a1" }).prompt("Go").bash("python3 a.py").write(box.projects);
  for (const agent of ["a2", "a3"]) npmThenPnpm({ cwd, session, agent }).write(box.projects);

  assert.deepEqual(
    (await box.learn()).map(({ proposal, sessions }) => [proposal.command, sessions]),
    [["npm test", 1]],
  );
});

Deno.test("threads that mine on the way find what one thread finds afterwards", async () => {
  await using box = await live();
  for (let n = 0; n < 400; n++) {
    npmThenPnpm({ cwd: box.project }).say("x".repeat(50_000)).write(box.projects);
  }
  const result = async (threads: number) => {
    using store = openStore(join(box.root, `threads-${threads}`));
    const scanned = await scan(store, [box.projects], {
      threads,
      depth: threads > 1 ? "evidence" : "calls",
    });
    mine(store);
    return [
      scanned,
      store.all("SELECT id, outcome FROM calls ORDER BY id"),
      store.all("SELECT id, caught FROM candidates"),
    ];
  };

  const alone = await result(1);

  assert.equal((alone[1] as unknown[]).length, 800);
  assert.deepEqual(await result(3), alone);
});

Deno.test("a bulky log is merged into the store by a thread that has ended when the caller does", async () => {
  await using box = await live();
  const state = join(box.root, "long-log");
  {
    using store = openStore(state);
    store.run("INSERT INTO meta VALUES ('bulk', zeroblob(?))", BULKY);
    assert(Deno.statSync(store.path).size < BULKY);

    await mergeLogMeanwhile(store)[Symbol.asyncDispose]();

    assert(Deno.statSync(store.path).size > BULKY);
    assert.equal(Deno.statSync(`${store.path}-wal`).size, 0);
  }
  // Only the last connection to close removes the log.
  const names = [...Deno.readDirSync(state)].map(({ name }) => name);
  assert.deepEqual(names.filter((name) => name.startsWith("store.db")), ["store.db"]);
});

Deno.test("a scan leaves no bulky log for the closing of the store, and needs no log at all", async () => {
  await using box = await live();
  npmThenPnpm({ cwd: box.project }).write(box.projects);
  using store = openStore(join(box.root, "bulky"));
  store.run("INSERT INTO meta VALUES ('bulk', zeroblob(?))", BULKY);

  await scan(store, [box.projects]);
  assert(Deno.statSync(store.path).size > BULKY);

  store.exec("PRAGMA journal_mode = DELETE");
  npmThenPnpm({ cwd: box.project }).write(box.projects);
  assert.equal((await scan(store, [box.projects])).files, 1);
});

Deno.test("the session hook keeps the index current, subagents and skipped calls included", async () => {
  await using box = await live();
  const { id: session, build } = await box.session();
  transcript({ cwd: box.project, session, start: "2026-01-01" }).bash("main").write(box.projects);
  transcript({ cwd: box.project, session, agent: "a1" }).bash("helper").write(box.projects);

  await box.send(build.stop());

  assert.deepEqual(inputs(box.store), ["main", "helper"]);
  assert.equal((await scan(box.store, [box.projects])).bytes, 0);
});

Deno.test("a pass for usage alone leaves the calls for later, and no order of passes changes a total", async () => {
  await using box = await live();
  const story = npmThenPnpm({ cwd: box.project });
  const size = Deno.statSync(story.write(box.projects)).size;
  const pass = async (depth: Depth) => (await scan(box.store, [box.projects], { depth })).bytes;
  const runs = () => box.store.all("SELECT 1 FROM usage").length;

  assert.deepEqual([await pass("usage"), await pass("usage"), inputs(box.store)], [size, 0, []]);
  assert.deepEqual([await pass("calls"), inputs(box.store), runs()], [size, [
    "npm test",
    "pnpm test",
  ], 1]);

  for (const depth of ["usage", "usage", "calls", "calls", "usage"] as const) {
    story.bash("ls").append(box.projects);
    assert(await pass(depth) < 2 * size);
  }
  const { totals } = await box.json<{ totals: { outputTokens: number } }>(
    "report",
    "usage",
    "--all",
  );
  assert.equal(totals.outputTokens, 7 * 20);
  assert.equal((await box.learn()).length, 1);
  assert.equal(inputs(box.store).length, 7);
});

Deno.test("what an older index version has read is read again, and nothing counts twice", async () => {
  await using box = await live();
  const { store } = box;
  npmThenPnpm({ cwd: box.project }).say("★ Skill candidate: Use pnpm.").write(box.projects);
  const counts = () =>
    ["calls", "usage", "evidence"].map((table) => store.all(`SELECT 1 FROM ${table}`).length);
  await box.learn();
  const before = counts();

  store.exec(`DELETE FROM evidence WHERE recovery IS NULL;
    UPDATE transcripts SET cursor = json_remove(cursor, '$.version'),
      stamp = replace(stamp, '@${INDEX_VERSION}', '')`);
  await box.learn();

  assert.deepEqual(counts(), before);
  assert.equal((await scan(store, [box.projects])).bytes, 0);
});

Deno.test("a changed source searches the calls whose transcripts are gone", async () => {
  await using box = await live();
  const path = npmThenPnpm({ cwd: box.project }).write(box.projects);
  await box.learn();
  Deno.removeSync(path);
  box.store.exec("DELETE FROM evidence");
  assert.equal((await box.learn()).length, 0);

  box.store.exec("UPDATE meta SET value = 'failure0' WHERE key = 'sources'");

  assert.equal((await box.learn()).length, 1);
});
