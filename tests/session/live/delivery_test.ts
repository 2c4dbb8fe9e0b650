import assert from "node:assert/strict";
import { join } from "node:path";
import { deliveriesOf } from "../../../lib/learn/lessons/deliver.ts";
import { accept } from "../../../lib/learn/queue/decide.ts";
import { live } from "../../support/live.ts";
import { transcript } from "../../support/transcripts.ts";

const onNpmTest = { triggers: { commands: ["npm test"] } };

Deno.test("a reminder arrives with the result, as a dated record, and never before the call", async () => {
  await using box = await live();
  box.lesson("Use pnpm test", onNpmTest);
  box.lesson("Prefer rg", { scope: "global", triggers: { commands: ["grep"] } });
  const session = await box.session();

  assert.equal(await session.before("npm test"), undefined);
  const answer = await box.send(session.build.afterBash("npm test"));

  assert.match(
    answer!.text!,
    /^Lesson recorded for this project on \d{4}-\d\d-\d\d: Use pnpm test$/,
  );
  assert.equal(answer!.deny, undefined);
  assert.match(answer!.notice!, /^compound reminded Claude .*Use pnpm test$/);
  assert.match((await session.ok("grep -r x ."))!, /^Lesson recorded for all projects on /);
});

Deno.test("each kind of trigger fires on its own kind of event", async () => {
  await using box = await live();
  box.lesson("by error", { triggers: { errors: ["Disk Quota"] } });
  box.lesson("by keywords", { triggers: { keywords: ["deploy", "staging"] } });
  box.lesson("by path", { triggers: { paths: ["db/*.sql"] } });
  box.lesson("by server", { triggers: { tools: ["mcp__tracker"] } });
  box.lesson("by skill", { triggers: { tools: ["release"] } });
  const session = await box.session();
  const { build } = session;

  assert.equal(await session.ok("cat log", "disk quota exceeded"), undefined);
  assert.match((await session.fails("make", "write: disk quota exceeded"))!, /by error/);
  assert.equal(await session.prompt("deploy it"), undefined);
  assert.equal(
    await session.prompt("<task-notification>deploy staging</task-notification>"),
    undefined,
  );
  assert.match((await session.prompt("Deploy it to staging."))!, /by keywords/);
  assert.equal(await session.edit("src/db/a.sql"), undefined);
  assert.match((await session.edit("db/a.sql"))!, /by path/);
  assert.match((await box.send(build.afterTool("mcp__tracker__search", {})))!.text!, /by server/);
  assert.match((await box.send(build.afterSkill("tools:release")))!.text!, /by skill/);
});

Deno.test("a reminder comes once for each agent and session, and again after a compaction", async () => {
  await using box = await live();
  box.lesson("Use pnpm test", onNpmTest);
  const main = await box.session();
  const helper = await box.session({ session: main.id, agent: "a1" });

  assert(await main.ok("npm test"));
  assert.equal(await main.ok("npm test"), undefined);
  assert(await helper.ok("npm test"));
  assert(await (await box.session()).ok("npm test"));

  await box.send(main.build.sessionStart({ source: "compact" }));
  assert(await main.ok("npm test"));
  assert.equal(await helper.ok("npm test"), undefined);
});

Deno.test("an event gets the two most specific reminders, however often it is reported", async () => {
  await using box = await live();
  box.lesson("any npm", { triggers: { commands: ["npm"] } });
  box.lesson("this error", { triggers: { errors: ["missing script"] } });
  box.lesson("npm test", onNpmTest);
  const { build } = await box.session();
  const failure = build.failedBash("npm test", "Missing script");

  const lines = (await box.send(failure))!.text!.split("\n");

  assert.deepEqual(lines.map((line) => line.split(": ")[1]), ["this error", "npm test"]);
  assert.equal(await box.send(failure), undefined);
  assert.match((await box.send(build.afterBash("npm ci")))!.text!, /any npm/);
});

Deno.test("an event with no id is acted on", async () => {
  await using box = await live();
  box.lesson("first", { triggers: { commands: ["one"] } });
  box.lesson("second", { triggers: { commands: ["two"] } });
  const { build } = await box.session({ fields: { tool_use_id: undefined } });

  assert(await box.send(build.afterBash("one")));
  assert(await box.send(build.afterBash("two")));
  assert.equal(box.store.all("SELECT 1 FROM calls").length, 2);
});

Deno.test("reminders stop at the session's budget, and what is logged is what was sent", async () => {
  await using box = await live();
  const lessons = [1, 2, 3, 4].map((n) =>
    box.lesson(`${"é".repeat(100)} ${n}`, { triggers: { commands: [n < 3 ? "both" : `tool${n}`] } })
  );
  box.configure({ "lessons.budget": 500 });
  const session = await box.session();

  const sent = [await session.ok("both"), await session.ok("tool3"), await session.ok("tool4")];

  assert.deepEqual(sent.map(Boolean), [true, true, false]);
  const logged = lessons.flatMap(({ id }) => deliveriesOf(box.store, id));
  const sum = (key: "bytes" | "characters") => logged.reduce((total, row) => total + row[key], 0);
  assert.equal(sum("characters"), sent.join("").length);
  assert.equal(sum("bytes"), new TextEncoder().encode(sent.join("")).length);
});

