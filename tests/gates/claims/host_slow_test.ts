import assert from "node:assert/strict";
import { join } from "node:path";
import { hookLogPath } from "../../../lib/session/live/hook_log.ts";
import { bash, call, delegate, type HostRun, runHost, say } from "../../support/host/mod.ts";
import { installed } from "../../support/installed.ts";
import { transcript } from "../../support/transcripts.ts";

const COUNT = bash("echo $((1400 + 95))");
const CLAIM = say("There are 1,495 rows.");
const REFUSAL = "states 1,495, which no tool printed";

/** What the model was told after each of its turns. */
const mainRequests = (run: HostRun) => run.requests.filter(({ lane }) => lane === "main");
const heard = (run: HostRun, text: string) => mainRequests(run).map((each) => each.contains(text));

Deno.test("the claim gate, on the real host", async (t) => {
  await using box = await installed();

  await t.step("a figure from a subagent's report blocks once", async () => {
    const run = await runHost(box, {
      main: [delegate("Count"), CLAIM, CLAIM],
      agents: { Count: [CLAIM] },
    });
    assert.deepEqual(heard(run, REFUSAL), [false, false, true]);
  });

  await t.step("so does one from the background, but not while the agent runs", async () => {
    const stopped = join(box.root, "stopped");
    const settings = {
      hooks: { Stop: [{ hooks: [{ type: "command", command: `: >${stopped}` }] }] },
    };
    const run = await runHost(box, {
      main: [
        call("Agent", { description: "Count", prompt: "Count", run_in_background: true }),
        CLAIM,
        CLAIM,
        CLAIM,
      ],
      agents: { Count: [bash(`until [ -e ${stopped} ]; do sleep 0.05; done`), CLAIM] },
    }, { args: ["--settings", JSON.stringify(settings)] });
    assert.deepEqual(heard(run, REFUSAL), [false, false, false, true]);
  });

  await t.step("the same figure passes when the agent's own command printed it", async () => {
    assert.deepEqual(heard(await runHost(box, [COUNT, CLAIM]), REFUSAL), [false, false]);
  });

  await t.step(
    "what the person's own hooks print counts, a test run after each edit too",
    async () => {
      const hook = (command: string) => ({ hooks: [{ type: "command", command }] });
      const context = { hookEventName: "PostToolUse", additionalContext: "ok | 417 passed" };
      const hooks = {
        SessionStart: [hook("echo 313 open issues")],
        PostToolUse: [
          hook(`echo '${JSON.stringify({ hookSpecificOutput: context })}'`),
          hook("echo 619 warnings >&2; exit 2"),
        ],
      };
      const run = await runHost(box, [
        call("Write", { file_path: join(box.project, "c.ts"), content: "" }),
        say("All 417 tests pass. There are 313 issues, 619 warnings and 7,391 files."),
      ], { args: ["--settings", JSON.stringify({ hooks })] });
      assert.deepEqual(heard(run, "states 7,391, which"), [false, false, true]);
      assert(!run.request(2).contains("no test has run"));
    },
  );

  await t.step("a fork knows what its parent's subagent printed, and no more", async () => {
    const parent = await runHost(box, { main: [delegate("Count")], agents: { Count: [COUNT] } });
    const args = ["--resume", parent.session, "--fork-session"];
    const run = await runHost(box, [say("There are 1,495 rows in 7,391 files.")], { args });
    assert.deepEqual(heard(run, "states 7,391, which"), [false, true]);
  });

  await t.step(
    "a claim that tests pass blocks once after an edit, and not after a run",
    async () => {
      Deno.writeTextFileSync(join(box.project, "pytest"), "echo 9 passed\n", { mode: 0o755 });
      const [test, claim] = [bash("./pytest"), say("All tests pass.")];
      const write = (name: string) =>
        call("Write", { file_path: join(box.project, name), content: "" });
      const stale = await runHost(box, [test, write("a.ts"), claim, claim]);
      assert.deepEqual(heard(stale, "no test has run since a.ts"), [false, false, false, true]);

      const args = ["--resume", stale.session];
      const fresh = await runHost(box, [write("b.ts"), test, claim], { args });
      assert.deepEqual(heard(fresh, "no test has run since b.ts"), [false, false, false]);
    },
  );

  await t.step(
    "a commit with an invented figure is denied, and made once it is printed",
    async () => {
      const commit = (text: string) => bash(`git commit --allow-empty -m "Add 1,495 ${text}"`);
      const run = await runHost(box, [commit("rows"), COUNT, commit("counted rows")]);
      assert(run.request(1).contains(`The commit message ${REFUSAL}`));
      const { stdout } = await box.run("git", ["log", "--format=%s"]);
      assert.deepEqual(stdout.match(/Add 1,495.*/g), ["Add 1,495 counted rows"]);
    },
  );

  await t.step("an install that may read only its state has the gate off, in silence", async () => {
    const { session } = box.payloads;
    transcript({ cwd: box.project, session }).say(CLAIM.text!).write(join(box.host, "projects"));
    const stop = (turn: string) => box.payloads.stop(CLAIM.text, { fields: { prompt_id: turn } });
    assert.match((await box.fire(stop("one"))).stdout, /"block"/);

    assert.equal((await box.compound("install", "--yes", "--state-only")).code, 0);
    const { stdout, stderr } = await box.fire(stop("two"));
    assert.deepEqual([stdout, stderr], ["", ""]);
    assert.throws(() => Deno.statSync(hookLogPath(box.state)), Deno.errors.NotFound);
  });
});
