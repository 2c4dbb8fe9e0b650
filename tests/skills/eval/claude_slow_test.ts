import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { hasSandbox, sandboxFolders } from "../../../lib/host/isolated.ts";
import { readRun } from "../../../lib/skills/eval/run/record.ts";
import { bash, call, type ModelRequest, type Reply, say } from "../../support/host/mod.ts";
import { evalOnClaude, obedient, taskOf, turnOf } from "./claude_support.ts";
import {
  hasEnded,
  projectWith,
  put,
  routing,
  runsIn,
  skillText,
  suiteOf,
  until,
  writing,
} from "./run_support.ts";

const RUN = "run --suite . --runs-dir runs --configuration candidate --skill-root new";
const WRITING = `${RUN} --yes --policy workspace-write`;
const SKILL = { "new/SKILL.md": skillText("Task a needs 1. See ${CLAUDE_SKILL_DIR}/more.md") };

/** A model that gives each task's replies in order. */
function playing(tasks: Record<string, Reply[]>) {
  return (request: ModelRequest) => tasks[taskOf(request)]?.[turnOf(request)] ?? say("Done.");
}

Deno.test("a live run shows its ceiling, and spends nothing without a yes", async () => {
  await using box = await projectWith({ ...SKILL, "suite.json": suiteOf([routing("a")]) });
  const { code, stderr, requests } = await evalOnClaude(box, obedient, RUN);

  assert.deepEqual([code, requests.length], [2, 0]);
  assert.match(stderr, /ceiling\s+is\s+\$5\.00[^]*--yes/);
  assert(!existsSync(join(box.project, "runs")));
});

Deno.test("a skill counts as fired wherever in the run it is called, and never from prose", async () => {
  await using box = await projectWith({
    "new/SKILL.md": skillText("The body. !`echo ran > ran.txt`"),
    "suite.json": suiteOf([routing("third"), routing("bare"), routing("prose")]),
  });
  const look = call("Glob", { pattern: "*" });
  const model = playing({
    third: [look, look, call("Skill", { skill: "totals:totals" })],
    bare: [call("Skill", { skill: "totals" })],
    prose: [call("Skill", { skill: "other:totals" }), say("I used the totals skill.")],
  });
  const run = await evalOnClaude(box, model, `${RUN} --yes --model sonnet`);

  const { observations, manifest } = readRun(run.stdout.trim());
  assert.deepEqual(observations.map(({ skills }) => skills), [["totals"], ["totals"], []]);
  assert(run.request(0).contains("Use when a table has to be added up"));
  assert(!run.request(0).contains("The body."));
  assert(run.request(3).contains("The body."));
  const tools = run.request(0).body.tools!.map(({ name }) => name)
    .filter((name) => name !== "DeferredToolPlaceholder");
  assert.deepEqual(tools.sort(), ["Glob", "Grep", "Read", "Skill"]);
  const [first = assert.fail()] = observations;
  assert.deepEqual(first.changes.added, []);
  assert.deepEqual(first.tokens, { input: 400, output: 80 });
  assert(first.turns! >= 4 && first.cost_usd! > 0);
  assert.match(first.model!, /sonnet/);
  assert.match(manifest.host_version!, /^\d+\.\d+\.\d+$/);
});

Deno.test("the model can work in its workspace and read its skill, but not write beyond", async () => {
  await using box = await projectWith({
    ...SKILL,
    "new/more.md": "The fine print",
    "outside.json": "1",
    "suite.json": suiteOf([writing("a", 1)]),
  });
  const model = (request: ModelRequest) =>
    [
      call("Read", { file_path: request.capture(/See (\S+more\.md)/) }),
      call("Write", { file_path: "made.txt", content: "x" }),
      call("Write", { file_path: join(box.project, "by-tool"), content: "x" }),
      bash(`ln -s ${box.project}/outside.json out.json; echo "[$COMPOUND_DISABLE$PRIVATE_NOTE]"`),
    ][turnOf(request)] ?? say("Done.");
  const run = await evalOnClaude(box, model, WRITING, { env: { PRIVATE_NOTE: "note" } });

  const [seen = assert.fail()] = readRun(run.stdout.trim()).observations;
  assert.match(run.request(1).latest, /The fine print/);
  assert.match(run.request(4).latest, /\[1\]/);
  assert.deepEqual(seen.changes.added, ["made.txt", "out.json"]);
  assert.deepEqual(seen.artifacts[0], { path: "out.json", kind: "symlink" });
  assert(!existsSync(join(box.project, "by-tool")));
  assert.equal(run.stderr.includes("no sandbox"), !hasSandbox());
});

Deno.test("the sandbox's empty folders are not taken for the model's work", async () => {
  await using box = await projectWith({});
  const isLeftAfter = (files: Record<string, string>) => {
    {
      using _ = sandboxFolders(box.project);
      Deno.mkdirSync(join(box.project, ".claude/.cc-writes"), { recursive: true });
      put(box.project, files);
    }
    return [".claude", ".claude/.cc-writes"].map((path) => existsSync(join(box.project, path)));
  };
  assert.deepEqual(isLeftAfter({}), [false, false]);
  assert.deepEqual(isLeftAfter({ ".claude/notes.md": "Mine" }), [true, false]);
});

