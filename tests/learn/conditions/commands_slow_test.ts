import assert from "node:assert/strict";
import { join } from "node:path";
import { put } from "../../setup/install/support.ts";
import { live } from "../../support/live.ts";
import { type Sandbox, sandbox } from "../../support/sandbox.ts";
import { transcript } from "../../support/transcripts.ts";

const LINT = [
  "--tier",
  "guard",
  "--command",
  "git commit",
  "--unless-ran",
  "make lint",
  "--edited",
  "*.ts",
];

interface Shown {
  id: string;
  mode: string | null;
  triggers: Record<string, string[]>;
  conditions: Record<string, string[]>;
  backtest: {
    occasions: number;
    broken: number;
    checkFailed: number;
    otherSessions: number;
    examples: Record<string, unknown>[];
  };
}

const add = (box: Sandbox, ...args: string[]) => box.json<Shown>("lesson", "add", ...args);
const fires = async (box: Sandbox, ...args: string[]) =>
  (await box.json<{ fires: unknown[] }>("lesson", "why", ...args)).fires.length;

Deno.test("a dry run counts occasions and breaches, shows them, and keeps nothing", async () => {
  await using box = await sandbox();
  const projects = join(box.host, "projects");
  const past = transcript({ cwd: box.project }).prompt("Work")
    .edit("a.ts").bash("make lint").bash("git commit -m checked")
    .edit("README.md").bash("git commit -m docs")
    .edit("b.ts").fails("make lint", "b.ts: unused").bash("TOKEN=abc123def456 npx eslint .").bash(
      "git commit -m unchecked",
    )
    .say("Done.");
  past.write(projects);
  transcript({ cwd: await box.repository("other") }).prompt("Work").edit("c.ts").bash(
    "git commit -m x",
  ).write(projects);

  const { examples: [example, ...others], ...figures } =
    (await add(box, "T", ...LINT, "--dry-run")).backtest;
  assert.partialDeepStrictEqual(figures, {
    occasions: 2,
    broken: 1,
    checkFailed: 1,
    otherSessions: 1,
  });
  assert.partialDeepStrictEqual(example, {
    session: past.session,
    call: past.toolUseIds.at(-1),
    text: "git commit -m unchecked",
    edited: ["b.ts"],
  });
  assert.deepEqual(others, []);
  const { stdout } = await box.compound("lesson", "add", "T", ...LINT, "--dry-run");
  assert.match(stdout, /2 occasions, 1 broken[^]*make lint \[failed\][^]*npx eslint/);
  assert.doesNotMatch(stdout, /abc123def456/);

  const broken = async (...args: string[]) =>
    (await add(box, "T", ...args, "--dry-run")).backtest.broken;
  assert.equal(await broken(...LINT, "--unless-ran", "eslint"), 0);
  assert.equal(await broken(...LINT, "--scope", "global", "--transcripts", projects), 2);
  assert.equal(await broken(...LINT, "--since", "2099-01-01"), 0);
  assert.equal(await broken("--at", "finish", "--unless-ran", "make lint"), 1);
  assert.equal(await broken("--path", "*.md"), 1);
  assert.deepEqual(await box.json("lesson", "list"), { lessons: [] });

  // Every commit was a good call, which would bar a mined guard.
  assert.equal(
    (await add(box, "No commits", "--tier", "guard", "--command", "git commit")).backtest.broken,
    3,
  );
});

Deno.test("replay plays rules before edits and at the end of a turn", async () => {
  await using box = await sandbox();
  await add(box, "Lint", "--at", "finish", "--unless-ran", "make lint");
  await add(box, "Not there", "--tier", "guard", "--path", "generated/");
  transcript({ cwd: box.project, start: Date.now() + 1000 })
    .prompt("One").edit("generated/a.ts").say("Done.")
    .prompt("Two").edit("a.ts").bash("make lint").say("Done.").write(join(box.host, "projects"));

  const { deliveries } = await box.json<{ deliveries: { form: string; trigger: string }[] }>(
    "replay",
  );
  assert.deepEqual(deliveries.map(({ form, trigger }) => `${form} ${trigger}`), [
    "guard path",
    "guard at",
  ]);
});

