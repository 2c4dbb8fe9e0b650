import assert from "node:assert/strict";
import { join } from "node:path";
import { MAX_REFUSALS } from "../../../lib/gates/gate.ts";
import { deliveriesOf } from "../../../lib/learn/lessons/deliver.ts";
import { draftLesson, type Request } from "../../../lib/learn/lessons/draft.ts";
import { MAX_STOPS } from "../../../lib/learn/lessons/guard.ts";
import { type Ruled, ruled, verdicts } from "./support.ts";

const COMMIT = { commands: ["git commit"] };
const LINT = { "unless-ran": ["make lint"] };
const BEFORE_COMMIT = { triggers: COMMIT, conditions: LINT, mode: "always" } as const;
const AT_FINISH = { triggers: { at: ["finish"] }, conditions: LINT };

async function expectVerdicts(project: Ruled, expected: Record<string, boolean>): Promise<void> {
  assert.deepEqual(await verdicts(project, Object.keys(expected)), expected);
}

const outcomes = ({ box, rule }: Ruled) =>
  deliveriesOf(box.store, rule.id).map(({ outcome }) => outcome);

Deno.test("a check is due after an edit, until it has passed", async () => {
  await using project = await ruled(BEFORE_COMMIT);
  const { session, stops, box } = project;
  assert(!await stops("git commit -m x"), "nothing was edited");
  await session.edit("/tmp/scratch.txt");
  assert(!await stops("git commit -m x"), "that file is not the project's");

  await session.edit("a.ts");
  assert.match(
    (await session.before("git commit -m x"))!,
    /No `make lint` has passed since a\.ts was edited/,
  );
  await session.fails("make lint", "a.ts:1: unused");
  await session.ok("make lint | tail", "make: *** [lint] Error 1");
  await session.ok("echo make lint");
  await session.ok("cd /elsewhere && make lint");
  assert(await stops("git commit -m x"));
  await session.ok("rtk make lint 2>&1 | tee lint.log", "checked with --error-on-warnings");
  assert(!await stops("git commit -m x"));

  const helper = await box.session({ session: session.id, agent: "helper" });
  await helper.ok("sed -i s/a/b/ a.ts");
  assert(await stops("git commit -m x"), "a subagent's shell edit counts");
  await helper.ok("make lint");
  assert(!await stops("git commit -m x"), "and so does its run");
});

Deno.test("a check in the same line counts only if the commit depends on it", async () => {
  await using project = await ruled(BEFORE_COMMIT);
  await project.session.edit("a.ts");
  await expectVerdicts(project, {
    "make lint && git commit -m x": false,
    "(make lint) && git add -A && git commit -m x; git status": false,
    "set -e\nmake lint\ngit commit -m x": false,
    "set -o pipefail; make lint | tail && git commit -m x": false,
    "bash -c 'make lint' && git commit -m x": false,
    "make lint; git commit -m x": true,
    "make lint || true && git commit -m x": true,
    "make lint | tail && git commit -m x": true,
    "git commit -m x && make lint": true,
    "make lint && echo x >> a.ts && git commit -m x": true,
    'git commit -m "make lint"': true,
    "git -C /another/repository commit -m x": false,
    "cd ../another && git commit -m x": false,
  });
});

Deno.test("a merge commit is no occasion, and the next commit is one again", async () => {
  await using project = await ruled(BEFORE_COMMIT);
  const { session, stops, box } = project;
  const mergeHead = join(box.project, ".git/MERGE_HEAD");
  Deno.writeTextFileSync(mergeHead, "0".repeat(40));
  await session.fails(
    "git merge topic",
    "CONFLICT (content)\nAutomatic merge failed; fix conflicts",
  );
  await session.edit("a.ts");
  assert(!await stops("git commit --no-edit"));
  Deno.removeSync(mergeHead);
  await session.ok("git commit --no-edit");
  await session.edit("a.ts");
  assert(await stops("git commit -m x"));
});

Deno.test("once stops each occasion once, and the outcome tells obeying from overriding", async () => {
  await using project = await ruled({
    triggers: COMMIT,
    conditions: { ...LINT, edited: ["*.ts"] },
  });
  const { session, stops } = project;
  await session.edit("README.md");
  assert(!await stops("git commit -m docs"));
  await session.edit("a.ts");
  assert.deepEqual([await stops("git commit -m x"), await stops("git commit -m x")], [true, false]);
  await session.ok("git commit -m x");

  await session.edit("b.ts");
  assert(await stops("git commit -m y"));
  await session.ok("make lint && git commit -m y");
  assert.deepEqual(outcomes(project), ["overridden", "followed"]);
});

Deno.test("a plain guard's outcome is told too", async () => {
  for (const [next, outcome] of [["npm test", "overridden"], ["pnpm test", "followed"]] as const) {
    await using project = await ruled({ triggers: { commands: ["npm"] } });
    await project.stops("npm test");
    await project.session.ok(next);
    await project.finish();
    assert.deepEqual(outcomes(project), [outcome]);
  }
});