Deno.test("a bad setting counts as its default", async () => {
  await using box = await live();
  box.lesson("Use pnpm test", onNpmTest);
  box.configure({ "lessons.budget": -1, "lessons.holdout": "all" });

  assert(await (await box.session()).ok("npm test"));
});

Deno.test("500 lessons and 200 calls that match none of them add no bytes", async () => {
  await using box = await live();
  box.store.transaction(() => {
    for (let n = 0; n < 500; n++) {
      const triggers = [{ commands: [`git task-${n}`] }, { errors: [`trouble ${n}!`] }][n % 2]!;
      box.lesson(`Lesson ${n}`, { triggers, tier: n % 4 === 0 ? "guard" : "reminder" });
    }
  });
  const session = await box.session();

  for (let n = 0; n < 200; n++) {
    const command = `git log -${n} && echo "git task-${n}" # git task-${n}`;
    assert.equal(await session.before(command), undefined);
    assert.equal(await session.ok(command, `trouble ${n}!`), undefined);
  }
});

Deno.test("bare make is stopped once with the working form, and the right make and echo make pass", async () => {
  await using box = await live();
  box.lesson("Build with `make ARCH=arm64 STATIC=1`", {
    tier: "guard",
    triggers: { commands: ["make"] },
  });
  const session = await box.session();

  assert.equal(await session.before("echo make"), undefined);
  assert.equal(await session.before("make STATIC=1 -j4 ARCH=arm64"), undefined);
  const answer = await box.send(session.build.beforeBash("cd src && make"));
  assert.equal(answer!.deny, true);
  assert.match(answer!.text!, /make ARCH=arm64 STATIC=1[^]*make it again and it will go through/);
  assert.equal(await session.before("cd src && make"), undefined);

  await box.send(session.build.preCompact());
  assert(await session.before("make ARCH=arm64"));
});

Deno.test("a call that several guards match is stopped only once", async () => {
  await using box = await live();
  for (const n of [1, 2, 3]) box.lesson(`Reason ${n}`, { tier: "guard", ...onNpmTest });
  const session = await box.session();

  assert.equal((await session.before("npm test"))!.match(/Reason \d/g)!.length, 3);
  assert.equal(await session.before("npm test"), undefined);
});

Deno.test("a guard lets through calls that only inspect, and compound's own", async () => {
  await using box = await live();
  box.lesson("No", { tier: "guard", triggers: { commands: ["git", "compound", "cat"] } });
  const session = await box.session();

  for (const command of ["git status", "git --version", "cat a", "compound lesson remove 1"]) {
    assert.equal(await session.before(command), undefined, command);
  }
  assert(await session.before("git push"));
});

Deno.test("a lesson fires from the root, a subdirectory, a worktree and a link, and not in a namesake", async () => {
  await using box = await live();
  box.lesson("Use pnpm test", onNpmTest);
  const worktree = await box.worktree("elsewhere");
  for (const root of [box.project, worktree]) {
    Deno.mkdirSync(join(root, "src", "deep"), { recursive: true });
  }
  Deno.symlinkSync(box.project, join(box.root, "link"));
  Deno.symlinkSync(join(box.project, "src"), join(box.root, "shortcut"));
  const fires = async (cwd: string) => !!await (await box.session({ cwd })).ok("npm test");

  for (
    const cwd of [
      box.project,
      `${box.project}/src`,
      `${worktree}/src/deep`,
      `${box.root}/link/src`,
      `${box.root}/shortcut`,
    ]
  ) {
    assert(await fires(cwd), cwd);
  }
  assert(!await fires(await box.repository("other/project")));
  assert(!await fires(await box.repository("project/vendor/project")));
});

Deno.test("a call outside every known root belongs to its session's project", async () => {
  await using box = await live();
  box.lesson("Use pnpm test", onNpmTest);
  const { build } = await box.session();

  assert.equal(
    await box.send(build.afterBash("npm test", { cwd: box.home, session: "unknown" })),
    undefined,
  );
  assert(await box.send(build.afterBash("npm test", { cwd: box.home })));
});

Deno.test("failures that differ in ids and paths make one lesson, which matches a fourth", async () => {
  await using box = await live();
  const error = (n: number) =>
    `error: job 8f3a${n}c77e refused /srv/run-${n}/spec.yaml: a region is required`;
  for (const n of [1, 2, 3]) {
    transcript({ cwd: box.project }).fails(`shipit submit specs/${n}.yaml`, error(n))
      .bash(`shipit submit specs/${n}.yaml --region eu`).write(box.projects);
  }
  const [candidate, ...others] = await box.learn();
  assert.deepEqual([candidate!.sessions, others], [3, []]);
  accept(box.workspace, candidate!);

  const told = await (await box.session()).fails("shipit submit other/4.yaml", error(4));

  assert.match(told!, /--region eu/);
});
