import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { waitingCandidates } from "../../../lib/learn/queue/candidates.ts";
import { draftQuestion } from "../../../lib/learn/review/question.ts";
import { answerPath, beginReview, lastReviewFailure } from "../../../lib/learn/review/records.ts";
import { takeTurn } from "../../../lib/learn/review/review.ts";
import { say } from "../../support/host/mod.ts";
import { type Live, live } from "../../support/live.ts";
import { NO_SCRIPT, npmThenPnpm, USE_PNPM } from "../../support/stories.ts";
import { transcript } from "../../support/transcripts.ts";
import { advises, block, hostOnPath } from "./support.ts";

const REWORDED = "Tests run with `pnpm test`; npm has no test script here.";
const REWORD = { verdict: "reword", text: REWORDED, reason: "Clearer.", quote: "ok: pnpm test" };
const SECRETS = ["prompt", "command", "error", "output"].map((place) => `madeUp${place}Value42`);

/** A sandbox with one candidate in its queue. */
async function withCandidate(): Promise<Live & { id: string }> {
  const box = await live();
  npmThenPnpm({ cwd: box.project }).write(box.projects);
  return { ...box, id: (await box.learn())[0]!.id };
}

Deno.test("the model gets what the dry run printed: no secret, no file, no tool, no settings", async () => {
  await using box = await live();
  const host = await hostOnPath(box);
  const notes = join(box.root, "notes.txt");
  for (const path of [notes, join(box.host, "CLAUDE.md"), join(box.project, "CLAUDE.md")]) {
    Deno.writeTextFileSync(path, "For nobody else");
  }
  transcript({ cwd: box.project, session: "abc-123" })
    .prompt(`Read @${notes} and use API_KEY=${SECRETS[0]}`)
    .fails(`deploy --password=${SECRETS[1]}`, `error: refused https://me:${SECRETS[2]}@example.com`)
    .bash("env", `TOKEN=${SECRETS[3]}`)
    .fails("npm test", NO_SCRIPT).bash("pnpm test", "12 passed").write(box.projects);

  const dry = await host.review([], "abc", "--dry-run");
  assert.deepEqual([dry.code, host.starts()], [0, []]);
  assert(!existsSync(join(box.state, "reviews")));
  const run = await host.review([advises(REWORD)], "abc", "--yes");

  assert.deepEqual([run.code, run.requests.length], [0, 1], run.stderr);
  const { body, text } = run.request(0, "side");
  const instructions = (body.system as { text: string }[]).at(-1)!.text;
  assert.equal(`${instructions}\n\n${body.messages[0]!.content}\n`, dry.stdout);
  assert.match(dry.stdout, /^person: Read @.* API_KEY=\[secret\]$/m);
  assert.deepEqual([...SECRETS, "For nobody else"].filter((each) => text.includes(each)), []);
  assert.deepEqual(body.tools, []);
  assert.equal("max_tokens" in body && body.max_tokens, 8000);
  const [start, ...others] = host.starts();
  assert(start!.startsWith(`1 ${box.env.TMPDIR}/`), start);
  assert.deepEqual([existsSync(start!.slice(2)), others], [false, []]);
});

Deno.test("a sign-in that is kept in the user's settings serves a review", async () => {
  await using box = await withCandidate();
  const host = await hostOnPath(box, "unset ANTHROPIC_API_KEY");
  const settings = { apiKeyHelper: "echo $MADE_UP", env: { MADE_UP: "not-a-real-key" } };
  Deno.writeTextFileSync(join(box.host, "settings.json"), JSON.stringify(settings));

  const run = await host.review([advises(REWORD)], "--yes");
  assert.deepEqual([run.code, run.requests.length], [0, 1], run.stderr);
});

Deno.test("a long session is cut to 60 kB, and its failures outlast its routine calls", async () => {
  await using box = await live();
  const long = npmThenPnpm({ cwd: box.project, session: "long" });
  for (let n = 0; n < 400; n++) long.bash(`echo ${n} ${"語".repeat(200)}`);
  long.write(box.projects);

  const { stdout } = await box.compound("queue", "review", "long", "--dry-run");

  const bytes = Buffer.byteLength(stdout);
  assert(bytes > 58_000 && bytes <= 60_000, `${bytes} bytes`);
  assert.match(stdout, /digest\nperson: Run the tests\nfailed: npm test/);
  assert.deepEqual([stdout.includes("echo 0 "), stdout.includes("echo 399 ")], [false, true]);
});

