import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { join } from "node:path";
import { findHome } from "../../../lib/base/home.ts";
import { VERSION } from "../../../lib/base/version.ts";
import { PROBE, WHOLE_SESSION } from "../../../lib/host/wiring.ts";
import { hookChunks } from "../../../lib/setup/install/chunks.ts";
import { REINSTALL } from "../../../lib/setup/install/installed.ts";
import { installedReleases } from "../../../lib/setup/install/release_folder.ts";
import { wiredCommand } from "../../session/statusline/support.ts";
import { builtRelease } from "../../support/built_release.ts";
import { type Sandbox, sandbox } from "../../support/sandbox.ts";
import { POSIX_SHELLS } from "../../support/wired.ts";
import {
  chunkOf,
  install,
  installUntried,
  launch,
  launcherOf,
  put,
  snapshot,
  wiredCommands,
} from "./support.ts";

const ANSWER = JSON.stringify({ compound: VERSION });
/** The session hook's line, the call hook's, and the session hook's for a Stop. */
const ALL_ANSWER = [ANSWER, ANSWER, ANSWER];

/** What each wired command prints for the probe. It must exit with 0 and keep stderr empty. */
async function answers(box: Sandbox, env: Record<string, string> = {}): Promise<string[]> {
  return await Promise.all(
    wiredCommands(box.host).map(async (command) => {
      const { code, stdout, stderr } = await box.run("/bin/sh", ["-c", command], {
        stdin: PROBE,
        env,
      });
      assert.deepEqual({ code, stderr }, { code: 0, stderr: "" });
      return stdout.trim();
    }),
  );
}

Deno.test("every wired command answers under an awkward home, with the cache gone", async () => {
  await using box = await sandbox({ name: `Zoë O'Neil, "the" $HOME \`id\` 100% #1` });
  await install(box);
  Deno.removeSync(join(box.app, "cache"), { recursive: true });
  box.env.DENO_DIR = join(box.root, "empty-cache");

  assert.deepEqual(await answers(box), ALL_ANSWER);
  assert.match(await launch(box, "install"), /^Already installed/);
  await launch(box, "uninstall", "--purge", "--yes");
  assert.deepEqual(snapshot(box.home), {});
});

Deno.test("the hooks and the launcher work whatever surrounds them", async () => {
  await using box = await sandbox();
  await installUntried(box);
  put(join(box.host, "package.json"), '{ "type": "commonjs" }');
  put(join(box.host, "deno.json"), "not JSON");
  box.env.NODE_OPTIONS = "--require missing.js";

  assert.deepEqual(await answers(box), ALL_ANSWER);

  const inDeletedFolder = 'mkdir gone && cd gone && rmdir ../gone && exec "$@"';
  for (const command of wiredCommands(box.host)) {
    const args = ["-c", inDeletedFolder, "sh", "/bin/sh", "-c", command];
    assert.equal((await box.run("/bin/sh", args, { stdin: PROBE })).stdout.trim(), ANSWER);
  }
  const args = ["-c", inDeletedFolder, "sh", launcherOf(box), "--version"];
  assert.equal((await box.run("/bin/sh", args)).stdout.trim(), VERSION);
});

Deno.test("a wired command ends quietly when any part of the install is gone", async () => {
  await using box = await sandbox();
  await installUntried(box);
  const release = join(box.app, installedReleases(findHome(box.host))[0]!);
  const parts: [string, [session: string, call: string]][] = [
    [box.state, ["", ""]],
    [box.app, ["", ""]],
    [join(box.app, "hook.sh"), ["", ""]],
    [join(release, "deno"), ["", ""]],
    [join(release, "session.js"), ["", ANSWER]],
    [join(release, "call.js"), [ANSWER, ""]],
    [chunkOf(release, "session.js", "from"), ["", ANSWER]],
    [chunkOf(release, "call.js", "from"), [ANSWER, ""]],
    [chunkOf(release, "call.js", "import("), [ANSWER, ""]],
  ];

  for (const [path, [session, call]] of parts) {
    Deno.renameSync(path, `${path}.away`);
    assert.deepEqual(await answers(box), [session, call, session], `without ${path}`);
    Deno.renameSync(`${path}.away`, path);
  }
});

Deno.test("each wired line works under dash, bash and busybox, and a damaged script blocks nothing", async () => {
  await using box = await sandbox({ name: "it's $a b" });
  await installUntried(box);
  const lines = [...wiredCommands(box.host), wiredCommand(box)];
  const each = () =>
    Promise.all(
      POSIX_SHELLS.flatMap(([shell, ...flags]) =>
        lines.map((line) => box.run(shell, [...flags, "-c", line], { stdin: PROBE }))
      ),
    );

  for (const ended of await each()) {
    assert.deepEqual(ended, { code: 0, stdout: ANSWER, stderr: "" });
  }
  for (const name of ["hook.sh", "statusline.sh"]) put(join(box.app, name), "case $h in (\n");
  for (const { code, stdout } of await each()) assert.deepEqual([code, stdout], [0, ""]);
  Deno.removeSync(box.app, { recursive: true });
  for (const ended of await each()) assert.deepEqual(ended, { code: 0, stdout: "", stderr: "" });
});

Deno.test("a launcher that cannot start names the missing file and the remedy", async () => {
  await using box = await sandbox();
  await installUntried(box);
  const release = join(box.app, installedReleases(findHome(box.host))[0]!);

  for (
    const path of [
      join(release, "deno"),
      join(release, "cli.js"),
      chunkOf(release, "cli.js", "from"),
    ]
  ) {
    Deno.renameSync(path, `${path}.away`);
    const { code, stderr } = await box.run(launcherOf(box), ["doctor"]);
    assert.deepEqual([code, stderr], [1, `error: ${path} is missing\n  ${REINSTALL}\n`]);
    Deno.renameSync(`${path}.away`, path);
  }
});

Deno.test("a probe leaves the state as it is", async () => {
  await using box = await sandbox();
  await installUntried(box);
  const before = snapshot(box.state);

  assert.deepEqual(await answers(box, { COMPOUND_DISABLE: "1" }), ALL_ANSWER);
  assert.deepEqual(await answers(box), ALL_ANSWER);

  assert.deepEqual(snapshot(box.state), before);
});

Deno.test("a command whose own code is gone names the file and the remedy", async () => {
  await using box = await sandbox();
  await installUntried(box);
  for (const chunk of globSync("*/doctor-*.js", { cwd: box.app })) {
    Deno.removeSync(join(box.app, chunk));
  }

  const { code, stderr } = await box.run(launcherOf(box), ["doctor"]);

  assert.equal(code, 2);
  assert.match(stderr, /^error: .*doctor-[\w-]+\.js.*\n/);
  assert(stderr.endsWith(`${REINSTALL}\n`), stderr);
});

Deno.test("a hook starts with one chunk at most, and the session hook names no other to Deno", async () => {
  const { files } = await builtRelease();
  for (const chunks of Object.values(hookChunks((name) => files[name]))) assert(chunks.length <= 1);
  assert.doesNotMatch(files["session.js"]!, /import\("\.\//);
  assert.match(files[WHOLE_SESSION]!, /import\("\.\//);
});
