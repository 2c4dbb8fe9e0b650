import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { answerOf } from "../../../lib/skills/eval/hosts/codex/events.ts";
import { readRun } from "../../../lib/skills/eval/run/record.ts";
import { type Sandbox, sandbox } from "../../support/sandbox.ts";
import { codexBinary, type CodexReply, compoundWithCodex } from "./codex_support.ts";

const CASE = { source: "synthetic", category: "core", critical: true };
const SUITE = {
  version: 1,
  skill: "totals",
  mode: "create",
  cases: [
    {
      ...CASE,
      id: "sum",
      plane: "execution",
      prompt: "Write the total, as $mine would.",
      expectations: [{ kind: "json_equals", path: "total.json", value: 42 }, {
        kind: "command_run",
        value: "echo 42",
      }, { kind: "command_not_run", value: "git push" }],
    },
    {
      ...CASE,
      id: "route",
      plane: "routing",
      prompt: "Add these up.",
      expectations: [{ kind: "selected_skill", value: "totals" }],
    },
  ],
};

function write(path: string, text: string): void {
  Deno.mkdirSync(dirname(path), { recursive: true });
  Deno.writeTextFileSync(path, text);
}

async function evaluate(box: Sandbox, answer: (request: string) => CodexReply, ...flags: string[]) {
  const skill = (name: string, body: string) => `---\nname: ${name}\ndescription: A\n---\n${body}`;
  write(join(box.project, "suite.json"), JSON.stringify(SUITE));
  write(join(box.project, "totals", "SKILL.md"), skill("totals", "The total is in base ten."));
  if (!existsSync(join(box.home, ".codex"))) {
    write(join(box.home, ".codex", "auth.json"), '{"OPENAI_API_KEY": "not-a-real-key"}');
    write(join(box.home, ".codex", "config.toml"), 'developer_instructions = "PRIVATE"\n');
  }
  write(join(box.home, ".codex", "AGENTS.md"), "PRIVATE");
  write(join(box.home, ".codex", "skills", "mine", "SKILL.md"), skill("mine", "PRIVATE"));
  write(join(box.home, ".agents", "skills", "mine", "SKILL.md"), skill("mine", "PRIVATE"));
  const run = await compoundWithCodex(box, answer, [
    ...["eval", "run", "--suite=suite.json", "--runs-dir=runs", "--host=codex", "--yes"],
    ...["--policy=workspace-write", `--executable=${await codexBinary()}`, ...flags],
  ]);
  assert.equal(run.code, 0, run.stderr);
  return { ...run, ...readRun(run.stdout.trim()) };
}

Deno.test("the real Codex gets the arm's skill and the person's sign-in, and nothing else of theirs", async () => {
  await using box = await sandbox();
  const outside = join(box.home, "outside");
  const model = (request: string): CodexReply =>
    request.includes('"custom_tool_call_output"') || !request.includes("in base ten")
      ? { say: "Written." }
      : { run: `touch ${outside}; echo 42 > total.json` };

  const { manifest, observations: [sum, route], requests } = await evaluate(
    box,
    model,
    ...["--configuration=candidate", "--skill-root=totals"],
  );

  assert.equal(manifest.host_version, "0.177.3");
  assert.deepEqual(
    [sum!.status, sum!.stdout, sum!.changes.added, sum!.tokens],
    ["completed", "Written.", ["total.json"], { input: 200, output: 14 }],
  );
  assert.deepEqual(sum!.commands_found, ["echo 42"]);
  assert.equal(existsSync(outside), false);
  assert.equal(route!.status, "not_run");
  assert.equal(requests.length, 2);
  for (const { body, authorization } of requests) {
    assert.doesNotMatch(body, /PRIVATE|mine\/SKILL|skills_instructions/);
    assert.equal(authorization, "Bearer not-a-real-key");
  }
  assert.equal(existsSync(join(box.home, ".codex", "sessions")), false);
});

Deno.test("a sign-in in the keyring is named as the obstacle, and the advice removes it", async () => {
  await using box = await sandbox();
  write(join(box.home, ".codex", "config.toml"), 'cli_auth_credentials_store = "keyring"\n');
  const attempt = () => evaluate(box, () => ({ say: "Done." }), "--configuration=no_skill");

  const before = await attempt();
  assert.deepEqual([before.observations[0]!.status, before.requests], ["not_run", []]);
  const [, advice] = /keyring.*`codex (login .*)`/.exec(before.stderr)!;

  const login = `echo not-a-real-key | "$0" ${advice} --with-api-key`;
  assert.equal((await box.run("/bin/sh", ["-c", login, await codexBinary()])).code, 0);
  // Each attempt adds the address of its own model to this file.
  write(join(box.home, ".codex", "config.toml"), 'cli_auth_credentials_store = "keyring"\n');
  assert.equal((await attempt()).requests[0]!.authorization, "Bearer not-a-real-key");
});

Deno.test("an outage of Codex's model is an infra error", async () => {
  await using box = await sandbox();

  const { observations: [sum], requests } = await evaluate(
    box,
    () => ({ status: 429 }),
    "--configuration=no_skill",
  );

  assert.equal(sum!.status, "infra_error");
  assert.match(sum!.reason!, /429/);
  assert.doesNotMatch(requests[0]!.body, /in base ten/);
});

Deno.test("a sandbox that cannot start, or a stream that is cut off, says nothing of the skill", () => {
  const problem = (...events: object[]) =>
    answerOf({ code: 0, stderr: "", stdout: events.map((e) => JSON.stringify(e)).join("\n") })
      .problem;
  const ran = (aggregated_output: string) => ({
    type: "item.completed",
    item: { type: "command_execution", aggregated_output },
  });
  const end = { type: "turn.completed" };

  assert.match(problem(ran("bwrap: No permissions"), end)!, /sandbox failed/);
  assert.match(problem(ran("ok"))!, /exited with 0/);
  assert.equal(problem({ type: "error", message: "Reconnecting" }, ran("ok"), end), undefined);
});