Deno.test("nothing is spent without a yes, on an unknown session, or beside another review", async () => {
  await using box = await withCandidate();
  const host = await hostOnPath(box);
  const refusal = async (...args: string[]): Promise<string> => {
    const { code, stderr } = await host.review([], ...args);
    assert.equal(code, 2);
    return stderr;
  };

  assert.match(await refusal(), /\$0\.50[^]*Add --yes/);
  assert.match(await refusal("nowhere", "--yes"), /No session has the id/);
  using _turn = takeTurn(box.store);
  assert.match(await refusal("--yes"), /Another review is running/);
  assert.deepEqual(host.starts(), []);
});

Deno.test("advice is listed, announced once and paid for once, and accepting keeps its wording", async () => {
  await using box = await withCandidate();
  const host = await hostOnPath(box);

  const run = await host.review([advises(REWORD)], "--yes", "--json");

  const [{ status, advice: [{ id, ...advice }] }] = JSON.parse(run.stdout).reviews;
  assert.deepEqual([status, id, advice], ["applied", box.id, { ...REWORD, at: advice.at }]);
  const { candidates: [listed] } = await box.json<{ candidates: Record<string, unknown>[] }>(
    "queue",
    "list",
  );
  assert.deepEqual([listed!.state, listed!.text, listed!.advice], ["waiting", USE_PNPM, advice]);
  assert((await box.compound("queue", "list")).stdout.includes(`Accepting keeps: ${REWORDED}`));

  const start = (await box.session()).build.sessionStart();
  const { notice, text } = (await box.send(start, { attended: true }))!;
  assert.match(notice!, /advice on 1 candidate \(reword 1\)/);
  assert.deepEqual([text, await box.send(start, { attended: true })], [undefined, undefined]);

  assert.deepEqual((await host.review([], "--yes")).requests, []);
  const { lessons } = await box.json<{ lessons: { text: string }[] }>("queue", "accept", box.id);
  assert.deepEqual(lessons.map(({ text }) => text), [REWORDED]);
});

Deno.test("an API error is reported and can be tried again, and an answer over budget is kept", async () => {
  await using box = await withCandidate();
  const host = await hostOnPath(box);
  const error = { status: 429, type: "rate_limit_error", message: "Slow down" };

  const failed = await host.review([{ error }], "--yes");
  assert.equal(failed.code, 1);
  assert.match(failed.stderr, /error: Claude Code failed: .*Slow down/);
  assert.match(lastReviewFailure(box.store)!.reason, /Slow down/);

  const drop = block({ id: box.id, verdict: "drop", quote: "ok: pnpm test" });
  const dear = await host.review([{ text: drop, usage: { input_tokens: 900_000 } }], "--yes");
  assert.equal(dear.code, 0, dear.stderr);
  assert.equal(waitingCandidates(box.store)[0]!.advice?.verdict, "drop");
  assert.equal(lastReviewFailure(box.store), undefined);
});

Deno.test("a useless answer is saved and not paid for again, until it is deleted", async () => {
  await using box = await withCandidate();
  const host = await hostOnPath(box);

  const run = await host.review([say(`No idea. API_KEY=${SECRETS[0]}`)], "--yes", "--json");

  const [{ status, answer }] = JSON.parse(run.stdout).reviews;
  assert.deepEqual([run.code, status], [1, "unusable"]);
  assert.equal(Deno.readTextFileSync(answer), "No idea. API_KEY=[secret]\n");
  assert.equal(Deno.statSync(answer).mode! & 0o777, 0o600);
  assert(lastReviewFailure(box.store)!.nextStep.includes(answer));
  const again = await host.review([], "--yes");
  assert.deepEqual([again.code, again.requests], [1, []]);

  Deno.removeSync(answer);
  assert.equal((await host.review([advises(REWORD)], "--yes")).code, 0);
});

Deno.test("the answer of a review that died after saving it is applied at no cost", async () => {
  await using box = await withCandidate();
  takeTurn(box.store)![Symbol.dispose]();
  const { started } = beginReview(box.store, (await draftQuestion(box.workspace, undefined))!);
  Deno.writeTextFileSync(answerPath(box.store, started), block({ id: box.id, ...REWORD }));

  const { code } = await box.compound("queue", "review");

  assert.deepEqual([code, waitingCandidates(box.store)[0]!.advice?.text], [0, REWORDED]);
});

Deno.test("Ctrl-C during a review ends the host and what it started", async () => {
  await using box = await withCandidate();
  const parent = join(box.root, "parent.pid");
  // The grandchild holds the host's output open, so a run that ends at all has taken it along.
  const host = await hostOnPath(box, `echo $PPID > '${parent}'; sleep 3600 &`);
  const pressCtrlC = () => {
    Deno.kill(Number(Deno.readTextFileSync(parent)), "SIGINT");
    return say("Too late");
  };

  const run = await host.review([pressCtrlC], "--yes");

  assert.equal(run.code, 130);
  assert.match(lastReviewFailure(box.store)!.reason, /interrupted/);
});
