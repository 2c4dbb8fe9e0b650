import assert from "node:assert/strict";
import { existsSync, globSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { digestOfJson, sha256 } from "../../../lib/base/files/digest.ts";
import { pluginEvalInvocation } from "../../../lib/host/plugin_eval.ts";
import { type Export, exportSuite } from "../../../lib/skills/eval/export.ts";
import { jsonPattern } from "../../../lib/skills/eval/json_pattern.ts";
import { readSuite } from "../../../lib/skills/eval/suite.ts";
import { scratchFolder } from "../../base/files/scratch_folder.ts";
import { call, hostBinary, type ModelRequest, runWithModel, say } from "../../support/host/mod.ts";
import { taskOf, turnOf } from "./claude_support.ts";
import { projectWith, put, routing, skillText, suiteOf, writing } from "./run_support.ts";

interface HostReport {
  cases: { name: string; arms: { with: { error: null; graders: { passed: boolean }[] }[] } }[];
}

const minor = (id: string, ...expectations: object[]) =>
  writing(id, null, { critical: false, fixture: "data", expectations });

Deno.test("an exported suite runs under the real host, whose graders tell right from wrong", async () => {
  const value = { total: 42, note: 'né --- "a/b"\n' };
  const met = [
    { kind: "json_equals", path: "out.json", value },
    { kind: "file_exists", path: "out.json" },
    { kind: "file_exists", path: "given.txt" },
    { kind: "file_contains", path: "out.json", value: "né --- " },
    { kind: "command_not_run", value: "git push" },
    { kind: "file_not_exists", path: "other.json" },
    { kind: "stdout_contains", value: "--- $1.50 (net)" },
    { kind: "stdout_not_contains", value: "$1.5." },
  ];
  const unmet = [
    { kind: "json_equals", path: "out.json", value: { ...value, total: 4 } },
    { kind: "file_sha256", path: "other.json", value: sha256("") },
    { kind: "file_exists", path: "other.json" },
    { kind: "file_not_exists", path: "out.json" },
    { kind: "file_contains", path: "out.json", value: "4." },
    { kind: "command_run", value: "git push" },
    { kind: "stdout_contains", value: "$1.5." },
    { kind: "stdout_not_contains", value: "(net)" },
  ];
  await using box = await projectWith({
    "totals/SKILL.md": skillText("Add up."),
    "totals/evals/fixtures/data/input/given.txt": "Given.",
    "totals/evals/suite.json": suiteOf([
      minor("work", ...met, ...unmet),
      routing("fires"),
      routing("captures", null),
    ]),
  });
  const model = (request: ModelRequest) => {
    if (turnOf(request) > 0) return say("Done --- $1.50 (net)");
    if (taskOf(request) !== "work") {
      return call("Skill", { skill: request.capture(/- (\S*totals):/) });
    }
    const content = JSON.stringify({ note: value.note, total: 42 }, null, 2);
    return call("Write", { file_path: "out.json", content });
  };

  const exported = await box.json<Export>(
    ...["eval", "export", "totals/evals", "--output-dir=totals/evals/exported"],
  );
  assert(exported.arguments.includes("--no-publish"));
  const unattended = ["--trust-plugin", "--ablation=none"];
  const command = [await hostBinary(), ...exported.arguments, ...unattended];
  const run = await runWithModel(box, Array(20).fill(model), command, { cwd: exported.plugin! });

  const [file] = globSync(join(exported.directory, "results/*/aggregate-result.json"));
  assert(file, run.stderr);
  const { cases }: HostReport = JSON.parse(Deno.readTextFileSync(file));
  assert.deepEqual(
    cases.map((
      { name, arms: { with: [one] } },
    ) => [name, one!.error, one!.graders.map(({ passed }) => passed)]),
    [
      ["1-work", null, [...met.map(() => true), ...unmet.map(() => false)]],
      ["2-fires", null, [true]],
      ["3-captures", null, [false]],
    ],
  );
});

Deno.test("the export lists what it weakens or drops, and writes nothing if nothing is left", () => {
  using folder = scratchFolder();
  const output = join(folder.path, "out");
  const blind = minor(
    "blind",
    { kind: "validator", path: "check" },
    { kind: "stdout_equals", value: "" },
    { kind: "exit_code", value: 0 },
    { kind: "file_not_exists", path: "given.txt" },
    { kind: "file_not_exists", path: "a[1].txt" },
  );
  const weaker = minor(
    "../weaker",
    { kind: "json_equals", path: "a", value: "x".repeat(30_000) },
    { kind: "file_sha256", path: "a", value: sha256("") },
    { kind: "file_exists", path: "a" },
  );
  const exporting = (...cases: object[]) => {
    put(folder.path, { "suite.json": suiteOf(cases), "data/input/given.txt": "", "check": "" });
    return exportSuite(readSuite(folder.path), output);
  };

  assert.throws(() => exporting(blind), /can check nothing in this suite/);
  assert(!existsSync(output));
  const { exported, skipped, losses, plugin } = exporting(blind, weaker);
  assert.deepEqual([exported, skipped, plugin], [["../weaker"], ["blind"], null]);
  assert.deepEqual(losses.map(({ kind }) => kind), [
    ...["validator", "stdout_equals", "exit_code", "file_not_exists", "file_not_exists"],
    ...["json_equals", "file_sha256"],
  ]);
  assert.deepEqual(globSync("*", { cwd: output }), ["2--weaker"]);
  assert.throws(() => exporting(weaker), /already exists/);
});

Deno.test("Bash is granted only with a sandbox, as the host would otherwise refuse every case", () => {
  const one = {
    name: "a",
    prompt: "",
    tags: [],
    runs: 1,
    works: true,
    hasInput: false,
    graders: [],
  };
  const granted = [true, false].map((sandboxed) => {
    const invocation = pluginEvalInvocation([one], "evals", sandboxed);
    return [invocation.arguments.includes("Bash"), invocation.lacks_shell];
  });
  assert.deepEqual(granted, [[true, false], [false, true]]);
});

Deno.test("the pattern of a JSON value takes the spellings of other writers, and no near miss", () => {
  const pattern = RegExp(jsonPattern({ a: [1, 2.5, 1e-7], "é/": {} }));

  assert.match('\ufeff{ "\\u00E9\\/": { },\r\n "a": [1.0, 2.50, 1e-07] }\n', pattern);
  const right = '{"a":[1,2.5,1e-7],"é/":{}}';
  const misses = [["1,", "10,"], ["2.5", "215"], ["1,2.5", "2.5,1"], ["{}", "{},"], ["{}", "[]"]];
  assert.match(right, pattern);
  for (const [from, to] of [...misses, [',"é/":{}', ""], ["{}", '{},"b":1'], ["}}", "}} x"]]) {
    assert.doesNotMatch(right.replace(from!, to!), pattern);
  }
});

Deno.test("the pattern of any JSON value matches that value in any layout, and no other", () => {
  const values = fc.jsonValue({ stringUnit: "binary", maxDepth: 3 });
  fc.assert(
    fc.property(values, values, fc.nat(4), (value, other, indent) => {
      const pattern = RegExp(jsonPattern(value));
      assert.match(JSON.stringify(value, null, indent), pattern);
      assert.equal(
        pattern.test(JSON.stringify(other)),
        digestOfJson(value) === digestOfJson(other),
      );
    }),
    { seed: 20260101, numRuns: 500 },
  );
});
