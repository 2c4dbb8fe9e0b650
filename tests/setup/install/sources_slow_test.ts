/** Every way to get compound ends in an install that needs nothing it came from. */

import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { namesIn } from "../../../lib/base/files/entries.ts";
import { findHome } from "../../../lib/base/home.ts";
import { VERSION } from "../../../lib/base/version.ts";
import { BUNDLES } from "../../../lib/setup/install/bundle.ts";
import { PACKAGE } from "../../../lib/setup/install/registry.ts";
import { installedReleases } from "../../../lib/setup/install/release_folder.ts";
import { inCheckout } from "../../support/checkout.ts";
import { fireHooks } from "../../support/fire.ts";
import { payloads } from "../../support/payloads.ts";
import { outputOf } from "../../support/process.ts";
import { registry } from "../../support/registry.ts";
import { type Sandbox, sandbox } from "../../support/sandbox.ts";
import { transcript } from "../../support/transcripts.ts";
import { ownCache, useRegistry } from "./own_cache.ts";
import { copyCheckout, deno, launch, snapshot } from "./support.ts";

const SESSIONS = 18;

/** Has a CLI read a history of 75 MB, which is enough for it to start a worker thread. */
async function assertScansInThreads(box: Sandbox, cli: string): Promise<void> {
  const folder = join(box.root, "history");
  const output = "a line of output\n".repeat(120_000);
  for (let session = 0; session < SESSIONS; session++) {
    transcript({ cwd: box.project }).prompt("Build it").bash("make", output).write(folder);
  }
  const spy = ["run", "-A", "--preload", inCheckout("tests/setup/install/worker_spy.ts")];
  const learn = ["learn", "--transcripts", folder, "--json"];

  const { stdout, stderr } = await box.run(Deno.execPath(), [...spy, cli, ...learn]);

  assert.deepEqual([...new Set(stderr.match(/^worker \w+/gm))], ["worker answered"]);
  assert.equal(JSON.parse(stdout).scanned.files, SESSIONS);

  const replayed = await box.run(Deno.execPath(), [...spy, cli, "replay", ...learn.slice(1)]);
  assert.deepEqual([...new Set(replayed.stderr.match(/^worker \w+/gm))], ["worker answered"]);
  assert.equal(JSON.parse(replayed.stdout).sessions, SESSIONS);
}

/** Deletes the sources and every cache, and then uses the install. */
async function assertStandsAlone(box: Sandbox, ...sources: string[]): Promise<void> {
  for (const path of [...sources, join(box.app, "cache")]) {
    Deno.removeSync(path, { recursive: true });
  }
  assert.notEqual(
    JSON.parse(await launch(box, "learn", "--sample", "--json")).candidates.length,
    0,
  );
  await launch(box, "lesson", "add", "Listings here are slow", "--command", "ls");

  const { context } = await fireHooks(box, payloads(box).afterBash("ls"));

  assert.match(context ?? "", /Listings here are slow/);
  assert.equal(await box.git("status", "--porcelain"), "");
}

Deno.test("the package passes a dry run of publishing, with all that an install bundles", async () => {
  await using box = await sandbox();
  const args = ["publish", "--dry-run", "--allow-dirty", "--no-check"];

  const { code, stderr } = await box.run(Deno.execPath(), args, { cwd: inCheckout("") });

  assert.equal(code, 0, stderr);
  for (const entry of Object.values(BUNDLES)) assert.ok(stderr.includes(`/${entry} `), entry);
  assert.doesNotMatch(stderr, /_test\.ts/);
});

Deno.test("the CLI runs straight from the registry, threads and all, and installs from there", async () => {
  await using box = await sandbox();
  await using jsr = registry();
  jsr.publish(VERSION);
  const cache = useRegistry(box, jsr);
  const root = join(box.root, "global");
  await deno(box, "install", "-g", "-A", "--root", root, "-n", "compound", `jsr:${PACKAGE}/cli`);
  const env = { PATH: `${dirname(Deno.execPath())}:${box.env.PATH}` };
  const shim = async (...args: string[]): Promise<string> =>
    outputOf(await box.run(join(root, "bin", "compound"), args, { env }), "The global command");

  assert.equal(JSON.parse(await shim("learn", "--sample", "--json")).sample, true);
  await assertScansInThreads(box, `jsr:${PACKAGE}/cli`);
  await shim("install");

  jsr.files.clear();
  await assertStandsAlone(box, cache, root);
});

Deno.test("a hook's source that fails the registry's checksum is never installed", async () => {
  await using box = await sandbox();
  await using jsr = registry();
  jsr.publish(VERSION);
  useRegistry(box, jsr);
  const hook = `/${PACKAGE}/${VERSION}/hooks/call.ts`;
  jsr.files.set(hook, `${jsr.files.get(hook)}// changed\n`);

  const { code, stderr } = await box.run(Deno.execPath(), ["run", "-A", `jsr:${PACKAGE}/install`]);

  assert.equal(code, 2);
  assert.match(stderr, /Could not bundle .*call\.ts.*Integrity check failed/);
  assert.deepEqual(snapshot(box.home), {});
});

Deno.test("an install from a clone leaves the clone clean, and outlives it", async () => {
  await using box = await sandbox();
  const cache = ownCache(box);
  const [origin, clone] = [copyCheckout(box), join(box.root, "my clone, $1")];
  for (const args of [["init"], ["add", "."], ["commit", "--message=Start"]]) {
    await box.git("-C", origin, ...args);
  }
  await box.git("clone", pathToFileURL(origin).href, clone);

  await deno(box, "run", "-A", join(clone, "install.ts"));

  assert.equal(await box.git("-C", clone, "status", "--porcelain", "--ignored"), "");
  await assertStandsAlone(box, origin, clone, cache);
});

Deno.test("a package installs with an empty cache, and outlives its files", async () => {
  await using box = await sandbox();
  const folder = join(box.root, "download");
  const archive = await deno(box, "task", "-q", "-c", inCheckout("deno.json"), "package", folder);
  outputOf(await box.run("tar", ["-xzf", archive.trim()], { cwd: folder }), "tar");
  const cache = box.env.DENO_DIR = join(box.root, "empty-cache");

  await deno(box, "run", "-A", join(folder, `compound-${VERSION}`, "cli.js"), "install");

  assert.deepEqual(namesIn(join(cache, "dl")), []);
  await assertStandsAlone(box, folder, cache);
  const [release] = installedReleases(findHome(box.host));
  await assertScansInThreads(box, join(box.app, release!, "cli.js"));
});
