import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  bash,
  call,
  delegate,
  type HostRun,
  type Reply,
  runHost,
  say,
} from "../support/host/mod.ts";
import { type Sandbox, sandbox } from "../support/sandbox.ts";

/** Makes what the command prints the person's settings. */
async function adopt(box: Sandbox, ...flags: string[]) {
  const { stdout, stderr } = await box.compound("config", "snippet", ...flags);
  assert.match(stderr, /Nothing was changed/);
  assert(!existsSync(box.host));
  Deno.mkdirSync(box.host);
  Deno.writeTextFileSync(join(box.host, "settings.json"), stdout);
  Deno.writeTextFileSync(join(box.project, ".env"), "COLOUR=made-up-mauve\n");
  return JSON.parse(stdout);
}

const read = (box: Sandbox, name: string) => call("Read", { file_path: join(box.project, name) });
const refused = (run: HostRun) =>
  run.result.permission_denials.flatMap(({ tool_input }) => tool_input.command ?? []);

Deno.test("under the snippet the real host keeps a secret file unread, and asks before risky commands", async () => {
  await using box = await sandbox();
  const settings = await adopt(box);
  Deno.writeTextFileSync(join(box.project, ".env.example"), "COLOUR=yours-here\n");
  Deno.mkdirSync(join(box.project, "build"));
  // With nobody to ask, the host refuses. Each would do no harm in this project, which has no remote.
  const asked = [
    "rm -rf build",
    "git push origin main --force-with-lease",
    "git -C . push -f",
    "git reset --hard",
    "git clean -n",
    "echo true | sh",
    // The host judges each part of a command, also one that would never be reached.
    "false && sudo true",
    "false && npm publish",
  ];
  const everyday = ["rm -f absent-report", "git push --follow-tags", "sh -c true"];

  const run = await runHost(box, [
    read(box, ".env"),
    read(box, ".env.example"),
    ...["cat .env", ...asked, ...everyday].map(bash),
  ]);

  assert.deepEqual(refused(run), ["cat .env", ...asked]);
  const seen = run.requests.at(-1)!;
  assert.deepEqual([seen.contains("made-up-mauve"), seen.contains("yours-here")], [false, true]);
  assert(existsSync(join(box.project, "build")));
  assert.deepEqual(settings.sandbox.filesystem.allowWrite, [join(box.host, "compound/state")]);
});

Deno.test("under the frugal snippet the real host offers less, and ends the turn at a full context", async () => {
  await using box = await sandbox();
  await adopt(box, "--frugal");
  const filling = (input_tokens: number) => ({ ...bash("true"), usage: { input_tokens } });

  const six = { calls: [1, 2, 3, 4, 5, 6].flatMap((n) => delegate(`Job ${n}`).calls!) };

  const main = [read(box, ".env"), six, filling(250_000), filling(299_000), say("Still here")];
  const fiveAtWork = Promise.withResolvers<Reply>();
  const waits = () => fiveAtWork.promise;
  const fifth = () => (fiveAtWork.resolve(say("Done")), waits());
  const script = { main, agents: { Job: [waits, waits, waits, waits, fifth] } };
  const run = await runHost(box, script, { env: { ENABLE_PROMPT_CACHING_1H: "1" } });

  assert.deepEqual(run.result.permission_denials.map((each) => each.tool_name), ["Read"]);
  assert(run.requests.at(-1)!.contains("5 are already running"));
  assert.equal(run.result.terminal_reason, "blocking_limit");
  assert(run.requests.every(({ lane }) => lane !== "compaction"));
  const sent = JSON.stringify(run.request(0).body);
  assert.doesNotMatch(sent, /"name":"(?:Workflow|ScheduleWakeup)"|run_in_background|"ttl":"1h"/);
});
