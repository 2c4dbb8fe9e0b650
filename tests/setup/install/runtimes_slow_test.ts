import assert from "node:assert/strict";
import { existsSync, globSync } from "node:fs";
import { join } from "node:path";
import { OLDEST_DENO } from "../../../lib/base/tested_versions.ts";
import { prebuilt } from "../../support/built_release.ts";
import { inCheckout } from "../../support/checkout.ts";
import { bash, runHost } from "../../support/host/mod.ts";
import { pinnedPackage } from "../../support/pinned_package.ts";
import { outputOf } from "../../support/process.ts";
import { type Sandbox, sandbox } from "../../support/sandbox.ts";
import { npmThenPnpm } from "../../support/stories.ts";
import { launcherOf, put, settingsOf, snapshot } from "./support.ts";

const HASHES: Record<string, Record<string, string>> = {
  "2.5.7": {
    x64:
      "sha512-GG75izCnjjDRcKCwx8ri6yy738tQTvvgfvEVg7lWENvPeFoOt3/PaqHp+u+/pbtaDGY49fr8YDZSO9q4aqJbuA==",
    arm64:
      "sha512-wyEffSqJIG4SLEr5PdsMakSG6yfIXikrmHroEPReDefGMlzeqIbZZo2AREtprJaFGcsXJTh4Ab/O5T9coi65gQ==",
  },
  "2.6.8": {
    x64:
      "sha512-oY6qIbyrEHt+rzk7oHJ8KZgJ3mOQ1econRWcXlm/wOXORVDn7l9rEoY0vlOf4Qvv22tPTD5Jn1bxm6WBZBXmog==",
    arm64:
      "sha512-U/jmXKFnbD0VnCuqISf8lbYp9RxRVO8vgSPdLHaUU4+VFCPx2nO3NPGJO1cZvHobTAsE0CzCH+21AyA/7S1V9g==",
  },
};

const onLinux = { ignore: Deno.build.os !== "linux" };

/** An earlier Deno, as its makers published it on npm. It gets a cache of its own. */
async function earlierDeno(box: Sandbox, version: string): Promise<string> {
  const cpu = Deno.build.arch === "aarch64" ? "arm64" : "x64";
  const integrity = { any: HASHES[version]![cpu]! };
  const folder = await pinnedPackage({ name: `@deno/linux-${cpu}-glibc`, version, integrity });
  box.env.DENO_DIR = join(box.root, "cache");
  // These versions know a private authority only by this name.
  if (box.env.NODE_EXTRA_CA_CERTS) box.env.DENO_CERT ??= box.env.NODE_EXTRA_CA_CERTS;
  Deno.chmodSync(join(folder, "deno"), 0o755);
  return join(folder, "deno");
}

Deno.test("a Deno that is too old is told the version that is needed", onLinux, async () => {
  await using box = await sandbox();
  const deno = await earlierDeno(box, "2.5.7");

  for (
    const entry of [[inCheckout("install.ts")], [inCheckout("cli/main.ts"), "learn"], [
      await prebuilt(),
      "install",
    ]]
  ) {
    const { code, stderr } = await box.run(deno, ["run", "-A", "-q", ...entry]);
    assert.equal(code, 2);
    assert.match(
      stderr,
      /^error: compound needs Deno 2\.6\.8 or later, and this is 2\.5\.7\n.*\n$/,
    );
  }
  assert(!existsSync(box.host));
});

Deno.test("the oldest Deno learns, installs, guards a call and uninstalls", onLinux, async () => {
  await using box = await sandbox();
  const deno = await earlierDeno(box, OLDEST_DENO);
  const compound = async (...args: string[]) =>
    outputOf(await box.run(launcherOf(box), args), args[0]!);
  npmThenPnpm({ cwd: box.project }).write(join(box.host, "projects"));

  const learned = await box.run(deno, ["run", "-A", inCheckout("cli/main.ts"), "learn"]);
  assert.match(outputOf(learned, "learn"), /pnpm test/);
  outputOf(await box.run(deno, ["run", "-A", inCheckout("install.ts")]), "The installer");
  await compound("lesson", "add", "Use just", "--tier", "guard", "--command", "make all");
  assert((await runHost(box, [bash("make all")])).request(1).contains("Use just"));

  const checked = await compound("doctor");
  assert.match(checked, /PASS +deno +Deno 2\.6\.8[^]*PASS +errors/);
  for (
    const args of [["report"], ["report", "usage"], ["report", "--sample"], ["replay"], ["export"]]
  ) {
    await compound(...args);
  }
  await compound("uninstall", "--yes");
  assert(!existsSync(box.app));
});

Deno.test("a first run from a checkout downloads no package that only the tests use", async () => {
  await using box = await sandbox();
  const cache = join(box.root, "cache");

  const args = ["run", "-A", inCheckout("cli/main.ts"), "learn"];
  outputOf(await box.run(Deno.execPath(), args, { env: { DENO_DIR: cache } }), "learn");

  const packages = globSync("npm/*/*", { cwd: cache }).join();
  assert.match(packages, /unbash/);
  assert.doesNotMatch(packages, /playwright|fast-check/);
  // `deno task` downloads the whole lock file.
  assert.doesNotMatch(Deno.readTextFileSync(inCheckout("deno.lock")), /playwright/);
});

/** Runs the installer in a Deno that `preload` has changed. */
async function installAfter(box: Sandbox, preload: string): Promise<string> {
  const file = join(box.root, "preload.js");
  put(file, preload);
  const { code, stderr } = await box.run(Deno.execPath(), [
    "run",
    "-A",
    "--preload",
    file,
    await prebuilt(),
    "install",
  ]);
  assert.notEqual(code, 0);
  return stderr;
}

Deno.test("where Deno says that it is on Windows, no Git Bash means no change", async () => {
  await using box = await sandbox();
  const before = snapshot(box.home);

  const windows =
    'Object.defineProperty(Deno, "build", { value: { ...Deno.build, os: "windows" } });';
  assert.match(await installAfter(box, windows), /need Git Bash.*\n.*Install Git for Windows/);
  assert.deepEqual(snapshot(box.home), before);
});

Deno.test("an undo goes on past a Deno that cannot be deleted", async () => {
  await using box = await sandbox();
  const faults = `
    const { removeSync, renameSync } = Deno;
    const refuse = () => { throw Object.assign(new Deno.errors.PermissionDenied("Access is denied (os error 5)"), { code: "EPERM" }); };
    Deno.removeSync = (path, options) => path.endsWith("/deno") ? refuse() : removeSync(path, options);
    Deno.renameSync = (from, to) => to.endsWith("/hook.sh") ? refuse() : renameSync(from, to);`;

  assert.doesNotMatch(await installAfter(box, faults), /failed too/);
  assert.match(globSync("**/*", { cwd: box.app }).sort().join(), /^[^,]+,[^,]+\/deno$/);
  assert(![launcherOf(box), settingsOf(box), box.state].some((path) => existsSync(path)));
});
