import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { findHome } from "../../../lib/base/home.ts";
import { PROBE } from "../../../lib/host/wiring.ts";
import { PACKAGE } from "../../../lib/setup/install/registry.ts";
import { installedReleases } from "../../../lib/setup/install/release_folder.ts";
import { MIGRATIONS } from "../../../lib/store/migrations.ts";
import { openStore } from "../../../lib/store/open.ts";
import { prebuilt } from "../../support/built_release.ts";
import { fireHooks } from "../../support/fire.ts";
import { payloads } from "../../support/payloads.ts";
import { type PublishOptions, registry } from "../../support/registry.ts";
import { type Sandbox, sandbox } from "../../support/sandbox.ts";
import { useRegistry } from "./own_cache.ts";
import {
  deno,
  install,
  installUntried,
  launch,
  launcherOf,
  outsideCache,
  put,
  settingsOf,
  snapshot,
  variantOf,
  wiredCommands,
} from "./support.ts";

/** Between two sessions, so that the hooks leave the installer its share of the machine. */
const PAUSE_MS = 200;

function withMigration(step: object): PublishOptions {
  const push = `(MIGRATIONS as Migration[]).push(${JSON.stringify(step)});\n`;
  return { changes: { "lib/store/migrations.ts": (text) => text + push } };
}

/** The one version that the launcher and every wired hook answer with. */
async function version(box: Sandbox): Promise<string> {
  const launched = (await launch(box, "--version")).trim();
  for (const command of wiredCommands(box.host)) {
    const { stdout } = await box.run("/bin/sh", ["-c", command], { stdin: PROBE });
    assert.deepEqual(JSON.parse(stdout), { compound: launched });
  }
  return launched;
}

/** Does `work` while one new session after another makes a call, and each must be reminded. */
async function whileHooksFire(box: Sandbox, work: () => Promise<unknown>): Promise<number> {
  let isDone = false;
  let sessions = 0;
  const fire = async (): Promise<void> => {
    for (let isLast = false; !isLast; sessions++) {
      isLast = isDone;
      const { code, stderr, context } = await fireHooks(box, payloads(box).afterBash("make"));
      assert.deepEqual({ code, stderr }, { code: 0, stderr: "" });
      assert.match(context ?? "", /Pass -j2/);
      await delay(PAUSE_MS);
    }
  };
  const results = await Promise.allSettled([work().finally(() => isDone = true), fire()]);
  for (const result of results) if (result.status === "rejected") throw result.reason;
  return sessions;
}

Deno.test("an update and a rollback keep the store, the choices and every hook's answer", async () => {
  await using box = await sandbox();
  await using jsr = registry();
  useRegistry(box, jsr);
  put(settingsOf(box), '{ "model": "opus" }');
  const before = snapshot(box.home);
  jsr.publish("1.9.0");
  await deno(box, "run", "-A", `jsr:${PACKAGE}/install`, "--no-allow");
  await launch(box, "lesson", "add", "Pass -j2", "--command", "make", "--scope", "global");
  const wired = Deno.readTextFileSync(settingsOf(box));
  assert.match(await launch(box, "update"), /1\.9\.0 is up to date/);
  assert.match((await box.run(launcherOf(box), ["rollback"])).stderr, /no version before 1\.9\.0/);

  jsr.publish("1.10.0", withMigration({ sql: "CREATE TABLE added (id INTEGER)" }));
  jsr.publish("1.11.0", { yanked: true });
  jsr.publish("1.12.0", { createdAt: new Date() });
  jsr.publish("2.0.0-rc.1");
  let sessions = await whileHooksFire(box, async () => {
    assert.match(
      await launch(box, "update"),
      /Installed compound 1\.10\.0.*To undo: \S+ rollback/s,
    );
  });
  assert.equal(await version(box), "1.10.0");
  assert.doesNotMatch(Deno.readTextFileSync(settingsOf(box)), /queue accept/);

  // Neither a repair nor a dry run costs the way back, which needs no registry.
  jsr.files.clear();
  await launch(box, "install");
  const updated = snapshot(box.home);
  assert.match(await launch(box, "rollback", "--dry-run"), /^change .*hook\.sh/m);
  assert.deepEqual(snapshot(box.home), updated);
  sessions += await whileHooksFire(box, () => launch(box, "rollback"));
  assert.equal(await version(box), "1.9.0");
  assert.equal(Deno.readTextFileSync(settingsOf(box)), wired);
  {
    using store = openStore(box.state);
    const format = store.get<{ user_version: number }>("PRAGMA user_version")?.user_version;
    assert.equal(format, MIGRATIONS.length + 1);
    assert.equal(store.all("SELECT 1 FROM deliveries").length, sessions);
  }

  await launch(box, "rollback");
  assert.equal(await version(box), "1.10.0");
  await launch(box, "uninstall", "--purge", "--yes");
  assert.deepEqual(snapshot(box.home), before);
});

Deno.test("a checkout's install follows the registry only when told to, and never back into trouble", async (t) => {
  await using box = await sandbox();
  await using jsr = registry();
  useRegistry(box, jsr);
  assert.match((await box.compound("update")).stderr, /No finished install/);
  await install(box);
  const [original] = installedReleases(findHome(box.host));

  async function assertRefused(args: string[], cause: RegExp): Promise<void> {
    const before = outsideCache(box);
    const { code, stderr } = await box.run(launcherOf(box), args);
    assert.notEqual(code, 0);
    assert.match(stderr, cause);
    assert.deepEqual(outsideCache(box), before);
  }

  await t.step("a plain update says how to upgrade, and asks no registry", async () => {
    await assertRefused(["update"], /from a checkout.*git pull/s);
    assert.deepEqual(jsr.requests, []);
  });

  await t.step(
    "an unpublished package, a garbled list and an unknown version are named",
    async () => {
      await assertRefused(["update", "--to", "7.0.0"], /is not published/);
      jsr.files.set(`/${PACKAGE}/meta.json`, "<html>");
      await assertRefused(["update", "--to", "7.0.0"], /not a list of versions/);
      jsr.publish("7.0.0");
      await assertRefused(["update", "--to", "7.0"], /no version "7\.0".*latest are 7\.0\.0/s);
    },
  );

  await t.step("a version that is named is installed, even if it is fresh", async () => {
    const breaking = withMigration({ sql: "CREATE TABLE added (id INTEGER)", breaking: true });
    jsr.publish("8.0.0", { ...breaking, createdAt: new Date() });
    await launch(box, "update", "--to", "v8.0.0");
    assert.equal(await version(box), "8.0.0");
  });

  await t.step("there is no rollback to a version that the store has outgrown", async () => {
    await assertRefused(["rollback"], /written by a newer compound/);
  });

  await t.step("there is no rollback to a damaged version", async () => {
    put(join(box.app, original!, "cli.js"), "");
    await assertRefused(["rollback"], /cli\.js is missing or damaged/);
  });
});

Deno.test("the same code beside a newer Deno does not cost the way back", async () => {
  await using box = await sandbox();
  await deno(box, "run", "-A", await variantOf(box, "0.0.1"), "install");
  const [cli, newerDeno] = [await prebuilt(), join(box.root, "newer_deno.js")];
  put(newerDeno, 'Deno.version = { ...Deno.version, deno: "99.0.0" };');
  await installUntried(box);

  assert.match(await deno(box, "run", "-A", "--preload", newerDeno, cli, "install"), /Deno 99/);
  await launch(box, "rollback");

  assert.equal(await version(box), "0.0.1");
});
