import assert from "node:assert/strict";
import { join } from "node:path";
import { allLessons } from "../../../lib/learn/lessons/catalog.ts";
import { listCandidates } from "../../../lib/learn/queue/candidates.ts";
import { accept } from "../../../lib/learn/queue/decide.ts";
import { findMarkers, timesSeen } from "../../../lib/learn/queue/markers.ts";
import { type Live, live } from "../../support/live.ts";
import { payloads } from "../../support/payloads.ts";
import { NO_SCRIPT, npmThenPnpm, USE_PNPM_PLAIN } from "../../support/stories.ts";
import { transcript } from "../../support/transcripts.ts";

const queue = ({ store }: Live) => listCandidates({ index: store, own: store });
const nudges = ({ store }: Live) =>
  store.all<{ kind: string; taken: number | null }>("SELECT kind, taken FROM nudges").map((
    { kind, taken },
  ) => [kind, taken !== null]);
const MARKED =
  "Done.\n\n★ Skill candidate: Reset the database\nbefore each end-to-end run.\n\nAnything else?";

Deno.test("a recovery is offered to the agent once, with the command that keeps it", async () => {
  await using box = await live();
  const first = await box.session({ session: (await box.session()).id, agent: "a1" });

  assert.equal(await first.fails("npm test", NO_SCRIPT), undefined);
  const offer = await first.ok("pnpm test");

  const [candidate] = queue(box);
  assert(
    offer!.includes(USE_PNPM_PLAIN) &&
      offer!.endsWith(`\`compound queue accept ${candidate!.id}\``),
    offer,
  );
  assert(!offer!.includes("\n"));

  const second = await box.session();
  await second.fails("npm test", NO_SCRIPT);
  assert.equal(await second.ok("pnpm test"), undefined);
  assert.equal(queue(box)[0]!.status, "confirmed");

  assert.deepEqual(nudges(box), [["offer", false]]);
  accept(box.workspace, queue(box)[0]!);
  assert.deepEqual(nudges(box), [["offer", true]]);
});

Deno.test("a session gets three offers at most, and none with offers off", async () => {
  await using box = await live();
  const offered = async (names: string[]) => {
    const session = await box.session();
    let count = 0;
    for (const name of names) {
      await session.fails(`${name} run`, `bash: ${name}: command not found`);
      if (await session.ok(`${name}3 run`)) count++;
    }
    return count;
  };

  assert.equal(await offered(["alpha", "bravo", "charlie", "delta"]), 3);
  box.configure({ "nudge.offers": false });
  assert.equal(await offered(["echoes"]), 0);
  assert.equal(queue(box).length, 5);
});

Deno.test("learning from a transcript adds nothing to what the hooks recorded of it", async () => {
  await using box = await live();
  const story = npmThenPnpm({ cwd: box.project }).say(MARKED);
  const { build } = await box.session({ session: story.session });
  await box.send(build.failedBash("npm test", NO_SCRIPT, { toolUseId: story.toolUseIds[0] }));
  await box.send(build.afterBash("pnpm test", { toolUseId: story.toolUseIds[1] }));
  await box.send(build.stop(MARKED));
  await box.send(build.stop(MARKED));
  const tally = () => [
    box.store.all("SELECT 1 FROM calls").length,
    queue(box).map(({ source, evidence }) => [source, timesSeen(evidence)]).sort(),
  ];
  assert.deepEqual(tally(), [2, [["failure", 1], ["marker", 1]]]);

  story.write(box.projects);
  await box.learn();

  assert.deepEqual(tally(), [2, [["failure", 1], ["marker", 1]]]);
});

