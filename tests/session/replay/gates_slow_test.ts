import assert from "node:assert/strict";
import { join } from "node:path";
import { type Sandbox, sandbox } from "../../support/sandbox.ts";
import { transcript } from "../../support/transcripts.ts";
import { history, replayOf } from "./support.ts";

async function replayed(box: Sandbox) {
  const { occasions, refusals } = (await replayOf(box)).gates;
  return { ...occasions, refused: refusals.map(({ gate, occasion }) => `${gate} ${occasion}`) };
}

Deno.test("a replayed claim is judged by what came before it, under any agent", async () => {
  await using box = await sandbox();
  const where = { cwd: box.project, start: "2026-01-01" };
  const main = transcript(where)
    .prompt("Count").say("Perhaps 311 rows.").bash("true").say("There are 312 rows.")
    .prompt("Sure?").bash("wc -l", "312").say("There are 312 rows in 313 files.")
    .prompt("Fix it").edit("a.ts").bash("git commit -m 'Tests pass'").say("All tests pass.")
    .record({ type: "user", isMeta: true, message: { content: "Stop hook feedback:\nGo on" } })
    .say("All tests pass.");
  main.write(history(box));
  transcript({ ...where, session: main.session, agent: "a1" }).bash("ls", "313").say("314 files")
    .write(history(box));
  Deno.writeTextFileSync(join(history(box), "fork.jsonl"), main.toString());

  const { closing, commit, refused } = await replayed(box);
  assert.deepEqual({ closing, commit, refused }, {
    closing: 3,
    commit: 1,
    refused: ["claim_figures closing", "claim_tests commit", "claim_tests closing"],
  });
});

Deno.test("a subagent's transcript counts where earlier hosts kept it", async () => {
  await using box = await sandbox();
  const where = { cwd: box.project, start: "2026-01-01" };
  const path = transcript(where).tool("Task", {}, { content: "313", details: { agentId: "a1" } })
    .say("There are 313 files.").write(history(box));
  assert.deepEqual((await replayed(box)).refused, ["claim_figures closing"]);

  const agent = transcript({ ...where, agent: "a1" }).bash("ls", "313");
  Deno.writeTextFileSync(join(path, "../agent-a1.jsonl"), agent.toString());
  assert.deepEqual((await replayed(box)).refused, []);
});

Deno.test("a replay judges steps by the markers that commands named, and counts the rest", async () => {
  await using box = await sandbox();
  const completing = (step: number) => ({
    before: `| ${step} | open |`,
    after: `| ${step} | complete |`,
  });
  transcript({ cwd: box.project })
    .bash("make check && touch .verified/step-001").edit("execution-log.md", completing(1))
    .edit("execution-log.md", completing(2))
    .bash("git -C web push").bash("echo git push")
    .bash("git clone https://github.com/other/tool").bash("git clone ../local")
    .bash("gh pr create --fill").bash("gh pr view")
    .write(history(box));

  assert.deepEqual(await replayed(box), {
    closing: 0,
    commit: 0,
    log_edit: 2,
    push: 1,
    repository: 2,
    refused: ["step log_edit"],
  });
});

Deno.test("a session with no claim has the actions of all its agents counted, wherever they lie", async () => {
  await using box = await sandbox();
  const where = { cwd: box.project, start: "2026-01-01" };
  const main = transcript(where).tool("Task", {}, { content: "Done", details: { agentId: "a2" } })
    .bash("git commit -m Tidy").bash("git pu'sh'").say("Done.");
  const path = main.write(history(box));
  const agent = (agent: string) => transcript({ ...where, session: main.session, agent });
  agent("a1").bash("git commit -m Tidy").bash("git commit -m More").bash("gh pr create")
    .write(history(box));
  const counts = { closing: 1, commit: 2, log_edit: 0, push: 1, repository: 1, refused: [] };
  assert.deepEqual(await replayed(box), counts);

  Deno.writeTextFileSync(join(path, "../agent-a2.jsonl"), agent("a2").bash("git push").toString());
  assert.deepEqual(await replayed(box), { ...counts, push: 2 });
});

Deno.test("a subagent's claim is judged when its parent makes none", async () => {
  await using box = await sandbox();
  const main = transcript({ cwd: box.project, start: "2026-01-01" }).bash("wc -l", "312");
  main.write(history(box));
  transcript({ cwd: box.project, start: "2026-01-02", session: main.session, agent: "a1" })
    .bash("git commit -m 'Add 312 rows'").bash("git commit -m 'Add 313 rows'").write(history(box));

  assert.deepEqual((await replayed(box)).refused, ["claim_figures commit"]);
});

Deno.test("the command shows the refusals of a gate that is off", async () => {
  await using box = await sandbox();
  await box.compound("config", "set", "gates.claim_figures", "off");
  transcript({ cwd: box.project }).say("312 rows").prompt("And?").say("No more.").write(
    history(box),
  );

  const { stdout } = await box.compound("replay", "--transcripts", history(box));

  assert.match(stdout, /claim_figures: 1 of 2 closing messages \(50\.0%\)[^]*states 312/);
});