Deno.test("always never invites a retry, never stops compound, and in the end asks the person", async () => {
  await using project = await ruled({ triggers: { tools: ["Bash"] }, mode: "always" });
  const send = (command: string) => project.box.send(project.session.build.beforeBash(command));
  for (let count = 0; count < MAX_STOPS; count++) {
    const answer = await send("npm test");
    assert(answer?.deny);
    assert.doesNotMatch(answer.text!, /again/);
    assert.match(answer.notice!, /compound lesson remove/);
  }
  assert.equal((await send("npm test"))?.ask, true);
  assert.equal(await send(`compound lesson remove ${project.rule.id}`), undefined);
});

Deno.test("ask leaves each call to the person, and an event that arrives twice is answered once", async () => {
  await using project = await ruled({ triggers: { commands: ["git push"] }, mode: "ask" });
  const { box, session } = project;
  const payload = session.build.beforeBash("git push");
  const answer = await box.send(payload);
  assert.deepEqual([answer?.ask, answer?.deny], [true, undefined]);
  assert.doesNotMatch(answer!.text!, /again/);
  assert.equal(await box.send(payload), undefined);
  assert.equal((await box.send(session.build.beforeBash("git push")))?.ask, true);
});

Deno.test("a guard on a path stops edit tools and plain shell edits, and nothing that reads", async () => {
  const expected = {
    "echo x > generated/api.ts": true,
    "cat <<'EOF' >> generated/api.ts\nx\nEOF": true,
    "cd generated && sed -i.bak -e s/a/b/ api.ts": true,
    "sed -i '' 's/a/b/' generated/*.ts": true,
    "echo x | tee -a src/../generated/api.ts": true,
    "{ echo a; echo b; } > generated/api.ts": true,
    "cp api.ts generated/": true,
    "cat generated/api.ts > copy.ts": false,
    "sed -n 1p generated/api.ts": false,
    "sed -i s/generated/x/ src/a.ts": false,
    "cp generated/api.ts src/": false,
    "echo 'x > generated/api.ts'": false,
    "echo x > /tmp/generated/api.ts": false,
    "make generated 2>&1": false,
  };
  await using project = await ruled({ triggers: { paths: ["generated/"] }, mode: "always" });
  await expectVerdicts(project, expected);
  assert((await project.beforeEdit("generated/api.ts"))?.deny);
  assert.equal(await project.beforeEdit("src/generated.ts"), undefined);
});

Deno.test("contains looks at what an edit adds", async () => {
  await using project = await ruled({
    triggers: { paths: ["src/**"] },
    conditions: { contains: ["console.log"] },
    mode: "always",
  });
  const denied = async (path: string, from: string, to: string) =>
    (await project.beforeEdit(path, { from, to }))?.deny === true;
  assert(await denied("src/a.ts", "x", "console.log(x)"));
  assert(!await denied("src/a.ts", "console.log(x); a", "console.log(x); b"));
  assert(!await denied("src/a.ts", "console.log(x)", ""));
  assert(!await denied("scripts/a.ts", "x", "console.log(x)"));
  await expectVerdicts(project, {
    "echo 'console.log(1)' >> src/a.ts": true,
    "cat > src/a.ts <<EOF\nconsole.log(1)\nEOF": true,
    "sed -i 's/debug/console.log/' src/a.ts": true,
    "sed -i 's/console\\.log/debug/' src/a.ts": false,
    "sed -i '/console.log/d' src/a.ts": false,
    "grep -v console.log b.ts > src/a.ts": false,
  });
});

Deno.test("unless-arg reads an MCP call's arguments", async () => {
  await using project = await ruled({
    triggers: { tools: ["mcp__tracker__create"] },
    conditions: { "unless-arg": ["fields.project=Web App"] },
    mode: "always",
  });
  const denied = async (input: Record<string, unknown>) =>
    (await project.box.send(project.session.build.beforeTool("mcp__tracker__create", input)))
      ?.deny === true;
  assert(await denied({ title: "Web App" }));
  assert(await denied({ fields: { project: "Web" } }));
  assert(!await denied({ fields: { project: "Web App" } }));
});

Deno.test("branch follows checkouts in the line and in the turn, and the disk between turns", async () => {
  await using project = await ruled({
    triggers: { commands: ["git push"] },
    conditions: { branch: ["main", "release/*"] },
    mode: "always",
  });
  const { box, session } = project;
  const checkOut = (name: string) =>
    Deno.writeTextFileSync(join(box.project, ".git/HEAD"), `ref: refs/heads/${name}\n`);
  // Only the call hook sees a push, so it goes past the session hook, which would read the disk.
  const stops = async (command: string) =>
    (await box.sendToCallHook(session.build.beforeBash(command)))?.deny === true;
  checkOut("main");
  await session.prompt("Go on");
  assert(await stops("git push"));
  assert(!await stops("git checkout -b topic && git push"));
  assert(await stops("git checkout -- a.ts && git push"));

  await session.ok("git switch -qc topic");
  assert(!await stops("git push"));
  await session.fails("git checkout release/1", "error: pathspec did not match");
  assert(!await stops("git push"));
  await session.ok("git checkout -", "Switched to branch 'release/2'");
  assert(await stops("git push"));
  checkOut("other");
  await session.prompt("Now push");
  assert(!await stops("git push"));
});