Deno.test("a marker from the middle of a turn is queued before a compaction, and repeats are counted", async () => {
  await using box = await live();
  const story = transcript({ cwd: box.project }).prompt("Go").say("Starting.").say(MARKED).bash(
    "ls",
  );
  const { build } = await box.session({ session: story.session });
  story.write(box.projects);

  await box.send(build.preCompact());
  assert.deepEqual(queue(box).map(({ text, project }) => [text, project]), [
    ["Reset the database before each end-to-end run.", box.project],
  ]);

  story.say(MARKED).append(box.projects);
  await box.send(build.sessionEnd());
  await box.send((await box.session()).build.stop(MARKED));
  assert.deepEqual(queue(box).map(({ evidence, sessions }) => [timesSeen(evidence), sessions]), [[
    3,
    2,
  ]]);
  assert.equal(await box.git("status", "--porcelain", "--ignored"), "");
});

Deno.test("a marker is found however it is decorated, and not where it is only spoken of", () => {
  const found = (text: string) =>
    findMarkers({ session: "s", agent: "", cwd: "/", at: 0 }, "m", text).map((marker) =>
      marker.text
    );

  assert.deepEqual(found("**★ Skill candidate:** Tag, then push.\r\n\r\nBye"), ["Tag, then push."]);
  assert.deepEqual(found("> ★ Skill candidate: One\n> and two\n>\n> Bye"), ["One and two"]);
  assert.deepEqual(found("- ★ Skill candidate: A.\n- ★ Skill candidate: B."), ["A.", "B."]);
  assert.deepEqual(found('Start it with "★ Skill candidate:" if so.'), []);
  assert.deepEqual(found("```\n★ Skill candidate: an example\n```"), []);
  assert.deepEqual(found("★ Skill candidate:"), []);
  assert.deepEqual(found("★ Skill candidate: None."), []);
  assert.deepEqual(found("**★ Skill candidate: All bold.**"), ["All bold."]);
  assert.deepEqual(found("1. ★ Skill candidate: A.\n2. ★ Skill candidate: B."), ["A.", "B."]);
  assert.deepEqual(found("★ Skill candidate: 先重置。★ Skill candidate: 再测试"), [
    "先重置。",
    "再测试",
  ]);
  assert.deepEqual(found("★ Skill candidate: Steps:\n\n1. Tag\n2. Push\n\nBye"), [
    "Steps: 1. Tag 2. Push",
  ]);
  assert.deepEqual(found("★ Skill candidate: Run\n```\nmake\n\nls\n```\nfirst."), [
    "Run ``` make ls ``` first.",
  ]);
});

Deno.test("insight blocks are listed only when asked for, and then the earlier ones too", async () => {
  await using box = await live();
  const insight = "`★ Insight ───────`\nThe cache is keyed by branch.\n`───────────`";

  await box.send((await box.session()).build.stop(insight));
  assert.deepEqual(queue(box), []);
  box.configure({ "capture.insights": true });
  assert.deepEqual(queue(box).map(({ source, text }) => [source, text]), [[
    "insight",
    "The cache is keyed by branch.",
  ]]);
});

Deno.test("the agent is asked after 12 and 24 edits, and a wide session leaves one audit", async () => {
  await using box = await live();
  const asked = async (edits: number, files: number) => {
    const session = await box.session();
    const at = [];
    for (let n = 1; n <= edits; n++) if (await session.edit(`file-${n % files}.ts`)) at.push(n);
    await box.send(session.build.stop(MARKED));
    await box.send(session.build.sessionEnd());
    return at;
  };
  const audits = () => queue(box).filter(({ source }) => source === "audit").length;

  assert.deepEqual([await asked(23, 8), audits()], [[12], 0]);
  assert.deepEqual([await asked(24, 7), audits()], [[12, 24], 0]);
  assert.deepEqual(nudges(box), [["checkpoint", true], ["checkpoint", false], [
    "checkpoint",
    true,
  ]]);
  assert.deepEqual([await asked(40, 8), audits()], [[12, 24], 1]);
  box.configure({ "checkpoint.edits": 0, "checkpoint.audit": false });
  assert.deepEqual([await asked(40, 8), audits()], [[], 1]);
});

