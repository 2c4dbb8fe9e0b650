import assert from "node:assert/strict";
import { join } from "node:path";
import { DAY_MS } from "../../../lib/base/limits.ts";
import { parseCommand } from "../../../lib/base/shell/parse.ts";
import { overview } from "../../../lib/learn/mining/overview.ts";
import {
  canGuard,
  listCandidates,
  listSummaries,
  stateOf,
  triggersOf,
} from "../../../lib/learn/queue/candidates.ts";
import { captureMarker } from "../../../lib/learn/queue/capture.ts";
import { accept, acceptUnasked, decline } from "../../../lib/learn/queue/decide.ts";
import { CLOSING } from "../../../lib/learn/queue/markers.ts";
import { mentionQueue, prune, snooze } from "../../../lib/learn/queue/upkeep.ts";
import { draftOf } from "../../../lib/skills/forge/scratch.ts";
import { finish, start, writeSkill } from "../../skills/forge/support.ts";
import { live } from "../../support/live.ts";
import { NO_SCRIPT, npmThenPnpm } from "../../support/stories.ts";
import { transcript } from "../../support/transcripts.ts";

const inDays = (days: number) => Date.now() + days * DAY_MS;

Deno.test("a second session confirms a candidate, and only an unrelated project makes it global", async () => {
  await using box = await live();
  const standing = async () =>
    (await box.learn()).map(({ status, sessions, project }) => [status, sessions, project]);

  npmThenPnpm({ cwd: box.project }).fails("npm test", NO_SCRIPT).bash("pnpm test").write(
    box.projects,
  );
  assert.deepEqual(await standing(), [["unconfirmed", 1, box.project]]);
  npmThenPnpm({ cwd: await box.worktree("feature") }).write(box.projects);
  assert.deepEqual(await standing(), [["confirmed", 2, box.project]]);
  npmThenPnpm({ cwd: await box.repository("other/project") }).write(box.projects);
  assert.deepEqual(await standing(), [["confirmed", 3, null]]);
});

Deno.test("summaries are the candidates without their evidence, and count as it does", async () => {
  await using box = await live();
  const stores = { index: box.store, own: box.store };
  npmThenPnpm({ cwd: box.project }).fails("npm test", NO_SCRIPT).bash("pnpm test").write(
    box.projects,
  );
  const origin = { session: "s", agent: "", cwd: box.project, at: Date.now() };
  // The hook and the transcript both saw the first of these.
  for (const message of [`${CLOSING}1`, "first", "second"]) {
    captureMarker(
      box.store,
      { ...origin, source: "marker", text: "Tag first", message },
      box.project,
    );
  }
  await box.learn();

  const summaries = listSummaries(stores);

  assert.deepEqual(summaries, listCandidates(stores).map(({ evidence: _, ...summary }) => summary));
  assert.deepEqual(
    summaries.map(({ source, occurrences, seen }) => [source, occurrences, seen]),
    [["failure", 2, 1], ["marker", 3, 2]],
  );
});

Deno.test("where sessions recovered differently, the commonest fix wins", async () => {
  await using box = await live();
  for (const fix of ["bun test", "yarn test", "yarn test"]) {
    transcript({ cwd: box.project }).fails("npm test", NO_SCRIPT).bash(fix).write(box.projects);
  }

  assert.match((await box.learn())[0]!.text, /`yarn test`/);
});

Deno.test("a command trigger is given only while at most one match in ten is a good call", async () => {
  await using box = await live();
  for (let n = 0; n < 9; n++) npmThenPnpm({ cwd: box.project }).write(box.projects);
  transcript({ cwd: await box.repository("other") }).bash("npm test").write(box.projects);
  const afterGoodCall = async () => {
    transcript({ cwd: box.project }).bash("echo 'npm test'").bash("npm test").write(box.projects);
    return (await box.learn())[0]!;
  };

  const one = await afterGoodCall();
  assert.deepEqual([one.backtest, triggersOf(one).commands], [{ caught: 9, interrupted: 1 }, [
    "npm test",
  ]]);
  const two = await afterGoodCall();
  assert.deepEqual([two.backtest, canGuard(two)], [{ caught: 9, interrupted: 2 }, false]);
  assert.deepEqual(Object.keys(triggersOf(two)), ["signatures", "fixes"]);
  assert.throws(() => accept(box.workspace, two, { tier: "guard" }), /interrupted 2 good calls/);
  assert.deepEqual(
    accept(box.workspace, two, { tier: "guard", force: true }).lesson.triggers.commands,
    ["npm test"],
  );
});

