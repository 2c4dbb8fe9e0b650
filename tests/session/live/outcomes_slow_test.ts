import assert from "node:assert/strict";
import { DAY_MS } from "../../../lib/base/limits.ts";
import { deliveriesOf } from "../../../lib/learn/lessons/deliver.ts";
import type { Lesson } from "../../../lib/learn/lessons/lesson.ts";
import { suggestions } from "../../../lib/learn/lessons/suggestions.ts";
import { isSuspended, resume } from "../../../lib/learn/lessons/suspension.ts";
import { accept } from "../../../lib/learn/queue/decide.ts";
import { draftOf } from "../../../lib/skills/forge/scratch.ts";
import { finish, start, writeSkill } from "../../skills/forge/support.ts";
import { type Live, live } from "../../support/live.ts";
import { NO_SCRIPT, npmThenPnpm } from "../../support/stories.ts";
import { transcript } from "../../support/transcripts.ts";

async function mined(
  box: Live,
  tier?: "guard",
  story = npmThenPnpm({ cwd: box.project }),
): Promise<Lesson> {
  story.write(box.projects);
  return accept(box.workspace, (await box.learn())[0]!, { tier }).lesson;
}

const outcomes = (box: Live, { id }: Lesson) =>
  deliveriesOf(box.store, id).map(({ outcome }) => outcome);

Deno.test("a reminder is followed, repeated or unknown, by what the agent does next", async () => {
  await using box = await live();
  const lesson = await mined(box);

  for (const next of ["pnpm test --watch=false", "npm test", "git commit -m x"]) {
    const session = await box.session();
    await session.fails("npm test", NO_SCRIPT);
    await session.ok("cat package.json");
    await (next === "npm test" ? session.fails(next, NO_SCRIPT) : session.ok(next));
  }

  assert.deepEqual(outcomes(box, lesson), ["followed", "repeated", "unknown"]);
});

Deno.test("only the agent that got a lesson can follow it, and only soon", async () => {
  await using box = await live();
  const lesson = await mined(box);
  const session = await box.session();
  await session.fails("npm test", NO_SCRIPT);

  await (await box.session({ session: session.id, agent: "a1" })).ok("pnpm test");
  for (let n = 0; n < 8; n++) await session.ok(`touch ${n}`);
  await session.ok("pnpm test");

  assert.deepEqual(outcomes(box, lesson), ["unknown"]);
});

Deno.test("a guard is followed, or repeated when the call is made again and fails", async () => {
  await using box = await live();
  const lesson = await mined(box, "guard");
  const [heeds, insists] = [await box.session(), await box.session()];

  await heeds.before("npm test");
  await heeds.ok("pnpm test");
  await insists.before("npm test");
  await insists.fails("npm test", NO_SCRIPT);

  assert.deepEqual(outcomes(box, lesson), ["followed", "repeated"]);
});

Deno.test("a lesson contradicted in two sessions running is suspended until it is brought back", async () => {
  await using box = await live();
  const lesson = await mined(box);
  const works = async () => await (await box.session()).ok("npm test");

  await works();
  const between = await box.session();
  await between.fails("npm test", NO_SCRIPT);
  await between.ok("pnpm test");
  await works();
  assert(!isSuspended(box.store, lesson.id));
  await works();

  assert.deepEqual(outcomes(box, lesson), [
    "contradicted",
    "followed",
    "contradicted",
    "contradicted",
  ]);
  assert.equal(await works(), undefined);
  assert.equal(await (await box.session()).fails("npm test", NO_SCRIPT), undefined);
  assert.deepEqual(suggestions(box.store).map(({ kind }) => kind), ["suspended"]);

  box.store.run("UPDATE deliveries SET at = at - 60000");
  resume(box.store, lesson.id);
  await new Promise((resolve) => setTimeout(resolve, 2));
  assert(await works());
  assert(!isSuspended(box.store, lesson.id));
});

Deno.test("a success behind a pipe or after the recovery step contradicts nothing", async () => {
  await using box = await live();
  const story = transcript({ cwd: box.project })
    .fails("ship build", "error: the client is out of date. Run `ship generate` first")
    .bash("ship generate && ship build");
  const lesson = await mined(box, undefined, story);

  await (await box.session()).ok("ship build | tail -1");
  const prepared = await box.session();
  await prepared.ok("ship generate");
  await prepared.ok("ship build");
  await (await box.session()).ok("ship build");

  assert.deepEqual(outcomes(box, lesson), ["unknown", "unknown", "contradicted"]);
});

Deno.test("a lesson written by hand is never contradicted, and is followed by the command it names", async () => {
  await using box = await live();
  const lesson = box.lesson("Use pnpm test here", { triggers: { commands: ["npm test"] } });

  for (const next of ["npm test", "npm test", "pnpm test"]) {
    const session = await box.session();
    await session.ok("npm test");
    await session.ok(next);
  }

  assert.deepEqual(outcomes(box, lesson), ["unknown", "unknown", "followed"]);
});

Deno.test("the record suggests a guard, a removal and a skill", async () => {
  await using box = await live();
  const ignored = await mined(box);
  const steps = ["one", "two", "three"].map((name) =>
    box.lesson(name, { triggers: { commands: [name] } })
  );
  for (let n = 0; n < 3; n++) {
    const session = await box.session();
    await session.fails("npm test", NO_SCRIPT);
    await session.fails("npm test", NO_SCRIPT);
  }
  for (let n = 0; n < 2; n++) {
    const session = await box.session();
    for (const { text } of steps) await session.ok(text);
  }
  const suggested = (now?: number) =>
    suggestions(box.store, now).map(({ kind, lessons }) => [kind, ...lessons.map(({ id }) => id)]);

  assert.deepEqual(suggested(), [["guard", ignored.id], ["skill", ...steps.map(({ id }) => id)]]);
  const forge = start(box.workspace, "tag", { from: steps[0]!.id });
  writeSkill(draftOf(forge), "tag");
  finish(box.workspace, forge);
  assert.deepEqual(suggested(), [["guard", ignored.id]]);
  assert.equal(suggested(Date.now() + 89 * DAY_MS).filter(([kind]) => kind === "remove").length, 0);
  assert.equal(suggested(Date.now() + 91 * DAY_MS).filter(([kind]) => kind === "remove").length, 3);
});