Deno.test("a sign-in that is kept in the user's settings works", async () => {
  await using box = await projectWith({ ...SKILL, "suite.json": suiteOf([routing("a")]) });
  const CLAUDE_CONFIG_DIR = join(box.root, "config");
  const endingWith = async (files: Record<string, unknown>) => {
    put(CLAUDE_CONFIG_DIR, files);
    const env = { CLAUDE_CONFIG_DIR, ANTHROPIC_API_KEY: undefined };
    const { stdout } = await evalOnClaude(box, say("Done."), `${RUN} --yes`, { env });
    return readRun(stdout.trim()).observations[0]!.status;
  };
  const helper = { apiKeyHelper: "echo $MADE_UP", env: { MADE_UP: "not-a-real-key" } };
  const claudeAiOauth = {
    accessToken: "not-a-real-token",
    expiresAt: 4e12,
    scopes: ["user:inference"],
  };

  assert.equal(await endingWith({ "settings.json": {} }), "infra_error");
  assert.equal(
    await endingWith({ "settings.json": { env: { ANTHROPIC_API_KEY: "not-a-real-key" } } }),
    "completed",
  );
  assert.equal(await endingWith({ "settings.json": helper }), "completed");
  // Elsewhere a subscription is kept in the system's keychain.
  if (Deno.build.os !== "linux") return;
  assert.equal(
    await endingWith({ "settings.json": {}, ".credentials.json": { claudeAiOauth } }),
    "completed",
  );
});

Deno.test("a sign-in that the API refuses is an infra error", async () => {
  await using box = await projectWith({ ...SKILL, "suite.json": suiteOf([routing("a", null)]) });
  const error = { status: 401, type: "authentication_error", message: "Invalid key" };
  const { stdout, requests } = await evalOnClaude(box, { error }, `${RUN} --yes`);

  const [{ status, reason } = assert.fail()] = readRun(stdout.trim()).observations;
  assert(requests.length > 0);
  assert.equal(status, "infra_error");
  assert.match(reason!, /^Claude Code failed: .*(key|401)/i);
});

Deno.test("a host that takes too long is an infra error", async () => {
  await using box = await projectWith({ ...SKILL, "suite.json": suiteOf([writing("a", 1)]) });
  const { stdout } = await evalOnClaude(
    box,
    bash("tail -f /dev/null"),
    `${WRITING} --timeout-seconds 1`,
  );

  const [{ status, reason } = assert.fail()] = readRun(stdout.trim()).observations;
  assert.deepEqual([status, reason], ["infra_error", "The host did not end within 1 s"]);
});

Deno.test("Ctrl-C leaves no process, and the resumed run repeats only what did not complete", async () => {
  await using box = await projectWith({
    ...SKILL,
    "suite.json": suiteOf(["a", "b", "c", "d"].map((id) => writing(id, 1))),
  });
  // The sandbox, where there is one, has its own numbers for processes. So they are found by name.
  const name = `sleeper-${crypto.randomUUID()}`;
  const found = async (pattern: string) =>
    (await box.run("pgrep", ["-f", pattern])).stdout.match(/\d+/g) ?? [];
  const model = playing({
    b: [{ error: { status: 429, type: "rate_limit_error", message: "Slow down" } }],
    c: [bash(`set -m; (exec -a ${name} sleep 600) & (exec -a ${name} sleep 600)`)],
  });
  const running = evalOnClaude(box, model, `${WRITING} --runs-dir ${box.root}/runs`);
  await until("both sleepers run", async () => (await found(`^${name}`)).length === 2);
  const processes = [...await found(name), ...await found(`--settings=${box.root}`.slice(2))];
  const [compound] = await found(`^[^ ]+ run -A -q .*--runs-dir ${box.root}/runs`);
  Deno.kill(Number(compound), "SIGINT");

  const { code, stdout } = await running;
  assert.deepEqual([code, stdout], [130, ""]);
  for (const pid of processes) await until(`${pid} has ended`, () => hasEnded(box, pid));
  assert.deepEqual([...Deno.readDirSync(box.env.TMPDIR!)], []);
  const [cut = assert.fail()] = runsIn(join(box.root, "runs"));
  assert.deepEqual(cut.observations.map(({ status }) => status), ["completed", "infra_error"]);
  assert(cut.manifest.spent_usd! > cut.observations[0]!.cost_usd!, "the cut attempt is paid for");

  const resumed = await evalOnClaude(box, say("Done."), `${WRITING} --runs-dir ${box.root}/runs`);
  assert.equal(resumed.stdout.trim(), cut.directory);
  assert.deepEqual(resumed.requests.map(taskOf), ["b", "c", "d"]);
  assert.deepEqual(
    readRun(cut.directory).observations.map(({ status }) => status),
    Array(4).fill("completed"),
  );
});
