import assert from "node:assert/strict";
import { namesIn } from "../../lib/base/files/entries.ts";
import { DAY_MS } from "../../lib/base/limits.ts";
import { writeSample } from "../../lib/learn/history/sample.ts";
import { type Repair, repairStore } from "../../lib/setup/repair/repair.ts";
import { damageIn } from "../../lib/store/damage.ts";
import { explainSetAside } from "../../lib/store/explain.ts";
import { mergeLog } from "../../lib/store/log.ts";
import { chooseJournal, networkTypeOf, usesLog } from "../../lib/store/network.ts";
import { closeStore, openStore, openStoreForHook, storePath } from "../../lib/store/open.ts";
import { eraseFreePages } from "../../lib/store/rewrite.ts";
import { readSettings, settingsPath } from "../../lib/store/settings/settings.ts";
import { readSettingsFile } from "../../lib/store/settings/settings_file.ts";
import { DamagedStore } from "../../lib/store/store.ts";
import { sweep } from "../../lib/store/sweep.ts";
import { type Live, live } from "../support/live.ts";

function addLessons(box: Live, count: number): void {
  for (let n = 0; n < count; n++) {
    box.lesson(`Lesson ${n}`, { triggers: { errors: [`error ${n}`] } });
  }
}

/** Closes the store, and puts its log back, as a hook that was the last to write leaves it. */
function closeWithLog({ store }: Live): Uint8Array {
  const log = Deno.readFileSync(`${store.path}-wal`);
  store[Symbol.dispose]();
  Deno.writeFileSync(`${store.path}-wal`, log);
  return log;
}

const LOSSES: Record<string, (path: string) => void> = {
  "cut to 0 bytes": (path) => Deno.truncateSync(path),
  "cut to 1 byte": (path) => Deno.truncateSync(path, 1),
  "deleted": (path) => Deno.removeSync(path),
};

for (const [name, lose] of Object.entries(LOSSES)) {
  Deno.test(`a store that was ${name} is reported, and its log is kept and read`, async () => {
    await using box = await live();
    addLessons(box, 3);
    const log = closeWithLog(box);
    lose(storePath(box.state));

    assert.throws(() => openStoreForHook(box.state));
    assert.throws(() => openStore(box.state), DamagedStore);
    assert.match(damageIn(box.state)!, /it has [01] bytes/);
    let keptAs = "";
    openStore(box.state, { onDamage: (path) => keptAs = path })[Symbol.dispose]();

    assert.match(explainSetAside(keptAs).nextStep, /compound repair/);
    assert.deepEqual(Deno.readFileSync(`${keptAs}-wal`), log);
    assert.equal(repairStore(box.workspace.home)[0]!.restored.lessons, 3);
  });

  Deno.test(`a store with no log that was ${name} is not taken for new`, async () => {
    await using box = await live();
    box.store[Symbol.dispose]();
    lose(storePath(box.state));

    assert.throws(() => openStore(box.state), DamagedStore);
  });
}

Deno.test("a log that does not fit the store is not merged into it, and a repair does without", async () => {
  await using other = await live();
  addLessons(other, 150);
  mergeLog(other.store);
  other.store.run("UPDATE lessons SET text = text || hex(zeroblob(1000)) WHERE rowid = 70");
  const log = closeWithLog(other);
  await using box = await live();
  const { id } = box.lesson("Only in the sound file", { triggers: { errors: ["sound"] } });
  box.store[Symbol.dispose]();
  const sound = Deno.readFileSync(box.store.path);
  Deno.writeFileSync(`${box.store.path}-wal`, log);

  assert.throws(() => {
    using store = openStore(box.state);
    store.all("SELECT * FROM lessons");
  }, DamagedStore);

  assert.deepEqual(Deno.readFileSync(box.store.path), sound);
  repairStore(box.workspace.home);
  using repaired = openStore(box.state);
  assert(repaired.get("SELECT 1 FROM lessons WHERE id = ?", id));
});

