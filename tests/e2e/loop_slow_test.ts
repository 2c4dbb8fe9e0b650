import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { join } from "node:path";
import { bash, call, delegate, type HostRun, runHost, say } from "../support/host/mod.ts";
import { type Installed, installed } from "../support/installed.ts";
import { packageManagers, USE_PNPM, USE_PNPM_PLAIN } from "../support/stories.ts";

interface Shown {
  suspended: boolean;
  deliveries: { session: string; agent: string; form: string; trigger: string; outcome: string }[];
}
interface Listed {
  candidates: { id: string; text: string; source: string; times: number; evidence: unknown[] }[];
  suggestions: { kind: string }[];
}

const hookText = ({ requests }: HostRun) =>
  requests.flatMap(({ text }) => text.match(/hook (?:additional context|error|success).*/g) ?? []);
const onlyLesson = async (box: Installed) => {
  const { lessons } = await box.json<{ lessons: { id: string; tier: string }[] }>("lesson", "list");
  assert.equal(lessons.length, 1);
  return lessons[0]!;
};

Deno.test("on the real host, a fix from two sessions reaches a third, and as a guard stops the call", async () => {
  await using box = await installed();
  const { env, runs } = packageManagers(box);
  for (let n = 0; n < 2; n++) await runHost(box, [bash("npm test"), bash("pnpm test")], { env });
  assert.deepEqual(globSync("store.db*", { cwd: box.state }), ["store.db"]);
  assert.equal(await box.git("status", "--porcelain", "--ignored"), "");
  assert.deepEqual(globSync("**/*compound*", { cwd: join(box.project, ".git") }), []);

  assert.equal((await box.compound("learn", "--accept")).code, 0);
  const cwd = await box.worktree("feature");
  const third = await runHost(box, [bash("npm test")], { env, cwd });
  assert(!third.request(0).contains("pnpm test"));
  assert(third.request(1).latest.includes(USE_PNPM));

  assert.equal(
    (await box.compound("queue", "accept", (await onlyLesson(box)).id, "--tier", "guard")).code,
    0,
  );
  runs();
  let ranBeforeRetry;
  const guarded = await runHost(box, [
    bash("npm test"),
    () => (ranBeforeRetry = runs(), bash("npm test")),
  ], { env, cwd });
  assert(guarded.request(1).latest.includes(USE_PNPM));
  assert.deepEqual([ranBeforeRetry, runs()], [[], ["npm test"]]);

  const write = call("Write", { file_path: join(box.project, "a.txt"), content: "a" });
  const unrelated = await runHost(
    box,
    [bash("echo npm test"), bash("exit 3"), write, say("Done.")],
    { env },
  );
  assert.deepEqual(hookText(unrelated), []);
  assert.equal(hookText(third).length, 1);
});

Deno.test("on the real host, text for each event reaches the next request, and a replay agrees", async () => {
  await using box = await installed();
  const lessons = [["--keyword", "zebra"], ["--command", "touch"], ["--error", "kaboom"], [
    "--path",
    "*.txt",
  ], ["--tier", "guard", "--command", "rmdir"]];
  for (const [n, flags] of lessons.entries()) {
    await box.compound("lesson", "add", `Advice ${n}`, ...flags);
  }
  const write = call("Write", { file_path: join(box.project, "a.txt"), content: "a" });

  const run = await runHost(box, {
    main: [
      bash("touch b"),
      bash("echo kaboom; exit 1"),
      write,
      bash("rmdir c"),
      bash("touch d"),
      delegate("Help out"),
    ],
    agents: { Help: [bash("touch e")] },
  }, { prompt: "Feed the zebra" });

  for (const n of lessons.keys()) {
    assert.match(
      run.request(n).latest,
      RegExp(`Lesson recorded for this project on .*: Advice ${n}`),
    );
  }
  const all = (await box.json<{ lessons: { id: string }[] }>("lesson", "list")).lessons;
  const live = (await Promise.all(
    all.map(async ({ id }) =>
      (await box.json<Shown>("lesson", "show", id)).deliveries.map((
        each,
      ) => [id, each.session, each.agent, each.form, each.trigger])
    ),
  )).flat();
  const { deliveries } = await box.json<
    { deliveries: (Shown["deliveries"][number] & { lesson: string })[] }
  >("replay");
  assert.equal(live.length, 6);
  assert.deepEqual(
    deliveries.map((each) => [each.lesson, each.session, each.agent, each.form, each.trigger])
      .sort(),
    live.sort(),
  );
});

