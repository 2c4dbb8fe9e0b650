import assert from "node:assert/strict";
import { join } from "node:path";
import { entryAt, namesIn } from "../../../lib/base/files/entries.ts";
import { readUserFile } from "../../../lib/base/files/user_file.ts";
import { sandbox } from "../../support/sandbox.ts";
import {
  install,
  installUntried,
  launch,
  launcherOf,
  put,
  settingsOf,
  snapshot,
} from "./support.ts";

const SETTINGS = '\ufeff{\r\n\t"model": "opus",\r\n\t"hooks": { "Stop": [ ] }\r\n}';

Deno.test("bytes, mode and link come back, and nothing else is left", async () => {
  await using box = await sandbox();
  const real = join(box.home, "dotfiles", "claude.json");
  put(real, SETTINGS, 0o640);
  Deno.mkdirSync(box.host);
  Deno.symlinkSync("../dotfiles/claude.json", settingsOf(box));
  const before = snapshot(box.home);

  await install(box);
  assert.match(readUserFile(real)!, /#compound:call/);
  await launch(box, "uninstall", "--purge", "--yes");

  assert.deepEqual(snapshot(box.home), before);
});

Deno.test("after the person's edit only that edit remains, even with a rewiring in between", async () => {
  await using box = await sandbox();
  put(settingsOf(box), SETTINGS);
  await installUntried(box);
  const edited = readUserFile(settingsOf(box))!.replace("opus", "sonnet");
  put(settingsOf(box), edited.replace(/"timeout": ?5/, "$&0"));

  assert.match(await launch(box, "install"), /^change .*settings\.json/);
  await launch(box, "uninstall");

  assert.equal(readUserFile(settingsOf(box)), SETTINGS.replace("opus", "sonnet"));
});

Deno.test("the state stays unless it is purged, and a purge without a terminal needs --yes", async () => {
  await using box = await sandbox();
  await installUntried(box);
  const whole = snapshot(box.home);

  const refused = await box.run(launcherOf(box), ["uninstall", "--purge"]);
  assert.equal(refused.code, 2);
  assert.match(refused.stderr, /--yes/);
  await launch(box, "uninstall", "--purge", "--dry-run");
  assert.deepEqual(snapshot(box.home), whole);

  assert.match(await launch(box, "uninstall"), /still in .*state/);
  assert.deepEqual(namesIn(box.host), ["compound"]);
  assert.deepEqual(namesIn(join(box.host, "compound")), ["state"]);
  assert.ok(entryAt(join(box.state, "store.db")));

  await box.compound("uninstall", "--purge", "--yes");
  assert.deepEqual(namesIn(box.host), []);
});

Deno.test("a release that has lost its checksums goes whole, but for the person's file", async () => {
  await using box = await sandbox();
  await installUntried(box);
  const release = join(box.app, namesIn(box.app).find((name) => /^\d/.test(name))!);
  Deno.removeSync(join(release, "SHA256SUMS"));
  put(join(release, "my-patch.js"), "mine");

  await launch(box, "uninstall");

  assert.deepEqual(namesIn(release), ["my-patch.js"]);
});

Deno.test("an uninstall needs neither the manifest nor a state directory that works", async () => {
  await using box = await sandbox();
  const original = '{\n  "model": "opus"\n}\n';
  put(settingsOf(box), original);
  await installUntried(box);
  put(join(box.app, "manifest.json"), '{ "folders": ');
  Deno.removeSync(box.state, { recursive: true });
  put(box.state, "a file");

  await launch(box, "uninstall");

  assert.equal(readUserFile(settingsOf(box)), original);
  assert.deepEqual([entryAt(box.app), entryAt(launcherOf(box))], [undefined, undefined]);
});

Deno.test("settings that cannot be read are left and named, and the rest is removed", async () => {
  await using box = await sandbox();
  await installUntried(box);
  const broken = `// my note\n${readUserFile(settingsOf(box))}`;
  put(settingsOf(box), broken);

  const { code, stderr } = await box.run(launcherOf(box), ["uninstall"]);

  assert.equal(code, 1);
  assert.match(stderr, /Ours, but not removed: .*settings\.json.*line 1/s);
  assert.equal(readUserFile(settingsOf(box)), broken);
  assert.deepEqual([entryAt(box.app), entryAt(launcherOf(box))], [undefined, undefined]);
});

Deno.test("what the person put among our files is named and left", async () => {
  await using box = await sandbox();
  await installUntried(box);
  const [note, elsewhere] = [join(box.app, "notes.txt"), join(box.home, "synced")];
  put(note, "mine");
  put(launcherOf(box), readUserFile(launcherOf(box))!.replace("exec", "umask 077; exec"));
  Deno.renameSync(box.state, elsewhere);
  Deno.symlinkSync(elsewhere, box.state);

  const { code, stderr } = await box.compound("uninstall", "--purge", "--yes");

  assert.equal(code, 0);
  const left = [launcherOf(box), box.state, note];
  assert.deepEqual(stderr.match(/(?<=Not ours, so left alone: ).*/g), left);
  assert.deepEqual(namesIn(box.app), ["notes.txt"]);
  assert.ok(entryAt(join(box.state, "store.db")));
});

Deno.test("with nothing installed, an uninstall says so and makes nothing", async () => {
  await using box = await sandbox();

  const { code, stdout } = await box.compound("uninstall", "--purge");

  assert.equal(code, 0);
  assert.match(stdout, /not installed/);
  assert.deepEqual(snapshot(box.home), {});
});
