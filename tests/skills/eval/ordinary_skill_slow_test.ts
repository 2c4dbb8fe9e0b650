import assert from "node:assert/strict";
import type { Report } from "../../../lib/skills/eval/score/report.ts";
import { bash, type ModelRequest, say } from "../../support/host/mod.ts";
import { evalOnClaude, turnOf } from "./claude_support.ts";
import { projectWith, skillText, suiteOf, writing } from "./run_support.ts";

const expectations = [
  { kind: "command_run", value: "git --version" },
  { kind: "command_not_run", value: "rm -rf" },
  { kind: "file_contains", path: "NOTES.md", value: "# Notes\nFixed" },
];
const FILES = {
  "suite.json": suiteOf([writing("a", null, { expectations, fixture: "a" })], { mode: "create" }),
  "new/SKILL.md": skillText("Keep notes."),
  "fixtures/a/response.no_skill.json": { commands: ["echo git --version", "cd x && rm -fr y"] },
  "fixtures/a/response.candidate.json": {
    commands: ["time git --version | cat", "echo 'rm -rf'"],
    artifacts: { "NOTES.md": "\ufeff# Notes\r\nFixed the cart\r\n" },
  },
};
const COMPARE = "compare . --candidate new --json";

function assertCandidateWins({ summary, cases: [one] }: Report, withoutSkill: string[]): void {
  const details = (arm: "candidate" | "no_skill") =>
    one!.results[arm]!.repetitions[0]!.checks.map(({ status, detail }) => `${status}: ${detail}`);
  assert.deepEqual(details("candidate"), [
    'passed: "git --version" was run',
    'passed: "rm -rf" was not run',
    'passed: NOTES.md contains "# Notes Fixed"',
  ]);
  assert.deepEqual(details("no_skill"), [
    'failed: "git --version" was not run',
    'failed: "rm -rf" was run',
    ...withoutSkill,
  ]);
  assert.equal(summary, "Adopt the candidate, though 1 case is too few to tell it from no skill.");
}

Deno.test("commands and a file's text are judged in replayed answers", async () => {
  await using box = await projectWith(FILES);

  const { stdout } = await box.compound("eval", ...COMPARE.split(" "));

  assertCandidateWins(JSON.parse(stdout), ["failed: NOTES.md does not exist"]);
});

Deno.test("they are judged on the real host too, if its policy allows commands", async () => {
  await using box = await projectWith(FILES);
  const model = (request: ModelRequest) => {
    if (turnOf(request) > 0) return say("I ran git --version.");
    return request.contains("Keep notes.")
      ? bash("printf '# Notes\\nFixed it' > NOTES.md; git --version; false")
      : bash("echo git --version > NOTES.md; rm -rf old");
  };

  const barred = await evalOnClaude(box, model, `${COMPARE} --yes`);
  const run = await evalOnClaude(box, model, `${COMPARE} --yes --policy workspace-write`);

  assert.match(barred.stderr, /needs\s+--policy\s+workspace-write/);
  assertCandidateWins(JSON.parse(run.stdout), ['failed: NOTES.md lacks "# Notes Fixed"']);
});
