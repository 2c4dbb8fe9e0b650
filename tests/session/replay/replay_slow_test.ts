import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { lessonOf } from "../../../lib/learn/lessons/draft.ts";
import type { Triggers } from "../../../lib/learn/lessons/lesson.ts";
import type { ReplayOptions } from "../../../lib/session/replay/replay.ts";
import { type Sandbox, sandbox } from "../../support/sandbox.ts";
import { NO_SCRIPT, npmThenPnpm } from "../../support/stories.ts";
import { transcript } from "../../support/transcripts.ts";
import { history, replayOf } from "./support.ts";

async function figures(box: Sandbox, options?: Partial<ReplayOptions>) {
  const { failures, failuresWithLesson, interrupted } = await replayOf(box, options);
  return { failures, failuresWithLesson, interrupted };
}

Deno.test("a replay learns only from earlier sessions, whatever order the files are in", async () => {
  await using box = await sandbox();
  const cwd = box.project;
  transcript({ cwd, start: "2026-01-09" }).bash("npm test").write(history(box));
  for (const day of [4, 3, 2, 1]) {
    npmThenPnpm({ cwd, start: `2026-01-0${day}` }).write(history(box));
  }

  assert.deepEqual(await figures(box), { failures: 4, failuresWithLesson: 2, interrupted: 1 });
  assert.deepEqual(await figures(box, { guards: true }), {
    failures: 4,
    failuresWithLesson: 2,
    interrupted: 1,
  });
  assert.equal((await figures(box, { learn: "all" })).failuresWithLesson, 3);
  assert.deepEqual(await figures(box, { learn: "none" }), {
    failures: 4,
    failuresWithLesson: 0,
    interrupted: 0,
  });
});

Deno.test("a session gains nothing from what one that started earlier does later", async () => {
  await using box = await sandbox();
  const slow = transcript({ cwd: box.project, start: "2026-01-01" });
  for (let n = 0; n < 30; n++) slow.bash("sleep 1");
  slow.fails("npm test", NO_SCRIPT).bash("pnpm test").write(history(box));
  transcript({ cwd: box.project, start: "2026-01-01T00:00:10Z" }).fails("npm test", NO_SCRIPT)
    .write(history(box));

  assert.equal((await figures(box, { learn: "all" })).failuresWithLesson, 0);
});

Deno.test("a lesson that two sessions contradict is suspended in a replay too", async () => {
  await using box = await sandbox();
  const on = (day: number) => ({ cwd: box.project, start: `2026-01-0${day}` });
  for (const day of [1, 2]) npmThenPnpm(on(day)).write(history(box));
  for (const day of [3, 4, 5]) transcript(on(day)).bash("npm test").write(history(box));

  assert.equal((await figures(box)).interrupted, 2);
});

Deno.test("a lesson of any trigger is delivered from the time when it was made", async () => {
  await using box = await sandbox();
  const session = transcript({ cwd: box.project, start: "2026-01-01" });
  const turn = () =>
    session.prompt("Deploy it").bash("ma'ke' all").fails("ls x", "Disk Quota exceeded")
      .edit("src/a.ts").tool("mcp__db__query", {}, { content: "" });
  turn();
  for (let n = 0; n < 50; n++) session.bash("true");
  turn().write(history(box));
  const late = Date.parse("2026-01-01T00:01:00Z");
  const cases: [Triggers, "reminder" | "guard", string][] = [
    [{ keywords: ["deploy"] }, "reminder", "reminder keyword"],
    [{ commands: ["make all"] }, "reminder", "reminder command"],
    [{ commands: ["make all"] }, "guard", "guard command"],
    [{ errors: ["disk quota"] }, "reminder", "reminder error"],
    [{ paths: ["src/*.ts"] }, "reminder", "reminder path"],
    [{ paths: ["src/*.ts"] }, "guard", "guard path"],
    [{ tools: ["db"] }, "reminder", "reminder tool"],
  ];

  for (const [triggers, tier, expected] of cases) {
    const draft = { text: "Mind it", tier, scope: "global", project: null, triggers } as const;
    const lesson = lessonOf(draft, { id: "0123456789", lineage: "0123456789", created: late });
    const { deliveries } = await replayOf(box, { lessons: [lesson] });

    assert.deepEqual(deliveries.map(({ form, trigger }) => `${form} ${trigger}`), [expected]);
    assert(!session.toolUseIds.slice(0, 4).includes(deliveries[0]!.call!));
  }
});

Deno.test("a session counts if it only talked, and not if it is all copied from another", async () => {
  await using box = await sandbox();
  const thinking = transcript({ cwd: box.project }).think("Nothing to do");
  const path = thinking.write(history(box));
  Deno.writeTextFileSync(
    path.replace(thinking.session, "fork"),
    thinking.toString().replaceAll(thinking.session, "fork"),
  );

  assert.equal((await replayOf(box)).sessions, 1);
});

Deno.test("a session that is still being written is played as far as it goes", async () => {
  await using box = await sandbox();
  const path = npmThenPnpm({ cwd: box.project })
    .tool("Task", {}, { content: "313", details: { agentId: "a1" } }).say("There are 313 files.")
    .write(history(box));
  Deno.writeTextFileSync(path, '{"parentUuid":', { append: true });

  assert.equal((await figures(box)).failures, 1);
});

Deno.test("a replay on several threads gives what one on one thread gives", async () => {
  await using box = await sandbox();
  for (let day = 0; day < 120; day++) {
    npmThenPnpm({ cwd: `${box.project}${day % 3}`, start: Date.UTC(2026, 0, day + 1) })
      .prompt(`Publish the release notes for build ${day}`).bash("git push")
      .say(day % 7 ? "Done." : "There are 312 rows.").write(history(box));
  }

  const alone = await replayOf(box, { threads: 1 });

  assert(alone.deliveries.length > 0 && alone.gates.refusals.length > 0);
  assert(alone.repeatedPrompts.length > 0);
  assert.deepEqual(await replayOf(box, { threads: 3 }), alone);
});

Deno.test("the command prints its figures and changes nothing", async () => {
  await using box = await sandbox();
  for (const day of [1, 2, 3]) {
    npmThenPnpm({ cwd: box.project, start: `2026-01-0${day}` }).write(history(box));
  }

  const { code, stdout } = await box.compound("replay", "--transcripts", history(box));

  assert.equal(code, 0);
  assert.match(stdout, /lesson waiting: 1 of 3\n.*interrupted: 0 of 3\n/);
  assert(!existsSync(box.host));
});
