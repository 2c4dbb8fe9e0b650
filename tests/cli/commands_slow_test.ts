import assert from "node:assert/strict";
import { join } from "node:path";
import { commandHelp } from "../../cli/base/help.ts";
import { COMMANDS } from "../../cli/commands.ts";
import { TOPICS } from "../../cli/overview.ts";
import { readSettings, SETTING_NAMES } from "../../lib/store/settings/settings.ts";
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

Deno.test("the first help names every command on a page, and a group's help has its members", async () => {
  await using box = await sandbox();
  const heads = new Set(Object.keys(COMMANDS).map((name) => name.split(" ")[0]));
  assert.deepEqual(new Set(Object.values(TOPICS).flatMap(Object.keys)), heads);

  assert.match((await box.compound()).stdout, /^ {2}queue .*\n +list, .*accept, /m);
  assert.match((await box.compound("queue")).stdout, /^ {2}queue accept +Keep/m);
  assert.match((await box.compound("report", "--help")).stdout, /report usage +Show.*--html/s);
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
    [["accept"], /Did you mean `compound queue accept`\?/],
    [["lessons", "list"], /Did you mean `compound lesson list`\?/],
    [["version"], /Did you mean `compound --version`\?/],
    [["--json"], /Expected a command, and got "--json"/],
    [["lesson", "why", "make"], /only flags\. For example: compound lesson why --command/],
    [["--verison"], /Did you mean `compound --version`\?/],
    [["learn", "folder"], /"folder"\n {2}This command takes only flags/],
    [["lesson", "add", "x", "--error", "--force"], /write --error=--force/],
    [["lesson", "add", "x", "--command", "make", "--fix", "make"], /both the trigger and the fix/],
    [["queue", "accept"], /Missing ID\n {2}For example: compound queue accept \w+/],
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

Deno.test("a flag's choice may be typed in either case", async () => {
  await using box = await sandbox();

  const added = await box.json<{ tier: string }>("lesson", "add", "Be brief", "--tier", "NOTE");

  assert.equal(added.tier, "note");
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

  Deno.writeTextFileSync(path, '{\n  "guard.auto": true\n]');
  const { code, stderr } = await box.compound("config", "set", "guard.auto", "off");
  assert.deepEqual([code, /line 3/.test(stderr), Deno.readTextFileSync(path).length], [
    2,
    true,
    24,
  ]);
});

Deno.test("config get says when the file's value is not the one in force", async () => {
  await using box = await sandbox();
  await box.compound("config", "set", "lessons.budget", "4000");
  Deno.writeTextFileSync(join(box.state, "settings.json"), '{"lessons.budget": "4000"}');

  const { stdout, stderr } = await box.compound("config", "get", "lessons.budget");

  assert.equal(stdout, "6000\n");
  assert.match(stderr, /lessons.budget is "4000", not a whole number/);
});

Deno.test("adding a guard again without --tier leaves it armed", async () => {
  await using box = await sandbox();
  const add = async (...flags: string[]) => {
    const { tier, added } = await box.json<{ tier: string; added: boolean }>(
      ...["lesson", "add", "Use pnpm", "--command", "npm test", ...flags],
    );
    return [tier, added];
  };

  assert.deepEqual(await add("--tier", "guard"), ["guard", true]);
  assert.deepEqual(await add(), ["guard", false]);
  assert.deepEqual(await add("--tier", "reminder"), ["reminder", true]);
});

Deno.test("lesson add warns of flags that will not do what they seem to", async () => {
  await using box = await sandbox();
  const warning = async (tier: string, command: string) =>
    (await box.compound("lesson", "add", "Take care", "--tier", tier, "--command", command)).stderr;

  assert.match(await warning("guard", "git status"), /`git status` only gets a reminder/);
  assert.match(await warning("note", "make"), /triggers and --fix have no effect/);
  assert.equal(await warning("guard", "sed") + await warning("guard", "git push"), "");
});

Deno.test("a store that cannot be opened is told by its place", async () => {
  await using box = await sandbox();
  Deno.mkdirSync(join(box.state, "store.db"), { recursive: true });

  const { code, stderr } = await box.compound("lesson", "list");

  assert.equal(code, 2);
  assert.match(stderr, /may write to \S+compound\/state/);
});