Deno.test("a rule is explained, edited, shared with examples, and exported whole", async () => {
  await using box = await sandbox();
  const { id } = await add(box, "Lint first", ...LINT, "--mode", "always");
  const commit = ["--command", "git commit", "--edited", "a.ts"];
  assert.deepEqual(
    [await fires(box, ...commit), await fires(box, ...commit, "--ran", "make lint")],
    [1, 0],
  );
  assert.match(
    (await box.compound("lesson", "why", ...commit, "--ran", "make lint")).stdout,
    /It applies only if no `make lint`/,
  );

  assert.equal(
    (await add(box, "Lint first", ...LINT)).mode,
    "always",
    "adding it again disarms nothing",
  );
  const edited = await box.json<Shown>(
    "lesson",
    "edit",
    id,
    "--drop",
    "edited",
    "--branch",
    "main",
  );
  const rule = { mode: "always", conditions: { "unless-ran": ["make lint"], branch: ["main"] } };
  assert.deepEqual({ mode: edited.mode, conditions: edited.conditions }, rule);

  await using other = await sandbox();
  await other.compoundWith(
    { stdin: (await box.compound("export")).stdout },
    "import",
    "-",
    "--from-project",
    box.project,
  );
  assert.partialDeepStrictEqual(await other.json("lesson", "show", id), rule);

  await box.json("lesson", "share", id, "--name", "lint");
  assert.partialDeepStrictEqual(await box.json("lesson", "show", id), { ...rule, shared: true });
  assert.equal((await box.compound("lesson", "test")).code, 0);
  const file = join(box.project, ".claude/lessons/lint.md");
  Deno.writeTextFileSync(file, Deno.readTextFileSync(file).replace("branch:\n  - main\n", ""));
  assert.match((await box.compound("lesson", "test")).stdout, /must not fire .*another-branch/);
});

Deno.test("a glob and a folder are taken from where they were typed", async () => {
  await using box = await live();
  const cwd = join(box.project, "packages/web");
  put(join(cwd, "src/a.ts"), "");
  const typed = async (...args: string[]): Promise<Shown> =>
    JSON.parse((await box.compoundWith({ cwd }, "lesson", "add", ...args, "--json")).stdout);

  assert.deepEqual((await typed("Mind the types", "--path", "src/*.ts")).triggers.paths, [
    "packages/web/src/*.ts",
  ]);
  assert.match((await (await box.session()).edit("packages/web/src/a.ts"))!, /Mind the types/);
  assert.deepEqual(
    (await typed("B", "--path", "packages/web/x/*", "--path", "../api/*", "--path", "*.md"))
      .triggers.paths,
    ["*.md", "packages/api/*", "packages/web/x/*"],
  );
  assert.deepEqual((await typed("C", "--command", "jest", "--in", ".")).conditions.in, [
    "packages/web",
  ]);
});

Deno.test("a pasted command in a lesson file fires, and a list on one line is refused by line", async () => {
  await using box = await sandbox();
  const lesson = (name: string, keys: string) =>
    put(join(box.project, `.claude/lessons/${name}.md`), `---\n${keys}\n---\nText of ${name}\n`);
  lesson("prompt", "commands: $ npm test");
  lesson("space", "commands: npm\u00a0test");
  lesson("commas", "tier: guard\ncommands: npm test, yarn test");
  lesson("empty", "commands: npm test\nbranch:");
  lesson("newer", "commands: npm test\nonly-on-day: Friday");

  assert.equal(await fires(box, "--command", "npm test"), 2);
  const { stdout } = await box.compound("lesson", "test");
  assert.match(stdout, /commas\.md:3: .*several commands/);
  assert.match(stdout, /empty\.md:3: "branch" has no value/);
  assert.match(stdout, /newer\.md:3: Unknown key "only-on-day"\n.*compound update/);
});

