import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { startSuite } from "../../../lib/skills/eval/start.ts";
import { readSuite } from "../../../lib/skills/eval/suite.ts";
import { findIncident } from "../../../lib/skills/forge/incident.ts";
import { startForge } from "../../../lib/skills/forge/start.ts";
import { scratchFolder } from "../../base/files/scratch_folder.ts";
import { scratchWorkspace } from "../../learn/lessons/scratch_workspace.ts";
import { sandbox } from "../../support/sandbox.ts";
import { npmThenPnpm } from "../../support/stories.ts";

const jsonAt = (path: string) => JSON.parse(Deno.readTextFileSync(path));

Deno.test("a new suite says what it lacks, and is valid once that is filled in", () => {
  using scratch = scratchFolder();
  const folder = join(scratch.path, "evals/totals");
  const { suite, input } = startSuite(folder, "totals", { mode: "no_skill" });

  assert.throws(() => readSuite(suite), /prompt must not be empty\n.*at least one expectation/);
  const draft = jsonAt(suite);
  assert.equal(jsonAt(join(folder, draft.$schema)).title, "A compound evaluation suite");
  draft.cases[0].prompt = "Total it.";
  draft.cases[0].expectations.push({ kind: "json_equals", path: "total.json", value: 42 });
  Deno.writeTextFileSync(suite, JSON.stringify(draft));
  const { mode, cases: [first] } = readSuite(suite);
  assert.deepEqual(
    [mode, first!.source, join(folder, first!.fixture!, "input")],
    ["no_skill", "assumed", input],
  );

  assert.throws(() => startSuite(folder, "totals", { mode }), /already exists/);
  assert.deepEqual(jsonAt(suite), draft);
  assert.throws(() => startSuite(`${folder}2`, "../Totals", { mode }), /cannot be called/);
  assert(!existsSync(`${folder}2`));
});

Deno.test("a suite from a mined lesson begins with the call that failed, and not with its fix", async () => {
  await using box = await sandbox();
  for (const day of [1, 2]) {
    npmThenPnpm({ cwd: box.project, start: `2026-01-0${day}` }).write(join(box.host, "projects"));
  }
  const { candidates: [found] } = await box.json<{ candidates: { id: string }[] }>("learn");
  const started = async (name: string) => {
    const args = ["eval", "new", name, "--from", found!.id.slice(0, 5)];
    const { from } = await box.json<{ from: string }>(...args);
    const [{ source, prompt }] = jsonAt(join(box.project, "evals", name, "suite.json")).cases;
    return [from, source, prompt];
  };
  const incident = ["observed", "Do what this command is meant to do: npm test"];

  assert.deepEqual(await started("before"), [`candidate ${found!.id}`, ...incident]);
  await box.json("queue", "accept", found!.id);
  assert.deepEqual(await started("after"), [`lesson ${found!.id}`, ...incident]);
});

Deno.test("a forge's incident is its trigger, else that of the lesson that it grew from", () => {
  using workspace = scratchWorkspace();
  const lesson = workspace.add("Sign tags with -s", { triggers: { commands: ["git tag"] } });
  const promptOf = (name: string, trigger: string | null, from: string | null) => {
    const labels = { summary: "Tag a release", steps: 4, triggerKind: "unrecorded" } as const;
    const cwd = workspace.here.root;
    startForge(workspace, { ...labels, name, trigger, from, session: null, cwd });
    return findIncident(workspace, name).prompt;
  };

  assert.equal(promptOf("told", "the tag is wrong again", lesson.id), "the tag is wrong again");
  assert.equal(promptOf("grown", null, lesson.id), "Do what this command is meant to do: git tag");
  assert.equal(promptOf("bare", null, null), "Tag a release");
  for (const id of ["unknown", ""]) {
    assert.throws(() => findIncident(workspace, id), /No forge, lesson or candidate is called/);
  }
});

Deno.test("a secret in the incident stays out of the suite", () => {
  using scratch = scratchFolder();
  const observed = "deploy --password=hunter2hunter2";
  const { suite } = startSuite(join(scratch.path, "new"), "deploy", { mode: "create", observed });

  assert.match(jsonAt(suite).cases[0].prompt, /^deploy --password=(?!.*hunter2)/);
});
