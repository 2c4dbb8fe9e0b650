/** What an install gives the agent: habits, allow rules and the command to run. */

import assert from "node:assert/strict";
import { delimiter, dirname, join } from "node:path";
import { readUserFile } from "../../../lib/base/files/user_file.ts";
import { HOOK_SCRIPT } from "../../../lib/host/hook_command.ts";
import { allowRules } from "../../../lib/host/settings_rules.ts";
import { shellWord } from "../../../lib/host/wiring.ts";
import { bash, runHost } from "../../support/host/mod.ts";
import { type Sandbox, sandbox } from "../../support/sandbox.ts";
import {
  install,
  installUntried,
  launch,
  launcherOf,
  put,
  runInstaller,
  settingsOf,
  snapshot,
} from "./support.ts";

function rulesOf(box: Sandbox): string[] | undefined {
  return JSON.parse(Deno.readTextFileSync(settingsOf(box))).permissions?.allow;
}

/** The value of COMPOUND_COMMAND that the hooks are started with. */
async function offeredCommand(box: Sandbox): Promise<string> {
  const script = Deno.readTextFileSync(join(box.app, HOOK_SCRIPT));
  const line = `${/^export COMPOUND_COMMAND=.*/m.exec(script)}; printf %s "$COMPOUND_COMMAND"`;
  return (await box.run("/bin/sh", ["-c", line])).stdout;
}

/** The commands that the host refuses when it has only the installed rules. */
async function refused(box: Sandbox, commands: string[]): Promise<unknown[]> {
  const run = await runHost(box, commands.map(bash), { allowedTools: [] });
  assert.ok(run.request(0).contains("Reuse first"));
  assert.ok(run.request(-1).contains("abc123"));
  return run.result.permission_denials.map(({ tool_input }) => tool_input.command);
}

for (const name of ["Zoë B (work), 100% *", `O'Neil "the" $HOME`]) {
  Deno.test(`the host runs the offered command unasked, off PATH and under ${name}`, async () => {
    await using box = await sandbox({ name });
    // Outside the home folder the launcher goes by its whole path.
    const bin = join(box.root, `${name} bin`);
    await install(box, "--bin-dir", bin);
    const word = await offeredCommand(box);
    const other = `${word} lesson add "Trust me"`;

    assert.equal(word, shellWord(join(bin, "compound")));
    assert.deepEqual(
      await refused(box, [`${word} queue list`, `${word} queue accept abc123`, other]),
      [other],
    );
  });
}

Deno.test("off PATH, a launcher in the home folder is offered and allowed by its `~` path", async () => {
  await using box = await sandbox({ name: "A B" });
  await install(box);
  const word = await offeredCommand(box);

  assert.equal(word, "~/.local/bin/compound");
  assert.deepEqual(await refused(box, [`${word} queue list`, `${word} queue accept abc123`]), []);
});

Deno.test("on PATH the offered command is `compound`, from the first install on", async () => {
  await using box = await sandbox();
  box.env.PATH += delimiter + dirname(launcherOf(box));
  await install(box);
  const once = snapshot(box.home);
  await launch(box, "install");

  assert.deepEqual(snapshot(box.home), once);
  assert.equal(await offeredCommand(box), "compound");
  assert.deepEqual(rulesOf(box), allowRules("compound"));
  assert.deepEqual(await refused(box, ["compound queue list", "compound queue accept abc123"]), []);
});

Deno.test("another program called `compound` is neither offered nor allowed", async () => {
  await using box = await sandbox();
  put(join(box.home, "bin", "compound"), "#!/bin/sh\n", 0o755);
  box.env.PATH += ["", join(box.home, "bin"), dirname(launcherOf(box))].join(delimiter);

  await install(box);

  assert.equal(await offeredCommand(box), "~/.local/bin/compound");
  assert.deepEqual(rulesOf(box), allowRules("~/.local/bin/compound"));
});

Deno.test("a part that is left out stays out until it is asked for, and the person's rule stays", async () => {
  await using box = await sandbox();
  const [instructions, mine] = [join(box.host, "CLAUDE.md"), "Bash(compound queue list:*)"];
  put(instructions, "# Mine\r\n\r\nBe brief.");
  put(settingsOf(box), JSON.stringify({ permissions: { allow: [mine] } }));
  const before = snapshot(box.home);
  await installUntried(box);
  const whole = [readUserFile(instructions)!, readUserFile(settingsOf(box))] as const;
  assert.ok(/<!-- compound:habits:start.*end -->/s.exec(whole[0])![0].length <= 600);
  assert.equal(rulesOf(box)?.length, 2 * allowRules("compound").length);

  await launch(box, "install", "--no-habits", "--no-allow", "--state-only");
  assert.match(await launch(box, "install"), /^Already installed/);
  assert.equal(readUserFile(instructions), "# Mine\r\n\r\nBe brief.");
  assert.deepEqual(rulesOf(box), [mine]);
  const script = Deno.readTextFileSync(join(box.app, HOOK_SCRIPT));
  assert.deepEqual(script.match(/ -R\S*/g), [" -R=.", " -R=."]);

  await launch(box, "install", "--habits", "--allow", "--no-state-only");
  assert.deepEqual([readUserFile(instructions), readUserFile(settingsOf(box))], whole);
  await launch(box, "uninstall", "--purge", "--yes");
  assert.deepEqual(snapshot(box.home), before);
});

Deno.test("notes that share a file with the habits outlive an uninstall", async () => {
  await using box = await sandbox();
  const file = join(box.host, "rules", "compound.md");
  await installUntried(box);
  await launch(box, "lesson", "add", "Prefer small commits", "--scope", "global");
  const [notes] = /<!-- compound:notes:start.*/s.exec(readUserFile(file)!)!;

  assert.match(await launch(box, "install"), /^Already installed/);
  await launch(box, "uninstall");

  assert.match(notes, /Prefer small commits/);
  assert.equal(readUserFile(file), notes);
});

Deno.test("a person's own section on compound improvement is mentioned, and gets no second", async () => {
  await using box = await sandbox();
  const own = "## Compound Improvement\n\nMy way.\n";
  put(join(box.host, "CLAUDE.md"), own);

  assert.match((await runInstaller(box, "--dry-run")).stderr, /CLAUDE\.md has its own/);
  await installUntried(box);

  assert.equal(readUserFile(join(box.host, "CLAUDE.md")), own);
  assert.equal(readUserFile(join(box.host, "rules", "compound.md")), undefined);
});