Deno.test("on the real host, the agent keeps a recovery, a subagent follows it, and it is suspended once untrue", async () => {
  await using box = await installed();
  const { env, mend } = packageManagers(box);
  // The person allows their package managers, as anyone would. Keeping the lesson is up to our rules.
  const permissions = { allow: ["Bash(npm test)", "Bash(pnpm test)"] };
  const options = { env, allowedTools: [], args: ["--settings", JSON.stringify({ permissions })] };

  const first = await runHost(box, [
    bash("npm test"),
    bash("pnpm test"),
    (request) => bash(request.capture(/`([^`]+ queue accept \w+)`/)),
  ], options);
  assert.deepEqual(first.result.permission_denials, []);
  const { id, tier } = await onlyLesson(box);
  assert.equal(tier, "reminder");

  const second = await runHost(box, {
    main: [delegate("Test it")],
    agents: { Test: [bash("npm test"), bash("pnpm test")] },
  }, options);
  assert(second.request(1, "agent").latest.includes(USE_PNPM_PLAIN));

  mend();
  for (let n = 0; n < 2; n++) await runHost(box, [bash("npm test")], options);
  assert.deepEqual(hookText(await runHost(box, [bash("npm test")], options)), []);
  const { deliveries, suspended } = await box.json<Shown>("lesson", "show", id);
  assert.deepEqual(deliveries.map(({ outcome }) => outcome), [
    "followed",
    "contradicted",
    "contradicted",
  ]);
  assert(suspended);
  assert.deepEqual((await box.json<Listed>("queue", "list")).suggestions.map(({ kind }) => kind), [
    "suspended",
  ]);
});

Deno.test("on the real host, a marker survives a compaction once, lessons come again, and learn adds nothing", async () => {
  await using box = await installed();
  const { env } = packageManagers(box);
  await box.compound("lesson", "add", "Mind the clock", "--command", "touch");

  const run = await runHost(box, {
    main: [
      bash("npm test"),
      bash("pnpm test"),
      {
        text: "★ Skill candidate: Seed the database before the browser tests.",
        ...bash("touch a"),
      },
      { ...bash("echo more"), usage: { input_tokens: 990_000 } },
      bash("touch b"),
    ],
    compaction: [say("<summary>Tests ran.</summary>")],
  }, { env });

  assert(run.request(0, "compaction").contains("Seed the database"));
  assert(run.request(-1).latest.includes("Mind the clock"));
  const queued = async () =>
    (await box.json<Listed>("queue", "list")).candidates.map((
      { source, text, times },
    ) => [source, text, times]).sort();
  const expected = [["failure", USE_PNPM, 1], [
    "marker",
    "Seed the database before the browser tests.",
    1,
  ]];
  assert.deepEqual(await queued(), expected);
  const { counts } = await box.json<{ counts: { sessions: number; failures: number } }>("learn");
  assert.deepEqual([await queued(), counts.sessions, counts.failures], [expected, 1, 1]);
});

for (const folder of ["state", "app"] as const) {
  Deno.test(`with ${folder}/ deleted, a session on the real host goes on unharmed`, async () => {
    await using box = await installed();
    Deno.removeSync(box[folder], { recursive: true });

    const run = await runHost(box, [bash("echo sum=$((1 + 2))"), bash("exit 3"), say("Finished.")]);

    assert.deepEqual([run.code, run.result.result, run.stderr, hookText(run)], [
      0,
      "Finished.",
      "",
      [],
    ]);
    assert(run.request(1).contains("sum=3"));
    const [path] = globSync(join(box.host, "projects", "*", "*.jsonl"));
    assert.doesNotMatch(Deno.readTextFileSync(path!), /hook_(?:non_)?blocking_error/);
  });
}