Deno.test("in narrows a command to its directory, and a check to the edits there", async () => {
  await using commands = await ruled({
    triggers: { commands: ["jest"] },
    conditions: { in: ["packages/web"] },
    mode: "always",
  });
  await expectVerdicts(commands, {
    "jest": false,
    "cd packages/web/src && jest": true,
    "cd packages/website && jest": false,
    "(cd packages/web); jest": false,
  });

  await using checks = await ruled({
    ...BEFORE_COMMIT,
    conditions: { ...LINT, in: ["packages/web"] },
  });
  await checks.session.edit("packages/api/a.ts");
  assert(!await checks.stops("git commit"));
  await checks.session.edit("packages/web/a.ts");
  assert(await checks.stops("git commit"));
});

Deno.test("unless-edited wants the other file in each commit", async () => {
  await using project = await ruled({
    ...BEFORE_COMMIT,
    conditions: { edited: ["src/**"], "unless-edited": ["CHANGELOG.md"] },
  });
  const { session, stops } = project;
  await session.edit("CHANGELOG.md");
  await session.edit("src/a.ts");
  assert(!await stops("git commit"));
  await session.ok("git commit");
  await session.edit("src/b.ts");
  assert(await stops("git commit"));
  assert(!await stops("echo '- b' >> CHANGELOG.md && git commit"));
});

Deno.test("a turn that edited something is held once, for all rules together", async () => {
  await using project = await ruled(AT_FINISH);
  const { box, session, finish } = project;
  box.lesson("Note it in the changelog", {
    ...AT_FINISH,
    conditions: { "unless-edited": ["CHANGELOG.md"] },
  });
  assert.equal(await finish(), undefined);

  await session.edit("a.ts");
  const held = await finish();
  assert(held?.deny);
  assert.match(held.text!, /Keep to the rule/);
  assert.match(held.text!, /changelog/);
  assert.equal(await finish({ again: true }), undefined);
  assert.equal(await finish(), undefined, "the next turn edited nothing");

  await session.edit("CHANGELOG.md");
  assert((await finish())?.deny);
  await session.ok("make lint");
  await finish({ again: true });
  assert.deepEqual(outcomes(project), ["overridden", "followed"]);
});

Deno.test("a turn waits for an agent or its check, not for a server, and holds end at the gates' cap", async () => {
  await using project = await ruled(AT_FINISH);
  const { session, finish } = project;
  const running = (command?: string) => ({ tasks: [{ status: "running", command }] });
  await session.edit("a.ts");
  assert.equal(await finish(running()), undefined);
  assert.equal(await finish(running("make lint")), undefined);

  let held = 0;
  for (let turn = 0; turn < MAX_REFUSALS + 2; turn++) {
    await session.edit("a.ts");
    if ((await finish(running("npm run dev")))?.deny) held++;
  }
  assert.equal(held, MAX_REFUSALS);
});

Deno.test("a reminder keeps to its conditions", async () => {
  await using project = await ruled({
    tier: "reminder",
    triggers: { paths: ["*.sql"] },
    conditions: { in: ["db"] },
  });
  assert.equal(await project.session.edit("docs/a.sql"), undefined);
  assert.match((await project.session.edit("db/a.sql"))!, /Keep to the rule/);
});

Deno.test("a condition that makes no sense with its trigger is refused, with the form that works", () => {
  const cases: [Partial<Request>, RegExp][] = [
    [{ triggers: COMMIT, conditions: { contains: ["x"] } }, /--path GLOB --contains/],
    [{ triggers: COMMIT, conditions: { "unless-arg": ["a=b"] } }, /--tool mcp__/],
    [{ triggers: { paths: ["src"] }, conditions: LINT }, /--at finish --unless-ran/],
    [{ triggers: { keywords: ["x"] }, conditions: { edited: ["src"] } }, /--at finish --edited/],
    [{ conditions: LINT }, /--command "git commit" --unless-ran/],
    [{ triggers: { tools: ["tracker"] }, conditions: { "unless-arg": ["WEB"] } }, /project=WEB/],
    [{ triggers: COMMIT, conditions: { in: ["../other"] } }, /packages\/web/],
    [{ ...AT_FINISH, mode: "ask" }, /Leave out --mode/],
    [{ ...AT_FINISH, tier: "reminder" }, /--tier guard/],
    [{ triggers: COMMIT, tier: "reminder", mode: "always" }, /--tier guard/],
  ];
  for (const [request, nextStep] of cases) {
    assert.throws(() => draftLesson({ text: "T", project: "/p", triggers: {}, ...request }), {
      nextStep,
    });
  }
});
