import assert from "node:assert/strict";
import { join } from "node:path";
import { DAY_MS } from "../../lib/base/limits.ts";
import { MIGRATIONS } from "../../lib/store/migrations.ts";
import {
  openStore,
  openStoreForHook,
  openStoreToInspect,
  storePath,
} from "../../lib/store/open.ts";
import { sweep } from "../../lib/store/sweep.ts";
import { inCheckout } from "../support/checkout.ts";
import { live } from "../support/live.ts";
import { sandbox } from "../support/sandbox.ts";
import { npmThenPnpm } from "../support/stories.ts";

const additive = [...MIGRATIONS, { sql: "CREATE TABLE later (a)" }];
const breaking = [...MIGRATIONS, {
  sql: "ALTER TABLE lessons RENAME text TO words",
  breaking: true as const,
}];
const names = (folder: string) => [...Deno.readDirSync(folder)].map(({ name }) => name).sort();

Deno.test("this version and its hooks can use a store that a later one has only added to", async () => {
  await using box = await sandbox();
  openStore(box.state, { migrations: additive })[Symbol.dispose]();

  for (const open of [openStore, openStoreForHook]) {
    using store = open(box.state);
    assert.deepEqual(store.all("SELECT * FROM later"), []);
  }
});

Deno.test("only an install may lock older versions out, after a backup, and they leave it untouched", async () => {
  await using box = await sandbox();
  openStore(box.state)[Symbol.dispose]();

  assert.throws(() => openStore(box.state, { migrations: breaking }), /older format/);
  openStore(box.state, { migrations: breaking, upgrade: true })[Symbol.dispose]();

  assert.match(names(box.state).join(), /^store\.db,store\.made,store\.v\d+-\d+\.db$/);
  const before = Deno.readFileSync(storePath(box.state));
  assert.throws(() => openStore(box.state), /newer compound/);
  const { code, stderr } = await box.compound("lesson", "list");
  assert.deepEqual([code, /newer compound/.test(stderr)], [2, true]);
  assert.deepEqual(Deno.readFileSync(storePath(box.state)), before);
});

Deno.test("a migration that fails changes nothing", async () => {
  await using box = await sandbox();
  openStore(box.state)[Symbol.dispose]();

  assert.throws(
    () => openStore(box.state, { migrations: [...additive, { sql: "nonsense" }] }),
    /syntax/,
  );

  using store = openStore(box.state);
  assert.throws(() => store.all("SELECT * FROM later"), /no such table/);
});

Deno.test("a hook neither creates nor migrates a store", async () => {
  await using box = await sandbox();
  Deno.mkdirSync(box.state, { recursive: true });

  assert.throws(() => openStoreForHook(box.state));
  assert.deepEqual(names(box.state), []);
  Deno.writeTextFileSync(storePath(box.state), "");
  assert.throws(() => openStoreForHook(box.state), /damaged/);
  assert.equal(Deno.statSync(storePath(box.state)).size, 0);
  Deno.removeSync(storePath(box.state));
  openStore(box.state, { migrations: MIGRATIONS.slice(0, 1) })[Symbol.dispose]();
  assert.throws(() => openStoreForHook(box.state), /older format/);
});

Deno.test("a damaged store is set aside, whether the damage shows at once or later", async () => {
  await using box = await sandbox();
  for (const from of [0, 4096]) {
    openStore(box.state)[Symbol.dispose]();
    const damaged = Deno.readFileSync(storePath(box.state)).fill(0x55, from);
    Deno.writeFileSync(storePath(box.state), damaged);

    const { stderr } = await box.compound("lesson", "list");

    const keptAs = /kept as (\S+\.db)/.exec(stderr)?.[1];
    assert.deepEqual(Deno.readFileSync(keptAs!), damaged);
    assert.deepEqual(await box.json("lesson", "list"), { lessons: [] });
  }
});

Deno.test("commands that create the store at the same moment all succeed, and it is private", async () => {
  await using box = await sandbox();

  const runs = await Promise.all(
    [1, 2, 3, 4, 5, 6].map((n) => box.compound("lesson", "add", `L${n}`, "--error", "x")),
  );

  assert.deepEqual(runs.map(({ code, stderr }) => [code, stderr]), Array(6).fill([0, ""]));
  using store = openStore(box.state);
  assert.equal(store.all("SELECT 1 FROM lessons").length, 6);
  for (const name of [".", ...names(box.state)]) {
    assert.equal(Deno.statSync(join(box.state, name)).mode! & 0o077, 0, name);
  }
});

Deno.test("a writer that is killed leaves a sound store, with every transaction whole", async () => {
  await using box = await sandbox();
  const writer = `
    const { openStore } = await import(${JSON.stringify(inCheckout("lib/store/open.ts"))});
    const store = openStore(Deno.args[0]);
    for (let round = 0; ; round++) {
      store.transaction(() => {
        for (let n = 0; n < 100; n++) store.run("INSERT INTO ledger VALUES (NULL, 0, 'x', 'x', hex(randomblob(500)))");
      });
      if (round === Number(Deno.args[1])) await Deno.stdout.write(new Uint8Array(1));
    }`;
  let acknowledged = 0;

  for (const rounds of [0, 3, 17, 40]) {
    const child = new Deno.Command(Deno.execPath(), {
      args: ["eval", writer, box.state, `${rounds}`],
      clearEnv: true,
      env: box.env,
      stdout: "piped",
    }).spawn();
    for await (const _ of child.stdout) child.kill("SIGKILL");
    assert.equal((await child.status).signal, "SIGKILL");
    acknowledged += 100 * (rounds + 1);

    using store = openStore(box.state);
    const { rows } = store.get<{ rows: number }>("SELECT count(*) AS rows FROM ledger")!;
    assert(rows >= acknowledged && rows % 100 === 0, `${rows} rows`);
    assert.equal(
      store.get<{ integrity_check: string }>("PRAGMA integrity_check")!.integrity_check,
      "ok",
    );
  }
});

Deno.test("a sweep takes old calls and per-session data, and spares the rest and the live session", async () => {
  await using box = await live();
  box.lesson("Mind this", { triggers: { commands: ["risky"] } });
  npmThenPnpm({ cwd: box.project, start: "2020-01-01" }).write(box.projects);
  await box.learn();
  const [old, current] = [await box.session(), await box.session()];
  for (const session of [current, old, current]) await session.ok("risky");
  const sweepOnDay = (day: number) => {
    sweep(box.store, { historyDays: 365, liveSession: current.id, now: Date.now() + day * DAY_MS });
    return [
      box.store.all("SELECT DISTINCT session FROM claims").length,
      box.store.all("SELECT 1 FROM calls").length,
    ];
  };
  const kept = () =>
    ["lessons", "candidates", "evidence", "usage", "ledger", "deliveries"].map((table) =>
      box.store.all(`SELECT * FROM ${table}`)
    );
  const before = kept();

  assert.deepEqual([6, 8, 366].map(sweepOnDay), [[2, 5], [1, 5], [1, 2]]);
  assert(before.every((rows) => rows.length > 0));
  assert.deepEqual(kept(), before);
  assert.throws(() => box.store.run("DELETE FROM ledger"), /append-only/);
});

Deno.test("a store that is only inspected still knows its path, for messages", async () => {
  await using box = await live();
  using inspected = openStoreToInspect(box.state);

  assert.equal(inspected.path, storePath(box.state));
});
