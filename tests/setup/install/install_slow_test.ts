import assert from "node:assert/strict";
import { join } from "node:path";
import { entryAt } from "../../../lib/base/files/entries.ts";
import { findHome } from "../../../lib/base/home.ts";
import { WIRING } from "../../../lib/host/wiring.ts";
import { isInstalled } from "../../../lib/setup/install/installed.ts";
import { installedReleases } from "../../../lib/setup/install/release_folder.ts";
import { openStore } from "../../../lib/store/open.ts";
import { sandbox } from "../../support/sandbox.ts";
import {
  deno,
  install,
  installUntried,
  launch,
  launcherOf,
  outsideCache,
  put,
  runInstaller,
  settingsOf,
  snapshot,
  variantOf,
} from "./support.ts";

/** The entries of a default install: the hooks, and the status line. */
const MARKED = WIRING.length + 1;

/** What a person who read the installer's lines would expect `settings` to become. */
function withShownChange(settings: object, shown: string): object {
  const result = JSON.parse(JSON.stringify(settings));
  const spelled = new Map(shown.matchAll(/^ {2}(<\d>) is (.*)/gm).map(([, n, text]) => [n, text]));
  for (const [, path, isList, json] of shown.matchAll(/^ {2}\+ ([\w.]+)(\[\])?: (.*)/gm)) {
    const values = JSON.parse(`[${json}]`, (_key, value) => spelled.get(value) ?? value);
    const [outer, key] = path!.split(".") as [string, string];
    const parent = result[outer] ??= {};
    parent[key] = isList ? [...parent[key] ?? [], ...values] : values[0];
  }
  return result;
}

Deno.test("settings that the host would ignore are refused by place, and nothing is written", async () => {
  await using box = await sandbox();
  const faults = [
    ['{\n  "permissions": { "deny": ["Read(.env)"] },\n}\n', /line 2.*trailing comma/],
    ['{\n  "permissions": { "de', /line 2/],
    ["[]", /top level/],
  ] as const;
  for (const [text, place] of faults) {
    put(settingsOf(box), text);
    const before = snapshot(box.home);

    const { code, stderr } = await runInstaller(box);

    assert.equal(code, 2);
    assert.match(stderr, place);
    assert.deepEqual(snapshot(box.home), before);
  }
});