Deno.test("only the reason that a person typed for a refusal becomes a candidate", async () => {
  await using box = await live();
  for (let n = 0; n < 2; n++) {
    transcript({ cwd: box.project })
      .prompt("No problem, don't use npm, always use pnpm instead")
      .record({
        type: "user",
        isMeta: true,
        message: { content: "Stop hook feedback: never do that" },
      })
      .record({
        type: "user",
        isCompactSummary: true,
        message: { content: "The user said: no, use yarn" },
      })
      .prompt("<task-notification>No, wrong</task-notification>")
      .tool("Bash", { command: "rm x" }, {
        content: "PreToolUse:Bash hook error: use trash",
        isError: true,
      })
      .refused("git push")
      .refused("npm install", "use pnpm")
      .write(box.projects);
  }

  assert.deepEqual((await box.learn()).map(({ text, status }) => [text, status]), [
    ['The user refused `npm install` and said: "use pnpm"', "unconfirmed"],
  ]);
});

Deno.test("the counts leave failing tests out of the repeats, and list apart what nobody fixed", async () => {
  await using box = await live();
  for (let n = 0; n < 3; n++) {
    transcript({ cwd: box.project, start: inDays(n - 5) })
      .fails("npm test", NO_SCRIPT).bash("ls").bash("pnpm test")
      .fails("pytest", "1 failed, 3 passed")
      .fails("deploy", "error: no credentials for this account")
      .write(box.projects);
  }
  await box.learn();

  const { counts, unresolved } = overview(box.store, {});

  assert.deepEqual(counts, { sessions: 3, failures: 9, repeats: 4, repeatCalls: 6 });
  assert.deepEqual(unresolved.map(({ key, sessions }) => [key, sessions]), [["deploy", 3]]);
  assert.equal(overview(box.store, { since: inDays(-3.5) }).counts.sessions, 1);
});

Deno.test("an unconfirmed candidate expires or is archived, and returns when it recurs", async () => {
  await using box = await live();
  const story = npmThenPnpm({ cwd: box.project, start: inDays(-100) });
  story.write(box.projects);
  const [candidate] = await box.learn();
  assert.deepEqual([29, 31].map((days) => stateOf(candidate!, inDays(days))), [
    "waiting",
    "expired",
  ]);

  assert.equal(prune(box.store, inDays(-101)).length, 0);
  assert.equal(prune(box.store, inDays(-99)).length, 1);
  box.store.run("UPDATE candidates SET found = 0");
  story.bash("ls").append(box.projects);
  assert.equal(stateOf((await box.learn())[0]!), "archived");

  story.fails("npm test", NO_SCRIPT).bash("pnpm test").append(box.projects);
  assert.equal(stateOf((await box.learn())[0]!), "waiting");
});

Deno.test("the queue is mentioned every three days at most, and not during a snooze", async () => {
  await using box = await live();
  for (let n = 0; n < 2; n++) npmThenPnpm({ cwd: box.project }).write(box.projects);
  await box.learn();
  const mentioned = (day: number) => mentionQueue(box.store, "compound", inDays(day)) !== undefined;

  assert.deepEqual([0, 2, 4].map(mentioned), [true, false, true]);
  snooze(box.store, 30);
  assert.deepEqual([29, 31].map(mentioned), [false, true]);
});

Deno.test("a candidate is kept in the project where it arose, under its own id", async () => {
  await using box = await live();
  const other = await box.repository("other");
  npmThenPnpm({ cwd: other }).write(box.projects);
  const [candidate] = await box.learn();

  const { lesson } = accept(box.workspace, candidate!, { tier: "note", text: "We use pnpm" });

  assert.deepEqual([lesson.id, lesson.lineage, lesson.project], [
    candidate!.id,
    candidate!.id,
    other,
  ]);
  assert.match(Deno.readTextFileSync(join(other, ".claude/rules/compound.md")), /We use pnpm/);
});

Deno.test("a declined candidate keeps its evidence and its reason", async () => {
  await using box = await live();
  npmThenPnpm({ cwd: box.project }).write(box.projects);
  decline(box.workspace, (await box.learn())[0]!, "We are moving to npm");
  npmThenPnpm({ cwd: box.project }).write(box.projects);

  const [candidate] = await box.learn();

  assert.deepEqual([stateOf(candidate!), candidate!.evidence.length], ["declined", 2]);
  assert.match(
    box.store.get<{ detail: string }>("SELECT detail FROM ledger")!.detail,
    /moving to npm/,
  );
});

