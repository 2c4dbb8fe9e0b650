import assert from "node:assert/strict";
import { join } from "node:path";
import { entryAt, namesIn } from "../../../lib/base/files/entries.ts";
import { findHome } from "../../../lib/base/home.ts";
import { VERSION } from "../../../lib/base/version.ts";
import { HOOK_NAMES, probeAnswer } from "../../../lib/host/wiring.ts";
import { hookProgram } from "../../../lib/setup/install/compile.ts";
import { installedReleases } from "../../../lib/setup/install/release_folder.ts";
import { prebuilt } from "../../support/built_release.ts";
import { inCheckout } from "../../support/checkout.ts";
import { sandbox } from "../../support/sandbox.ts";
import { installUntried, launch, put, snapshot } from "./support.ts";

Deno.test("when Deno cannot get its runtime, --compile says so and changes nothing", async () => {
  await using box = await sandbox();
  const cli = await prebuilt();
  await using proxy = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen(): void {} },
    () => new Response(null, { status: 403 }),
  );
  const url = `http://127.0.0.1:${proxy.addr.port}`;
  const offline = { HTTPS_PROXY: url, https_proxy: url, NO_PROXY: undefined, no_proxy: undefined };
  const env = { ...offline, DENO_DIR: join(box.root, "empty-cache") };

  const args = ["run", "-A", cli, "install", "--compile"];
  const { code, stderr } = await box.run(Deno.execPath(), args, { env });

  assert.equal(code, 1);
  assert.match(stderr, /could not compile call\.js.*denort.*--no-compile/s);
  assert.deepEqual(snapshot(box.home), {});
});

Deno.test("a compiled program that ignores its code is refused, by the installer and by the task", async () => {
  await using box = await sandbox();
  const cli = await prebuilt();
  await installUntried(box);
  const before = snapshot(box.home);
  const output = join(box.root, "dist");
  const task = ["task", "-q", "-c", inCheckout("deno.json"), "compile", output];

  for (const args of [["run", "-A", cli, "install", "--compile"], task]) {
    const env = { DENORT_BIN: Deno.execPath() };
    const { code, stderr } = await box.run(Deno.execPath(), args, { env });
    assert.equal(code, 1);
    assert.match(stderr, /compiled from call\.js did not answer.*DENORT_BIN/s);
  }

  assert.deepEqual(snapshot(box.home), before);
  assert.equal(entryAt(output), undefined);
});

Deno.test("programs that answer are wired, kept, and dropped again with --no-compile", async () => {
  await using box = await sandbox();
  await installUntried(box);
  const release = join(box.app, installedReleases(findHome(box.host))[0]!);
  const script = () => Deno.readTextFileSync(join(box.app, "hook.sh"));
  const [files, bundled] = [namesIn(release), script()];
  // Scripts stand in for the compiler's output, which needs a download. This tests the wiring only.
  for (const hook of HOOK_NAMES) {
    const script = `#!/bin/sh\necho '${probeAnswer(VERSION)}'\n`;
    put(join(release, hookProgram(hook, VERSION).name), script, 0o755);
  }

  await launch(box, "install", "--compile");
  assert.match(await launch(box, "install"), /^Already installed/);
  assert.deepEqual(script().match(/\w+-hook|\w+\.js\b/g), ["session-hook", "call-hook"]);

  await launch(box, "install", "--no-compile");
  assert.deepEqual([namesIn(release), script()], [files, bundled]);
});