Deno.test("with the pointer on, a prompt that shares rare words with a skill gets one pointer", async () => {
  await using box = await live();
  const install = (folder: string, name: string, fields: string) => {
    Deno.mkdirSync(join(folder, "skills", name), { recursive: true });
    Deno.writeTextFileSync(join(folder, "skills", name, "SKILL.md"), `---\n${fields}\n---\n`);
  };
  install(
    box.host,
    "rotate",
    "description: >\n  Use when the user wants to renew\n  expired certificates on a server",
  );
  install(
    join(box.project, ".claude"),
    "logs",
    "description: Use when the user wants the logs of a server",
  );
  install(box.host, "hidden", "description: Purge stale snapshots\ndisable-model-invocation: true");
  const request = "Renew the certificate, please";

  assert.equal(await (await box.session()).prompt(request), undefined);
  box.configure({ "nudge.skills": true });
  const session = await box.session();
  assert.equal(await session.prompt("The user wants a server"), undefined);
  assert.equal(await session.prompt("Purge stale snapshots"), undefined);
  assert.match((await session.prompt(request))!, /"rotate"/);
  assert.equal(await session.prompt(`${request}!`), undefined);

  await box.send(session.build.afterSkill("rotate"));
  assert.deepEqual(nudges(box), [["pointer", true]]);
});

Deno.test("the queue is mentioned to a person who is there, never to the model, and not twice", async () => {
  await using box = await live();
  const { build } = await box.session();
  assert.equal(await box.send(build.sessionStart(), { attended: true }), undefined);
  await box.send(build.stop(MARKED));

  assert.equal(await box.send(build.sessionStart()), undefined);
  assert.deepEqual(await box.send(build.sessionStart(), { attended: true }), {
    notice: "compound: 1 marker waiting. See `compound queue list`.",
  });
  assert.equal(await box.send(build.sessionStart(), { attended: true }), undefined);
});

Deno.test("with guard.auto, a candidate that is confirmed live is a guard in the next session", async () => {
  await using box = await live();
  box.configure({ "guard.auto": true });
  for (let n = 0; n < 2; n++) {
    const session = await box.session();
    assert.equal(await session.before("npm test"), undefined);
    await session.fails("npm test", NO_SCRIPT);
    await session.ok("pnpm test");
  }

  assert((await (await box.session()).before("npm test"))!.includes(USE_PNPM_PLAIN));
  assert.equal(allLessons(box.store).length, 1);
});

Deno.test("a fix that a teammate has shared is neither offered nor queued", async () => {
  await using author = await live();
  npmThenPnpm({ cwd: author.project }).write(author.projects);
  const { id } = accept(author.workspace, (await author.learn())[0]!).lesson;
  await author.compound("lesson", "share", id);
  await using box = await live();
  Deno.renameSync(join(author.project, ".claude"), join(box.project, ".claude"));

  const session = await box.session();
  for (let n = 0; n < 2; n++) {
    await session.fails("npm test", NO_SCRIPT);
    assert.equal(await session.ok("pnpm test"), undefined);
  }

  assert.deepEqual(queue(box).map(({ verdict }) => verdict), ["accepted"]);
});

Deno.test("a broken lesson file in a worktree that the agent went into is named at the stop", async () => {
  await using box = await live();
  const { build } = await box.session();
  const cwd = await box.worktree("other");
  Deno.mkdirSync(join(cwd, ".claude/lessons"), { recursive: true });
  Deno.writeTextFileSync(join(cwd, ".claude/lessons/bad.md"), "---\ncomands: make\n---\nText\n");

  assert.match((await box.send(build.stop("Done.", { cwd })))!.notice!, /skipped .*bad\.md:2/);
  assert.equal(await box.send(build.stop("Done.", { cwd })), undefined);
});

Deno.test("a recovery that only the transcript has is mined when its session ends", async () => {
  await using box = await live();
  for (let n = 0; n < 2; n++) {
    const told = npmThenPnpm({ cwd: box.project });
    const { build } = await box.session({ session: told.session });
    await box.send(build.sessionEnd({ transcript: told.write(box.projects) }));
  }

  const answer = await box.send(payloads(box).sessionStart(), { attended: true });

  assert.match(answer!.notice!, /1 confirmed candidate waiting/);
});