Deno.test("a foreign hook on every event survives two installs, and the dry run told the truth", async () => {
  await using box = await sandbox();
  const theirs = ["first", "second"].map((command) => ({ hooks: [{ type: "command", command }] }));
  const hooks = Object.fromEntries(WIRING.map(({ event }) => [event, theirs]));
  put(settingsOf(box), JSON.stringify({ hooks }, null, 4));
  const untouched = snapshot(box.home);

  const [shown] = (await install(box, "--dry-run")).split("\n\n");
  assert.deepEqual(snapshot(box.home), untouched);
  assert.equal(isInstalled(findHome(box.host)), false);

  const [summary, ending] = (await install(box)).split("\n\n");
  assert.ok(summary!.split("\n").length <= 6, summary);
  assert.ok(summary!.includes("settings.json (hooks, allow rules, the status line)"), summary);
  assert.ok(ending!.endsWith("~/.local/bin/compound uninstall\n"));
  assert.equal(isInstalled(findHome(box.host)), true);
  const text = Deno.readTextFileSync(settingsOf(box));
  assert.deepEqual(withShownChange({ hooks }, shown!), JSON.parse(text));
  assert.equal(text.match(/#compound:/g)?.length, MARKED);
  assert.equal(shown!.match(/#compound:/g)?.length, 4, "Each command is spelled out once");
  const habits = Deno.readTextFileSync(join(box.host, "rules", "compound.md"));
  assert.ok(`${shown}\n`.endsWith(habits.replace(/^(?=.*\n)/gm, "  +")));

  const once = snapshot(box.home);
  assert.match(await launch(box, "install"), /^Already installed/);
  assert.deepEqual(snapshot(box.home), once);
  for (const { event } of WIRING) {
    assert.deepEqual(JSON.parse(text).hooks[event].slice(0, theirs.length), theirs);
  }
});

Deno.test("settings under which no hook would run are installed into, with a warning", async () => {
  await using box = await sandbox();
  put(
    settingsOf(box),
    '{ "disableAllHooks": true, "permissions": { "defaultMode": "allowEdits" } }',
  );

  const { code, stderr } = await runInstaller(box, "--dry-run");

  assert.equal(code, 0);
  assert.match(stderr, /disableAllHooks.*"allowEdits".*ignores the whole file/s);
});

Deno.test("an install shows no secret, keeps its copies private, and fills the code cache", async () => {
  await using box = await sandbox();
  put(settingsOf(box), '{ "env": { "API_TOKEN": "made-up-4f9a7c21d8e3" } }');

  assert.doesNotMatch(await install(box), /4f9a7c21d8e3/);

  assert.equal(entryAt(join(box.app, "manifest.json"))!.mode! & 0o777, 0o600);
  assert.equal(entryAt(box.state)!.mode! & 0o777, 0o700);
  // A log that is left over would be read again by each hook.
  const size = (name: string) => entryAt(join(box.app, "cache", name))?.size ?? 0;
  assert(size("v8_code_cache_v2") > 100_000);
  assert.equal(size("v8_code_cache_v2-wal"), 0);
});

Deno.test("every problem is reported at once, before anything is changed", async () => {
  await using box = await sandbox();
  put(settingsOf(box), "{}", 0o444);
  put(join(box.home, ".local"), "a file");
  put(box.state, "a file");
  const before = snapshot(box.home);

  const { code, stderr } = await runInstaller(box);

  assert.equal(code, 2);
  assert.match(stderr, /3 problems.*read-only.*state is not a folder.*\.local is not a folder/s);
  assert.deepEqual(snapshot(box.home), before);
});

Deno.test("a hook that does not answer undoes a first install, and leaves an earlier one as it was", async () => {
  await using box = await sandbox();
  const broken = await variantOf(box, "7.0.0", {
    "session.js": 'throw new Error("broken on purpose");',
  });
  const installBroken = () => box.run(Deno.execPath(), ["run", "-A", broken, "install"]);

  const { code, stderr } = await installBroken();
  assert.equal(code, 1);
  assert.match(stderr, /session hook did not answer.*broken on purpose.*was undone/s);
  assert.deepEqual(snapshot(box.home), {});

  await installUntried(box);
  const before = outsideCache(box);
  assert.equal((await installBroken()).code, 1);
  assert.deepEqual(outsideCache(box), before);
});

Deno.test("someone else's `compound` is left alone, and the undo command works without it", async () => {
  await using box = await sandbox();
  put(launcherOf(box), "#!/bin/sh\necho mine\n", 0o755);
  const before = snapshot(box.home);

  const { stdout, stderr } = await runInstaller(box);
  assert.match(stderr, /belongs to someone else/);
  const undo = await box.run("/bin/sh", [
    "-c",
    `${stdout.split("To undo: ")[1]!.trim()} --purge --yes`,
  ]);

  assert.match(undo.stderr, /Not ours.*bin\/compound/);
  assert.equal(undo.code, 0);
  assert.deepEqual(snapshot(box.home), before);
});

Deno.test("the launcher keeps to the directory it was installed for, and another install leaves it", async () => {
  await using box = await sandbox();
  const work = join(box.home, "work");
  await install(box, "--claude-dir=~/work");
  const launcher = Deno.readTextFileSync(launcherOf(box));

  assert.match((await runInstaller(box)).stderr, /belongs to another install/);
  assert.equal(Deno.readTextFileSync(launcherOf(box)), launcher);
  await launch(box, "uninstall");

  assert.deepEqual([isInstalled(findHome(work)), isInstalled(findHome(box.host))], [false, true]);
});

Deno.test("the launcher moves with --bin-dir, and the choice is remembered", async () => {
  await using box = await sandbox();
  const moved = join(box.home, "bin", "compound");
  await installUntried(box);

  await launch(box, "install", "--bin-dir", join(box.home, "bin"));

  assert.equal(entryAt(launcherOf(box)), undefined);
  const { stdout, stderr } = await box.run(moved, ["install"]);
  assert.match(stdout, /^Already installed/);
  assert.match(stderr, /bin is not on PATH/);
});

Deno.test("a new version goes beside the last one, and the installed command rewires only itself", async () => {
  await using box = await sandbox();
  put(settingsOf(box), "{ }");
  for (const version of ["7.0.0", "8.0.0", "9.0.0"]) {
    await deno(box, "run", "-A", await variantOf(box, version), "install");
  }
  const wired = Deno.readTextFileSync(settingsOf(box));

  put(settingsOf(box), "{}");
  await launch(box, "install");

  assert.equal(Deno.readTextFileSync(settingsOf(box)), wired);
  assert.deepEqual(installedReleases(findHome(box.host)).map((name) => name.slice(0, 5)), [
    "8.0.0",
    "9.0.0",
  ]);
});

Deno.test("a damaged bundle is never rewired, and its source repairs it", async () => {
  await using box = await sandbox();
  await installUntried(box);
  const bundle = join(box.app, installedReleases(findHome(box.host))[0]!, "call.js");
  const sound = Deno.readTextFileSync(bundle);
  put(bundle, sound.slice(0, 100));

  assert.match(
    (await box.run(launcherOf(box), ["install"])).stderr,
    /call\.js is missing or damaged/,
  );
  await installUntried(box);

  assert.equal(Deno.readTextFileSync(bundle), sound);
});

Deno.test("two installs at once wire each hook once, and one uninstall takes all back", async () => {
  await using box = await sandbox();

  await Promise.all([install(box), install(box)]);

  assert.equal(Deno.readTextFileSync(settingsOf(box)).match(/#compound:/g)?.length, MARKED);
  await launch(box, "uninstall", "--purge", "--yes");
  assert.deepEqual(snapshot(box.home), {});
});

Deno.test("a store from a newer version is left as it is, and nothing is wired to it", async () => {
  await using box = await sandbox();
  {
    using store = openStore(box.state);
    store.exec(
      "PRAGMA user_version = 999; UPDATE meta SET value = 999 WHERE key = 'oldest_version'",
    );
  }
  const before = snapshot(box.home);

  for (const flag of ["--dry-run", "--yes"]) {
    const { code, stdout, stderr } = await runInstaller(box, flag);

    assert.deepEqual({ code, stdout }, { code: 2, stdout: "" });
    assert.match(stderr, /newer compound/);
    assert.deepEqual(snapshot(box.home), before);
  }
});
