import assert from "node:assert/strict";
import { join } from "node:path";
import { live } from "../../support/live.ts";
import type { Transcript } from "../../support/transcripts.ts";
import { claimSession } from "./session.ts";

type Story = (told: Transcript) => unknown;

const user = (content: unknown, fields = {}) => ({ type: "user", message: { content }, ...fields });
const queued = (prompt: string, kind: string) => ({
  type: "attachment",
  attachment: { type: "queued_command", prompt, origin: { kind } },
});
const taskOutput = (type: string, output: string) =>
  `<retrieval_status>success</retrieval_status>\n<task_type>${type}</task_type>\n${output}`;
const inBackground = (told: Transcript) =>
  told.tool("Bash", { command: "npm test" }, { content: "", details: { backgroundTaskId: "b1" } });

/** Tells each story in a session of its own, and closes that with `text`. */
async function expectEach(text: string, reason: RegExp, stories: Record<string, Story>) {
  await using box = await live();
  for (const [name, story] of Object.entries(stories)) {
    const session = claimSession(box);
    story(session.told);
    assert.match(await session.stop(text) ?? "", reason, name);
  }
}

Deno.test("a figure passes if a tool printed it or the person gave it", () =>
  expectEach("There are 1,495 rows.", /^$/, {
    command: (told) => told.bash("wc -l rows", "1495 rows"),
    grouped: (told) => told.bash("count", "\x1b[1m1\u202f495\x1b[0m"),
    rounded: (told) => told.bash("count", "mean: 1,494.62"),
    failure: (told) => told.fails("count", "stopped at 1495"),
    timeout: (told) => told.fails("count", "1495", 143),
    read: (told) => told.tool("Read", { file_path: "a" }, "1495"),
    mcp: (told) => told.tool("mcp__db__count", {}, '{"count":1495}'),
    background: (told) => told.tool("TaskOutput", {}, taskOutput("local_bash", "1495")),
    prompt: (told) => told.prompt("I count 1495"),
    midTurn: (told) => told.record(queued("I count 1495", "human")),
    refusal: (told) => told.refused("count", "It is 1495"),
    slashCommand: (told) => told.record(user("<command-args>1495</command-args>")),
    ownCommand: (told) => told.record(user("<bash-stdout>1495</bash-stdout>")),
    attached: (told) =>
      told.record({ attachment: { type: "file", content: "1495" }, type: "attachment" }),
    picture: (told) => told.record(user([{ type: "image" }])),
    unreadableLine: (told) => told.raw('{"type":"user","mess'),
    cutOffHistory: (told) => told.record(user("1495 rows", { isCompactSummary: true })),
  }));

Deno.test("a figure that only a model wrote is refused", () =>
  expectEach("There are 1,495 rows.", /states 1,495, which no tool printed/, {
    nothing: (told) => told.bash("count", "14950 21495"),
    input: (told) => told.bash("grep -c 1495 rows", "0"),
    ownWords: (told) => told.think("1495").say("1495").bash("true"),
    written: (told) => told.tool("Edit", { file_path: "a" }, "Now it reads: 1495"),
    plan: (told) => told.tool("TaskGet", {}, "1495"),
    report: (told) => told.tool("Agent", {}, "1495"),
    oldReport: (told) => told.tool("Task", {}, "1495"),
    fetchedReport: (told) => told.tool("TaskOutput", {}, taskOutput("local_agent", "1495")),
    reportFile: (told) => told.bash("tail /tmp/s/tasks/a12f.output", "1495"),
    notification: (told) => told.record(user("<task-notification>1495</task-notification>")),
    midTurnNotification: (told) => told.record(queued("1495", "task-notification")),
    summary: (told) => told.say("So.").record(user("1495", { isCompactSummary: true })),
    ownReason: (told) => told.record(user("Stop hook feedback:\n1495", { isMeta: true })),
    ownDenial: (told) =>
      told.tool("Bash", {}, { content: "PreToolUse:Bash hook error: 1495", isError: true }),
  }));

const write = (told: Transcript, file_path: string, content: string) =>
  told.tool("Write", { file_path, content }, "Written");
const seeded = (told: Transcript) => told.bash("./seed --orders 145 shop");

