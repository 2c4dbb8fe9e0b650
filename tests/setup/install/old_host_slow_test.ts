/** Hosts before 2.1.101 drop a whole settings file over one hook event that they do not know. */

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { OLDEST_HOST } from "../../../lib/base/tested_versions.ts";
import { shellWord } from "../../../lib/host/wiring.ts";
import { spyOnDeno } from "../../support/deno_spy.ts";
import { OLD_HOST, oldHostScript } from "../../support/host/binary.ts";
import { bash, runHost } from "../../support/host/mod.ts";
import { sandbox } from "../../support/sandbox.ts";
import { install, launch, launcherOf, put, runInstaller, settingsOf, snapshot } from "./support.ts";

Deno.test("on the oldest supported host", async (t) => {
  await using box = await sandbox();
  const program = join(box.root, "claude");
  const node =
    (await box.run("sh", ["-c", "command -v node"], { env: { PATH: Deno.env.get("PATH") } })).stdout
      .trim();
  put(
    program,
    `#!/bin/sh\nexec ${shellWord(node)} ${shellWord(await oldHostScript())} "$@"\n`,
    0o755,
  );
  put(settingsOf(box), JSON.stringify({ permissions: { deny: ["Bash(touch:*)"] } }));
  // With no host in sight, as when the settings are written on another machine.
  await install(box);
  await launch(box, "lesson", "add", "Use pnpm", "--tier", "guard", "--command", "npm test");
  await launch(box, "config", "set", "gates.doc", "block");
  const denied = join(box.project, "denied");
  const doctor = () =>
    box.run(launcherOf(box), ["doctor"], { env: { CLAUDE_CODE_EXECPATH: program } });

  await t.step(
    "a denied command stays denied, a guard fires, and a plain call is skipped",
    async () => {
      assert.equal(OLDEST_HOST, OLD_HOST.version);
      const { stdout } = await doctor();
      using deno = spyOnDeno(box);
      const run = await runHost(box, ["ls", `touch ${denied}`, "npm test"].map(bash), { program });

      assert(!existsSync(denied));
      assert(run.request(-1).contains("Use pnpm"));
      assert.equal(
        deno.starts().filter((start) => start.endsWith("call.js")).length,
        2,
        "The prompt's and the guard's",
      );
      assert.match(stdout, /PASS +host +Claude Code 2\.1\.92/);
    },
  );

  await t.step("doctor fails on a file that it drops", async () => {
    const settings = JSON.parse(Deno.readTextFileSync(settingsOf(box)));
    settings.hooks.UserPromptExpansion = [{ hooks: [{ type: "command", command: "true" }] }];
    put(settingsOf(box), JSON.stringify(settings));

    await runHost(box, [bash(`touch ${denied}`)], { program });
    const { code, stdout } = await doctor();

    assert(existsSync(denied));
    assert.equal(code, 1);
    assert.match(stdout, /FAIL +host +Claude Code 2\.1\.92 ignores all of.*UserPromptExpansion/s);
  });
});

Deno.test("beside a host that lacks a wired event, nothing is installed", async () => {
  await using box = await sandbox();
  box.env.CLAUDE_CODE_EXECPATH = join(box.root, "claude");
  put(box.env.CLAUDE_CODE_EXECPATH, "#!/bin/sh\necho '2.0.55 (Claude Code)'\n", 0o755);

  const { code, stderr } = await runInstaller(box);

  assert.equal(code, 2);
  assert.match(stderr, /2\.0\.55 does not know the hook event PostToolUseFailure.*claude update/s);
  assert.deepEqual(snapshot(box.home), {});
});