Deno.test("guards that clash are named, and --tool Edit with --path is told what works", async () => {
  await using box = await sandbox();
  const guard = (text: string, ...flags: string[]) =>
    box.compound("lesson", "add", text, "--tier", "guard", ...flags);
  const { id } = await add(box, "Use pnpm test", "--tier", "guard", "--command", "npm test");
  assert.equal((await guard("Never run npm test or yarn", "--command", "yarn")).stderr, "");
  const { stderr } = await guard("Use npm test", "--command", "pnpm test");
  assert.deepEqual(stderr.match(/clashes with the guard \w+/g), [`clashes with the guard ${id}`]);

  const refused = await guard("No", "--tool", "Edit", "--path", "gen/**");
  assert.equal(refused.code, 2);
  assert.match(refused.stderr, /Leave out --tool/);
  assert.equal((await guard("No", "--path", "gen/**")).code, 0);
});

Deno.test("what only a newer version knows is skipped and named, and never applied in part", async () => {
  await using box = await live();
  const { id } = await add(
    box,
    "On main",
    "--tier",
    "guard",
    "--command",
    "git push",
    "--branch",
    "main",
    "--scope",
    "global",
  );
  const plain = await add(box, "Plain", "--command", "make", "--scope", "global");
  const exported = (await box.compound("export")).stdout;
  const more = [
    {
      ...JSON.parse(exported.split("\n")[2]!),
      id: "0123456789",
      triggers: { commands: ["ls"], moods: ["sad"] },
    },
    { type: "candidate", id: "c1", source: "dream", text: "x", found: "2026-01-01T00:00:00Z" },
    { type: "omen" },
  ];
  const stdin = exported.replace('"branch"', '"on-day"') +
    more.map((each) => JSON.stringify(each)).join("\n");

  await using other = await sandbox();
  const { code, stderr } = await other.compoundWith({ stdin }, "import", "-");
  assert.equal(code, 0);
  for (const name of ['condition "on-day"', 'trigger "moods"', 'source "dream"', 'type "omen"']) {
    assert(stderr.includes(name), name);
  }
  assert.deepEqual(
    (await other.json<{ lessons: Shown[] }>("lesson", "list")).lessons.map((each) => each.id),
    [
      plain.id,
    ],
  );

  box.store.run(`UPDATE lessons SET triggers = replace(triggers, '"branch"', '"on-day"')`);
  assert.equal(await (await box.session()).before("git push"), undefined);
  assert.match((await box.compound("lesson", "list")).stdout, /Never fires: .*"on-day"/);
  assert.equal((await box.compound("lesson", "edit", id, "--why", "x")).code, 2);
});

Deno.test("an example shows the part that matched, how the call ended, and a check in the same call", async () => {
  await using box = await sandbox();
  const files = Array.from({ length: 40 }, (_, index) => `src/file${index}.ts`).join(" ");
  transcript({ cwd: box.project }).prompt("Work").edit("a.ts")
    .bash(`git add ${files}; make lint | tail; git commit -m late`)
    .fails("git push --force", "rejected").say("Done.").write(join(box.host, "projects"));
  const shown = async (...flags: string[]) =>
    (await box.compound("lesson", "add", "T", ...flags, "--dry-run")).stdout;
  assert.match(
    await shown(...LINT),
    /git add src\/file0.*… git commit -m late\n.*\n.*Ran since: make lint \[same call/,
  );
  assert.match(await shown("--command", "git push"), /git push --force \[failed\]/);
});

Deno.test("a past commit in a worktree is not on the main checkout's branch", async () => {
  await using box = await sandbox();
  transcript({ cwd: box.project }).prompt("Work").bash("git commit -m here")
    .bash("git worktree add .worktrees/fix -b fix").cd(".worktrees/fix").bash("git commit -m there")
    .say("Done.").write(join(box.host, "projects"));
  const { backtest } = await add(
    box,
    "T",
    "--command",
    "git commit",
    "--branch",
    "main",
    "--dry-run",
  );
  assert.deepEqual(backtest.examples.map(({ text }) => text), ["git commit -m here"]);
});

Deno.test("a glob that would leave files out is refused", async () => {
  await using box = await sandbox();
  const { code, stderr } = await box.compound("lesson", "add", "T", "--path", "!src/a.ts");
  assert.equal(code, 2);
  assert.match(stderr, /cannot leave files out/);
});