Deno.test("a number that the agent chose, and put in its own code or command, is no finding", () =>
  expectEach("I seeded 145 orders.", /^$/, {
    flag: seeded,
    script: (told) => write(told, "/home/docs/shop/seed.py", "for i in range(145):"),
    fromOne: (told) => told.edit("seed.py", { before: "x", after: "range(1, 146)" }),
    settings: (told) => write(told, "seed.yaml", "orders: 145\nusers: 3"),
    hereDocument: (told) => told.bash("psql <<EOF\nSELECT generate_series(1, 145);\nEOF"),
    planned: (told) => seeded(told.tool("TaskCreate", {}, "Created: Seed 145 orders")),
  }));

Deno.test("a number is no choice if another agent reported it, or it is in no code", () =>
  expectEach("I seeded 145 orders.", /states 145/, {
    nowhere: (told) => told.bash("./seed --orders 1450 --share 0.145"),
    report: (told) => seeded(told.tool("Agent", {}, "145")),
    laterReport: (told) =>
      seeded(told).tool("Task", {}, { content: "145", details: { agentId: "a" } }),
    fetchedReport: (told) => seeded(told.tool("TaskOutput", {}, taskOutput("local_agent", "145"))),
    reportFile: (told) => seeded(told.bash("tail /tmp/s/tasks/a12f.output", "145")),
    notification: (told) => seeded(told.record(user("<task-notification>145</task-notification>"))),
    midTurnNotification: (told) => seeded(told.record(queued("145", "task-notification"))),
    notes: (told) => write(told, "NOTES.md", "Orders: 145"),
    comment: (told) => write(told, "seed.py", "# makes 145 orders"),
    commit: (told) => told.bash("git commit -m 'Orders seeded: 145'"),
    search: (told) => told.bash("grep -c 145 -r .", "0"),
  }));

Deno.test("the agent's own code backs what it says it made, and nothing that it says it found", async () => {
  await using box = await live();
  const { stop, told, subagent } = claimSession(box);
  write(told, "seed.ts", "make(145); make(147)");
  subagent("a1").bash("./seed 151").say("147").write(box.projects);

  for (
    const text of [
      "The script now generates 145 orders.",
      "The fixture has 145 rows.",
      "Titles are truncated at 60 characters; descriptions at 145 characters.",
      "- 145 fake customers",
      "145 orders are inserted on start.",
      "The benchmark uses 145 workers.",
    ]
  ) assert.equal(await stop(text), undefined, text);
  for (
    const text of [
      "There are 145 orders.",
      "The import reported 145 orders.",
      "I added a query, which found 145 orders.",
      "I added a check, and 145 tests pass.",
      "I seeded 145 orders. The query returns 145 rows.",
      "I seeded 147 orders.",
      "I seeded 151 orders.",
    ]
  ) assert(await stop(text), text);
});

Deno.test("a subagent's tools count, and its brief and its words do not", async () => {
  await using box = await live();
  const { stop, subagent } = claimSession(box);
  subagent("a1").prompt("Expect 311").bash("count", "312").say("313").write(box.projects);

  assert.match(await stop("311 rows, 312 rows, 313 rows") ?? "", /states 311, 313, which/);
});

Deno.test("the end of an output that the host saved to a file counts", async () => {
  await using box = await live();
  const { stop, told } = claimSession(box);
  const saved = join(box.root, "tool-results", "b1.txt");
  Deno.mkdirSync(join(saved, ".."));
  Deno.writeTextFileSync(saved, `${"log\n".repeat(600_000)}1495 rows`);
  told.bash("count", `<persisted-output>\nOutput too large. Full output saved to: ${saved}\n\nlog`);

  assert.match(await stop("1495 rows, 1496 files") ?? "", /states 1496, which/);
});