Deno.test("the holdout withholds reminders in its share of sessions, logs that, and spares guards", async () => {
  await using box = await live();
  const lesson = box.lesson("Use pnpm test", { triggers: { commands: ["npm test"] } });
  box.lesson("Never on Fridays", { tier: "guard", triggers: { commands: ["deploy"] } });
  box.configure({ "lessons.holdout": 0.25 });

  let silent = 0;
  for (let n = 0; n < 200; n++) {
    const session = await box.session({ session: `session-${n}` });
    if (!await session.ok("npm test")) silent++;
    assert(await session.before("deploy"));
  }

  assert(silent > 35 && silent < 65, `${silent} of 200`);
  const withheld = deliveriesOf(box.store, lesson.id).filter(({ form }) => form === "withheld");
  assert.deepEqual(withheld.map(({ bytes }) => bytes), Array(silent).fill(0));
});

const NO_UPSTREAM =
  "fatal: The current branch f has no upstream branch.\nUse\n\n    git push --set-upstream origin f";
const NO_ARCH = "Makefile:1: *** ARCH is not set.  Stop.";
const NO_PYTEST = "bash: pytest: command not found";
const RESPELLED = [
  ["git push", NO_UPSTREAM, "git push --set-upstream origin f", "git push -u origin g", "unknown"],
  ["git push", NO_UPSTREAM, "git push --set-upstream origin f", "git push origin g", "unknown"],
  ["make", NO_ARCH, "ARCH=arm make", "export ARCH=arm; make", "unknown"],
  ["make", NO_ARCH, "make ARCH=arm", "make ARCH=x86", "followed"],
  [
    "pytest",
    NO_PYTEST,
    "source .venv/bin/activate && pytest",
    ". .venv/bin/activate && pytest",
    "followed",
  ],
] as const;

for (const [bad, error, fix, respelled, outcome] of RESPELLED) {
  Deno.test(`\`${respelled}\` does not contradict the lesson to use \`${fix}\``, async () => {
    await using box = await live();
    const story = transcript({ cwd: box.project }).fails(bad, error).bash(fix);
    const lesson = await mined(box, "guard", story);

    const [stopped, prepared] = [await box.session(), await box.session()];
    await stopped.before(bad);
    await stopped.ok(respelled);
    await prepared.ok(respelled);
    await prepared.ok(bad);
    await (await box.session()).ok(bad);

    assert.deepEqual(outcomes(box, lesson), [outcome, "unknown", "contradicted"]);
  });
}

Deno.test("a call that works once its failure was repaired contradicts nothing", async () => {
  await using box = await live();
  const lesson = await mined(box);

  for (const between of ["npm pkg set scripts.test=vitest", "cat package.json"]) {
    const session = await box.session();
    await session.fails("npm test", NO_SCRIPT);
    await session.ok(between);
    await session.ok("npm test");
  }

  assert.deepEqual(outcomes(box, lesson), ["unknown", "contradicted"]);
});

Deno.test("a guard on a tool is repeated when the tool is called again and fails", async () => {
  await using box = await live();
  const lesson = box.lesson("Name the database", {
    tier: "guard",
    triggers: { tools: ["mcp__db"] },
  });
  const { build } = await box.session();

  await box.send(build.beforeTool("mcp__db__query", {}));
  await box.send(build.failedTool("mcp__db__query", {}, "Missing required parameter: database"));

  assert.deepEqual(outcomes(box, lesson), ["repeated"]);
});

Deno.test("a reminder that knows only an error is suggested as a guard with a command to stop", async () => {
  await using box = await live();
  const { id } = box.lesson("Mind the scripts", { triggers: { errors: ["Missing script"] } });
  for (let n = 0; n < 3; n++) {
    const session = await box.session();
    await session.fails("npm test", NO_SCRIPT);
    await session.fails("npm test", NO_SCRIPT);
  }

  assert.deepEqual(suggestions(box.store).map(({ command }) => command), [
    `compound lesson edit ${id} --tier guard --command CMD`,
  ]);
});

Deno.test("an old lesson that has only just arrived, by a file or an import, is not unused", async () => {
  await using box = await live();
  await using old = await live();
  old.lesson("Old advice", { scope: "global", triggers: { commands: ["make"] } });
  old.store.run("UPDATE lessons SET created = 0");
  await old.compound("export", `${old.root}/all.jsonl`);
  Deno.mkdirSync(`${box.project}/.claude/lessons`, { recursive: true });
  Deno.writeTextFileSync(
    `${box.project}/.claude/lessons/old.md`,
    "---\ncommands: make\ndate: 2020-01-01\n---\nTeam advice\n",
  );

  await box.compound("import", `${old.root}/all.jsonl`);
  await box.session();

  const unused = (now: number) =>
    suggestions(box.store, now).map(({ lessons }) => lessons[0]!.text);
  assert.deepEqual(unused(Date.now()), []);
  assert.deepEqual(unused(Date.now() + 91 * DAY_MS), ["Old advice"]);
});
