import assert from "node:assert/strict";
import { join } from "node:path";
import { COMMANDS } from "../../cli/commands.ts";
import { commandHelp } from "../../cli/help.ts";
import { readSettings, SETTING_NAMES } from "../../lib/settings.ts";
import { inCheckout } from "../support/checkout.ts";
import { sandbox } from "../support/sandbox.ts";

Deno.test("every command has help with an example, and the manual names it and its flags", async () => {
  const manual = Deno.readTextFileSync(inCheckout("docs/commands.md"));
  for (const [name, load] of Object.entries(COMMANDS)) {
    const { default: command } = await load();
    assert.match(commandHelp(name, command), RegExp(`Examples:.*\\n.*compound ${name}`));
    const row = manual.split("\n").find((line) =>
      RegExp(`^\\| \`${name}(?:\`| [^a-z]| \\w+\\\\)`).test(line)
    );
    assert(row, `docs/commands.md has no row for ${name}`);
    assert.deepEqual(
      row.match(/--[a-z-]+/g)?.sort() ?? [],
      Object.keys(command.flags).map((flag) => `--${flag}`).sort(),
      name,
    );
  }
  for (const name of SETTING_NAMES) assert(manual.includes(`| \`${name}\``), name);
});

Deno.test("a mistake exits 2 with its cause and the next step, and no stack trace", async () => {
  await using box = await sandbox();
  const mistakes: [string[], RegExp][] = [
    [["lern"], /Unknown command "lern"\n {2}Did you mean `compound learn`\?/],
    [["lesson", "lst"], /Did you mean `compound lesson list`\?/],
    [["learn", "--jsno"], /Did you mean --json\?/],
    [["learn", "--since", "--json"], /--since needs a value/],
    [["lesson", "add", "x", "--tier", "rule"], /Use one of: note, reminder, guard/],
    [["lesson", "add", "two", "words"], /Unexpected argument "words"/],
    [["queue", "accept"], /Missing ID/],
    [["queue", "accept", "abc"], /No candidate has the id "abc"/],
    [["queue", "snooze", "long"], /DAYS cannot be "long"/],
    [["queue", "prune"], /Missing --older-than/],
    [["config", "set", "lesson.budget", "1"], /Did you mean lessons.budget\?/],
    [["config", "set", "lessons.budget", "-5"], /cannot be "-5"\n {2}Give a whole number/],
    [["config", "set", "history.days", "9", "--project"], /the same for all projects/],
  ];
  for (const [args, expected] of mistakes) {
    const { code, stdout, stderr } = await box.compound(...args);
    assert.deepEqual([code, stdout, stderr.trim().split("\n").length], [2, "", 2], stderr);
    assert.match(stderr, expected);
  }
});

Deno.test("a closed pipe is not an error", async () => {
  await using box = await sandbox();
  const line = '("$0" run -A "$1" learn --sample; echo "exit $?" >&2) | true';

  const { stderr } = await box.run("/bin/sh", [
    "-c",
    line,
    Deno.execPath(),
    inCheckout("cli/main.ts"),
  ]);

  assert.equal(stderr, "exit 0\n");
});

Deno.test("a setting changes for all projects or for one, and can be taken back", async () => {
  await using box = await sandbox();
  const other = await box.repository("other");
  const budgets = () =>
    [box.project, other].map((project) => readSettings(box.state, project)["lessons.budget"]);

  await box.compound("config", "set", "lessons.budget", "100");
  await box.compoundWith(
    { cwd: await box.worktree("feature") },
    "config",
    "set",
    "--project",
    "lessons.budget",
    "7",
  );
  assert.deepEqual(budgets(), [7, 100]);
  assert.equal((await box.compound("config", "get", "lessons.budget")).stdout, "7\n");

  await box.compound("config", "unset", "lessons.budget");
  assert.deepEqual(budgets(), [7, 6000]);
  await box.compound("config", "unset", "lessons.budget", "--project");
  assert.deepEqual(budgets(), [6000, 6000]);
});

Deno.test("a settings file that was edited badly is named and not overwritten", async () => {
  await using box = await sandbox();
  const path = join(box.state, "settings.json");
  await box.compound("config", "set", "guard.auto", "on");

  Deno.writeTextFileSync(path, '\uFEFF{"lessons.budget": "lots", "guard.auto": true}');
  assert.match((await box.compound("config", "list")).stderr, /lessons.budget is "lots"/);
  assert.equal(readSettings(box.state)["guard.auto"], true);

  Deno.writeTextFileSync(path, '{\n  "guard.auto": true,\n}');
  const { code, stderr } = await box.compound("config", "set", "guard.auto", "off");
  assert.deepEqual([code, /line 3/.test(stderr), Deno.readTextFileSync(path).length], [
    2,
    true,
    25,
  ]);
});