Deno.test("accepting again at another tier changes the lesson as it stands, and only for the person", async () => {
  await using box = await live();
  npmThenPnpm({ cwd: box.project }).write(box.projects);
  const { id } = accept(box.workspace, (await box.learn())[0]!).lesson;
  await box.compound("lesson", "edit", id, "--scope", "global", "--keyword", "tests");
  const [candidate] = await box.learn();

  const { lesson } = accept(box.workspace, candidate!, { tier: "guard" });
  const byAgent = acceptUnasked(box.workspace, candidate!, {}, {
    session: "",
    project: box.project,
  });

  assert.deepEqual([lesson.id, lesson.scope, lesson.triggers.keywords], [id, "global", ["tests"]]);
  assert.deepEqual([byAgent.added, byAgent.lesson.tier], [false, "guard"]);
});

Deno.test("a refused decision changes nothing, and names a command that would work", async () => {
  await using box = await live();
  npmThenPnpm({ cwd: box.project }).say("★ Skill candidate: Seed first.").write(box.projects);
  const found = Object.groupBy(await box.learn(), ({ source }) => source);
  const [fix, marker] = [found.failure![0]!, found.marker![0]!];
  accept(box.workspace, fix);
  box.store.run("INSERT INTO suspensions VALUES (?, 0, NULL)", fix.id);
  const refusal = async (...args: string[]) => (await box.compound("queue", ...args)).stderr;

  assert.match(await refusal("decline", marker.id, fix.id), /lesson remove/);
  assert.match(await refusal("accept", marker.id, "--tier", "guard"), /lesson add TEXT --from/);
  assert.match(await refusal("accept", fix.id, "--tier", "guard"), /lesson edit/);
  assert.deepEqual((await box.learn()).map((each) => stateOf(each)).sort(), [
    "accepted",
    "waiting",
  ]);
});

Deno.test("a call that only inspects gets its command trigger, and is not offered as a guard", async () => {
  await using box = await live();
  transcript({ cwd: box.project }).fails("rg needle src", "bash: rg: command not found")
    .bash("grep -r needle src").write(box.projects);

  const [candidate] = await box.learn();

  assert.deepEqual([triggersOf(candidate!).commands, canGuard(candidate!)], [["rg"], false]);
});

Deno.test("a candidate waits until a forge has made a skill of it", async () => {
  await using box = await live();
  transcript({ cwd: box.project }).say("★ Skill candidate: Bump, tag, push.").write(box.projects);
  const states = async () => (await box.learn()).map((each) => stateOf(each));

  const forge = start(box.workspace, "tag", { from: (await box.learn())[0]!.id });
  assert.deepEqual(await states(), ["waiting"]);
  writeSkill(draftOf(forge), "tag");
  finish(box.workspace, forge);

  assert.deepEqual(await states(), ["accepted"]);
  assert.equal(mentionQueue(box.store, "compound", Date.now()), undefined);
});

Deno.test("capture.insights also holds for transcripts that are not the person's own", async () => {
  await using box = await live();
  const other = `${box.root}/other`;
  transcript({ cwd: box.project }).say("★ Insight ─────\nThe cache is per branch.\n─────").write(
    other,
  );
  const found = async () =>
    JSON.parse((await box.compound("learn", "--json", "--transcripts", other)).stdout).candidates;

  assert.equal((await found()).length, 0);
  box.configure({ "capture.insights": true });
  assert.equal((await found())[0].text, "The cache is per branch.");
});

Deno.test("a note for a project whose folder is gone is refused with a command that keeps it", async () => {
  await using box = await live();
  transcript({ cwd: "/gone/shop" }).say("★ Skill candidate: Don't deploy on Fridays")
    .write(box.projects);
  const { id } = (await box.learn())[0]!;

  const { code, stderr } = await box.compound("queue", "accept", id);
  const [, ...advice] = parseCommand(/`(compound .*)`/.exec(stderr)![1]!)[0]!.words;
  const followed = await box.compound(...advice);

  assert.deepEqual([code, followed.code], [2, 0], followed.stderr);
  const rules = Deno.readTextFileSync(join(box.project, ".claude/rules/compound.md"));
  assert.match(rules, /Don't deploy on Fridays/);
  assert.equal((await box.learn())[0]!.verdict, "accepted");
});

Deno.test("a note that CLAUDE.md has already is kept with a warning that names the file", async () => {
  await using box = await live();
  Deno.writeTextFileSync(join(box.project, "CLAUDE.md"), "- Never deploy on a Friday.\n");
  transcript({ cwd: box.project }).say("★ Skill candidate: never deploy on a Friday")
    .write(box.projects);

  const accepted = await box.compound("queue", "accept", (await box.learn())[0]!.id);
  const added = await box.compound("lesson", "add", "Never deploy on a Friday!");
  const other = await box.compound("lesson", "add", "Tag each deploy with its date");

  for (const { stderr } of [accepted, added]) {
    assert.match(stderr, /CLAUDE\.md already says "Never/);
  }
  assert.deepEqual([accepted.code, other.stderr], [0, ""]);
});
