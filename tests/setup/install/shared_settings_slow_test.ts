/** One settings file for several homes, or for several profiles of one. */

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fireHooks } from "../../support/fire.ts";
import { bash, runHost } from "../../support/host/mod.ts";
import { payloads } from "../../support/payloads.ts";
import { type Sandbox, sandbox } from "../../support/sandbox.ts";
import { deno, install, launch, launcherOf, put, settingsOf, variantOf } from "./support.ts";

const ORIGINAL = '{\n\t"statusLine": { "type": "command", "command": "date" }\n}';

function addGuard(box: Sandbox, command: string): Promise<string> {
  return launch(box, "lesson", "add", `Avoid ${command}`, "--tier", "guard", "--command", command);
}

async function stops(box: Sandbox, command: string): Promise<boolean> {
  const { code, stderr, decision } = await fireHooks(box, payloads(box).beforeBash(command));
  assert.deepEqual([code, stderr], [0, ""]);
  return decision === "deny";
}

Deno.test("two homes install, update and uninstall against one settings file", async (t) => {
  await using first = await sandbox({ name: "ada" });
  await using second = await sandbox({ name: "A Lovelace" });
  const synced = join(first.root, "dotfiles", "settings.json");
  const text = () => Deno.readTextFileSync(synced);
  put(synced, ORIGINAL);
  for (const box of [first, second]) {
    box.env.PATH += delimiter + dirname(launcherOf(box));
    Deno.mkdirSync(box.host);
    Deno.symlinkSync(synced, settingsOf(box));
  }
  await install(first);
  await launch(first, "config", "set", "gates.doc", "block");
  await addGuard(first, "npm test");
  const wired = text();
  const both = async () => [await stops(first, "npm test"), await stops(second, "make lint")];

  await t.step(
    "the entries name no path or version, and are silent where compound is absent",
    async () => {
      assert.doesNotMatch(wired, new RegExp(`${first.root}|\\d\\.\\d\\.\\d`));
      assert.deepEqual(await both(), [true, false]);
    },
  );

  await t.step("the second install and each update change no byte", async () => {
    await install(second);
    await addGuard(second, "make lint");
    assert.doesNotMatch(await launch(second, "doctor"), /FAIL/);
    assert.deepEqual([text(), await both()], [wired, [true, true]]);
    for (const box of [first, second]) {
      await deno(box, "run", "-A", await variantOf(box, "9.0.0"), "install");
      assert.deepEqual([text(), await both()], [wired, [true, true]]);
    }
  });

  await t.step(
    "the home that found the entries leaves them, as does one that is told to",
    async () => {
      assert.match(await launch(second, "uninstall"), /entries in settings\.json stay/);
      assert.deepEqual([text(), await both()], [wired, [true, false]]);
      await install(second);
      assert.doesNotMatch(
        await launch(first, "uninstall", "--keep-settings", "--dry-run"),
        /settings\.json/,
      );
    },
  );

  await t.step("the home that wrote them gives the file back", async () => {
    await launch(first, "uninstall");
    assert.equal(text(), ORIGINAL);
    const { code, stdout } = await second.run(launcherOf(second), ["doctor"]);
    assert.equal(code, 1);
    assert.match(stdout, /No hook of compound's is wired/);

    await launch(second, "install");
    assert.deepEqual(await both(), [false, true]);
    await launch(second, "uninstall");
    assert.equal(text(), ORIGINAL);
  });
});

for (const installedFrom of ["the usual directory", "the profile"]) {
  Deno.test(`a profile with linked settings has one store, installed from ${installedFrom}`, async () => {
    await using box = await sandbox();
    const profile = join(box.home, ".claude-work");
    put(settingsOf(box), "{}");
    Deno.mkdirSync(profile);
    Deno.symlinkSync(settingsOf(box), join(profile, "settings.json"));
    if (installedFrom !== "the profile") await install(box);
    box.env.CLAUDE_CONFIG_DIR = profile;
    if (installedFrom === "the profile") await install(box);
    await addGuard(box, "npm test");
    put(join(box.project, "pnpm"), "#!/bin/sh\n", 0o755);
    put(
      join(box.project, "yarn"),
      "#!/bin/sh\necho 'bash: yarn: command not found'; exit 127\n",
      0o755,
    );
    box.env.PATH = box.project + delimiter + box.env.PATH;

    const run = await runHost(box, [
      ...["yarn up", "pnpm up"].map(bash),
      (request) => bash(request.capture(/run `(\S+ queue accept \w+)`/)),
      bash("npm test"),
    ]);

    assert(run.request(-1).contains("Avoid npm test"));
    assert.match(await launch(box, "lesson", "list"), /pnpm/);
    assert(!existsSync(join(profile, "compound")));
    assert.doesNotMatch(await launch(box, "doctor"), /FAIL/);
    delete box.env.CLAUDE_CONFIG_DIR;
    assert(await stops(box, "npm test"));
  });
}