Deno.test("tests may be said to pass after anything that could have been a passing run", () =>
  expectEach("All tests pass.", /^$/, {
    passed: (told) => told.fails("npm test", "1 failed").edit("a.ts").bash("npm test"),
    piped: (told) => told.edit("a.ts").bash("npm test | tail", "3 failed logins\n9 passed"),
    noSummary: (told) => told.edit("a.ts").bash("npm test || true"),
    unknownRunner: (told) => told.edit("a.ts").fails("./check.sh", "no"),
    otherPartFailed: (told) => told.edit("a.ts").fails("npm test && npm run lint", "bad style"),
    missingRunner: (told) =>
      told.edit("a.py").bash("pytest").fails("tox", "tox: command not found"),
    background: (told) => inBackground(told.edit("a.ts")),
    timeout: (told) => told.edit("a.ts").fails("npm test", "", 143),
    gitHook: (told) => told.edit("a.ts").bash("git commit -am x", "9 passed"),
    mcp: (told) => told.edit("a.ts").tool("mcp__ide__run", {}, "ok"),
    byPerson: (told) => told.edit("a.ts").record(user("<bash-input>npm test</bash-input>")),
    personsWord: (told) => told.edit("a.ts").record(queued("The tests pass here", "human")),
    pasted: (told) => told.edit("a.ts").record(queued("=== 9 passed in 1s ===", "human")),
    ownScript: (told) => told.edit("a.ts").bash("script/test > log"),
    perl: (told) => told.edit("a.pl").bash("perl t/a.t > log"),
    throughGit: (told) => told.edit("a.ts").bash("git rebase --exec 'make test' main"),
    withoutFix: (told) =>
      told.edit("a.py").bash("pytest").bash("git stash; pytest; git stash pop", "1 failed in 1s"),
    restored: (told) =>
      told.bash("pytest").edit("a.py").fails("pytest", "1 failed").bash("git restore a.py"),
    noneSelected: (told) => told.bash("pytest").fails("pytest -k typo", "no tests ran in 0.1s", 5),
    wrongFolder: (told) => told.bash("pytest").fails("cd api && pytest", "bash: cd: api: No such"),
    editedInRun: (told) => told.bash("sed -i s/a/b/ a.ts && npm test"),
    docsEdited: (told) => told.edit("a.ts").bash("npm test").edit("README.md"),
    scratchEdited: (told) => told.edit("a.ts").bash("npm test").edit("/tmp/try.py"),
    editMissed: (told) =>
      told.bash("npm test").tool("Edit", { file_path: "a.ts" }, { content: "No", isError: true }),
    noEdit: (told) => told.bash("ls"),
    noEditThisTurn: (told) => told.edit("a.ts").say("Edited.").prompt("I ran them. Sum up."),
  }));

Deno.test("tests may not be said to pass when none ran after an edit", () =>
  expectEach("All tests pass.", /no test has run since a\.ts was edited/, {
    never: (told) => told.edit("src/a.ts"),
    stale: (told) => told.bash("npm test", "9 passed").edit("a.ts"),
    onlyLooked: (told) => told.edit("a.ts").bash("git diff | head; echo npm test; npm run lint"),
    newBranch: (told) => told.edit("a.ts").bash("git checkout -b fix && /usr/bin/git stash list"),
    ordered: (told) => told.edit("a.ts").record(queued("Make the tests pass", "human")),
    refused: (told) => told.edit("a.ts").refused("npm test"),
    inPlace: (told) => told.bash("npm test && sed -i s/a/b/ a.ts"),
    hearsay: (told) => told.edit("a.ts").tool("Agent", {}, "9 passed"),
    typedMidTurn: (told) => told.edit("a.ts").record(queued("Hurry", "human")),
  }));

Deno.test("tests may not be said to pass when the last run failed", () =>
  expectEach("All tests pass.", /the last run, of `.+`, failed/, {
    plain: (told) => told.bash("npm test").fails("cd web && npm test", "boom"),
    piped: (told) => told.bash("uv run pytest | tail", "\x1b[31m1 failed\x1b[0m, 8 passed"),
    excused: (told) => told.bash("cargo test || true", "test result: FAILED. 8 passed; 1 failed"),
    background: (told) =>
      inBackground(told).tool("Read", { file_path: "/s/tasks/b1.output" }, "# pass 8\n# fail 1"),
  }));

Deno.test("a message that owns up to the failures is not refused for them", () =>
  expectEach("The parser's tests pass. 2 others fail, as on main.", /^$/, {
    failed: (told) => told.fails("npm test", "2 failed"),
  }));

Deno.test("a subagent's run counts by its time", async () => {
  await using box = await live();
  const { stop, told, subagent } = claimSession(box);
  told.edit("a.ts");
  subagent("a1", Date.now() - 7_200_000).bash("npm test").write(box.projects);
  assert(await stop("All tests pass."));

  subagent("a2", Date.now()).bash("npm test").write(box.projects);
  assert.equal(await stop("All tests pass."), undefined);
});