Deno.test("the end of a session empties the log, even while another hook has the store open", async () => {
  await using box = await live();
  addLessons(box, 1);

  closeStore(openStoreForHook(box.state));

  assert.equal(Deno.statSync(`${box.store.path}-wal`).size, 0);
});

Deno.test("a store whose free pages were erased outlives the loss of its first page", async () => {
  await using box = await live();
  addLessons(box, 31);
  eraseFreePages(box.store);
  box.store[Symbol.dispose]();
  Deno.writeFileSync(box.store.path, Deno.readFileSync(box.store.path).fill(0, 0, 4096));

  const [{ restored, incomplete }] = repairStore(box.workspace.home) as [Repair];

  assert.deepEqual([restored.lessons, restored.ledger], [31, 31]);
  assert(!incomplete.includes("lessons"));
});

Deno.test("calls that a clock two years ahead swept are read again, and usage counts once", async () => {
  await using box = await live();
  writeSample(box.host);
  const counts = (): object => ({
    ...box.store.get<object>(
      "SELECT (SELECT count(*) FROM calls) AS calls, (SELECT count(*) FROM usage) AS usage",
    ),
  });
  await box.learn();
  const before = counts();
  sweep(box.store, { historyDays: 365, now: Date.now() + 730 * DAY_MS });
  assert.notDeepEqual(counts(), before);

  await box.learn();

  assert.deepEqual(counts(), before);
});

Deno.test("settings with a trailing comma or a comment are read as meant", async () => {
  await using box = await live();
  const texts = [
    '{"gates.claim_figures":"off",}',
    '\uFEFF// Mine\r\n{\r\n  "gates.claim_figures": "off", /* for now */\r\n}',
  ];
  for (const text of texts) {
    Deno.writeTextFileSync(settingsPath(box.state), text);
    assert.equal(readSettings(box.state)["gates.claim_figures"], "off");
    assert.deepEqual(readSettingsFile(box.workspace.home), { "gates.claim_figures": "off" });
  }
});

Deno.test("a setting that has no effect is announced, once a session", async () => {
  await using box = await live();
  const { build } = await box.session();
  const faults = [
    ['{"gates.claim_figures" "off"}', /cannot be read as JSON/],
    ['{"gates.claim_figures": "of"}', /gates.claim_figures is "of"/],
    ['{"gates.claim_figure": "off"}', /is not a setting/],
  ] as const;
  for (const [text, notice] of faults) {
    Deno.writeTextFileSync(settingsPath(box.state), text);
    assert.match((await box.send(build.stop("Done")))?.notice ?? "", notice);
    assert.equal((await box.send(build.stop("Done")))?.notice, undefined);
  }
});

Deno.test("a network file system is known from the nearest mount", async () => {
  await using box = await live();
  const typeIn = (...mounts: string[]): unknown => networkTypeOf(box.state, mounts.join("\n"));

  assert.equal(typeIn("/dev/a / ext4 rw 0 0", `nas:/u ${box.home} nfs4 rw 0 0`), "nfs4");
  assert.equal(typeIn("nas:/ / nfs rw 0 0", `/dev/a ${box.home} ext4 rw 0 0`), undefined);
  assert.equal(typeIn(`nas:/u ${box.home}2 nfs4 rw 0 0`), undefined);
  assert.equal(
    typeIn("/dev/a on / (apfs, local)", `//nas/u on ${box.home} (smbfs, nodev)`),
    "smbfs",
  );
});

Deno.test("on a network file system the store has no log, for hooks and commands alike", async () => {
  await using box = await live();
  chooseJournal(box.store, `nas:/u ${box.home} nfs4 rw 0 0`);
  addLessons(box, 1);

  using hook = openStoreForHook(box.state);
  using command = openStore(box.state);
  for (const store of [hook, command]) store.run("UPDATE lessons SET created = created + 1");

  assert(!usesLog(box.store.path));
  assert.deepEqual(namesIn(box.state).filter((name) => name.startsWith("store.db")), ["store.db"]);
  assert.equal(damageIn(box.state), undefined);
});
