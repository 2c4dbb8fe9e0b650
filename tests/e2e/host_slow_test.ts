import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fireHooks } from "../support/fire.ts";
import { bash, delegate, HOST, runHost, say } from "../support/host/mod.ts";
import { type Payload, payloads } from "../support/payloads.ts";
import { type Sandbox, sandbox } from "../support/sandbox.ts";
import { transcriptPath } from "../support/transcripts.ts";

function wire(box: Sandbox, hooks: object): void {
  Deno.mkdirSync(box.host, { recursive: true });
  Deno.writeTextFileSync(join(box.host, "settings.json"), JSON.stringify({ hooks }));
}

Deno.test("the host really runs a scripted command, and the model sees its output", async () => {
  await using box = await sandbox();

  const run = await runHost(box, [bash("echo sum=$((40 + 2)) | tee sum.txt"), say("Added.")]);

  assert.equal(run.code, 0);
  assert.equal(run.result.result, "Added.");
  assert.equal(Deno.readTextFileSync(join(box.project, "sum.txt")), "sum=42\n");
  assert(!run.request(0).contains("sum=42"));
  assert(run.request(1).contains("sum=42"));
  const path = transcriptPath(join(box.host, "projects"), { cwd: box.project, ...run });
  assert(Deno.readTextFileSync(path).includes(`"version":"${HOST.version}"`));
});

Deno.test("a subagent follows its own script, and only its answer reaches the parent", async () => {
  await using box = await sandbox();

  const run = await runHost(box, {
    main: [delegate("Count the apples")],
    agents: { apples: [bash("echo apples=$((3 * 3))"), say("There are nine.")] },
  });

  assert(run.request(1, "agent").contains("apples=9"));
  assert(run.request(1).contains("There are nine."));
  assert(!run.request(1).contains("apples=9"));
});

Deno.test("a turn can act on what a hook told the model", async () => {
  await using box = await sandbox();
  wire(box, {
    SessionStart: [{ hooks: [{ type: "command", command: `echo 'Offer: [touch "a b"]'` }] }],
  });

  await runHost(box, [(request) => bash(request.capture(/Offer: \[(.+)\]/))]);

  assert(existsSync(join(box.project, "a b")));
});

Deno.test("a turn that misses what it looks for fails the test", async () => {
  await using box = await sandbox();

  await assert.rejects(runHost(box, [(request) => bash(request.capture(/Offer: (.+)/))]), /Offer/);
});

Deno.test("with no tools allowed, the host refuses a command that writes", async () => {
  await using box = await sandbox();

  const run = await runHost(box, [bash("touch made")], { allowedTools: [] });

  assert.equal(run.result.permission_denials.length, 1);
  assert(!existsSync(join(box.project, "made")));
});

Deno.test("a full context makes the host compact", async () => {
  await using box = await sandbox();

  const run = await runHost(box, {
    main: [bash("echo one"), { ...bash("echo two"), usage: { input_tokens: 990_000 } }],
    compaction: [say("<summary>Two echoes so far.</summary>")],
  });

  assert(run.request(0, "compaction").contains("echo one"));
  assert(run.request(-1).contains("Two echoes so far."));
});

Deno.test("an API error ends the run as a failure", async () => {
  await using box = await sandbox();
  const error = { status: 429, type: "rate_limit_error", message: "Slow down" };

  const run = await runHost(box, [{ error }]);

  assert.equal(run.code, 1);
  assert.equal(run.result.is_error, true);
  assert.match(run.result.result ?? "", /Slow down/);
});

Deno.test("the host gets a throwaway home, and nothing of the test's environment", async () => {
  await using box = await sandbox();
  Deno.env.set("HOST_TEST_CANARY", "inherited");

  const run = await runHost(box, [bash('echo "home=$HOME canary=${HOST_TEST_CANARY:-absent}"')]);

  assert(run.request(1).contains(`home=${box.home} canary=absent`));
});

Deno.test("a server of the test is out of the host's reach exactly when it is isolated", async () => {
  await using box = await sandbox();
  using server = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const probe = `: </dev/tcp/127.0.0.1/${server.addr.port}; echo "connect=$?"`;
  Deno.writeTextFileSync(join(box.project, "probe.sh"), probe);

  const run = await runHost(box, [bash("bash probe.sh")]);

  assert.equal(run.request(1).capture(/connect=(\d+)/), run.isolated ? "1" : "0");
  assert.match((await box.run("bash", ["probe.sh"])).stdout, /connect=0/);
});

Deno.test("built payloads have the host's fields, and fire the hooks that the host fires", async () => {
  await using box = await sandbox();
  const log = join(box.root, "payloads.jsonl");
  const record = { type: "command", command: `printf '%s\\n' "$(cat)" >> '${log}'` };
  const always = [{ hooks: [record] }];
  wire(box, {
    SessionStart: always,
    UserPromptSubmit: always,
    PreToolUse: [{ matcher: "Bash", hooks: [{ ...record, if: "Bash(git log *)" }] }],
    PostToolUse: [{ matcher: "Edit|Bash", hooks: [record] }],
    PostToolUseFailure: [{ matcher: "^Ba.h$", hooks: [record] }],
    Stop: always,
    SessionEnd: always,
  });
  const takeLog = () => {
    const lines = Deno.readTextFileSync(log).trim().split("\n");
    Deno.removeSync(log);
    return lines.map((line): Payload => JSON.parse(line))
      .map((payload) => [payload.hook_event_name, Object.keys(payload).sort()]);
  };

  await runHost(box, [bash("true && git log -1"), bash("exit 3")]);
  const real = takeLog();
  const session = payloads(box);
  const story = [
    session.sessionStart(),
    session.prompt("Get to work."),
    session.beforeBash("true && git log -1"),
    session.afterBash("true && git log -1"),
    session.beforeBash("exit 3"),
    session.failedBash("exit 3", "", { code: 3 }),
    session.stop(),
    session.sessionEnd(),
  ];
  for (const payload of story) await fireHooks(box, payload);

  assert.deepEqual(takeLog(), real);
});
