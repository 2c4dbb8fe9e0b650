import assert from "node:assert/strict";
import { join } from "node:path";
import { digestOfJson, sha256 } from "../../../lib/base/files/digest.ts";
import { neededFlags } from "../../../lib/host/isolated.ts";
import { freezeSuite } from "../../../lib/skills/eval/run/frozen.ts";
import { amend } from "../../../lib/skills/eval/run/journal.ts";
import { planRuns, type RunOptions } from "../../../lib/skills/eval/run/plan.ts";
import { readRun } from "../../../lib/skills/eval/run/record.ts";
import { warningsOf } from "../../../lib/skills/eval/run/warnings.ts";
import { readSuite } from "../../../lib/skills/eval/suite.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { projectWith, put, runSuite, skillText, suiteOf, writing } from "./run_support.ts";

const RESPONSE = "fixtures/sum/response.candidate.json";
const FILES = {
  "suite.json": suiteOf([writing("sum", { total: 42 }, { fixture: "sum" }), writing("bare", 1)], {
    reps: 2,
  }),
  "fixtures/sum/input/sales.csv": "40\n2\n",
  [RESPONSE]: { stdout: "Done", artifacts: { "out.json": '{ "total": 42 }' } },
  "new/SKILL.md": skillText("Add up."),
  "new/evals/answers.txt": "42",
};
const RUN = ["eval", "run", "--suite=suite.json", "--runs-dir=runs"];
const CANDIDATE = [...RUN, "--configuration=candidate", "--skill-root=new"];

function armIn({ project }: Sandbox) {
  const skillRoot = join(project, "new");
  return { suite: readSuite(project), configuration: "candidate", skillRoot } as const;
}

function optionsIn({ project }: Sandbox) {
  return { runsDir: join(project, "runs"), host: "fixture", policy: "read-only" } as const;
}

const replay = (box: Sandbox) => runSuite(armIn(box), optionsIn(box));

Deno.test("a run prints its directory alone, and records facts of each repetition", async () => {
  await using box = await projectWith(FILES);
  const { code, stdout } = await box.compound(...CANDIDATE);

  assert.equal(code, 0);
  const { directory, manifest, observations } = readRun(stdout.replace(/\n$/, ""));
  assert.equal(manifest.status, "finished");
  assert.equal(manifest.suite_digest, freezeSuite(readSuite(box.project)).digest);
  assert.deepEqual(
    observations.map(({ case_id, rep, status }) => `${case_id} ${rep} ${status}`),
    ["sum 1 completed", "sum 2 completed", "bare 1 not_run", "bare 2 not_run"],
  );
  assert.deepEqual(observations[1]!.changes, { added: ["out.json"], modified: [], removed: [] });
  assert.equal(observations[1]!.artifacts[0]!.json_digest, digestOfJson({ total: 42 }));
  assert.equal(observations[1]!.artifacts[0]!.sha256, sha256('{ "total": 42 }'));
  assert.deepEqual([...Deno.readDirSync(join(directory, "skill"))].map((e) => e.name), [
    "SKILL.md",
  ]);
  assert.deepEqual([...Deno.readDirSync(box.env.TMPDIR!)], []);
  assert.notEqual((await replay(box)).directory, directory);
});

Deno.test("bad usage exits 2, prints no directory and starts no run", async () => {
  await using box = await projectWith(FILES);
  for (
    const [args, cause] of [
      [[...RUN, "--configuration=candidate"], /needs a skill/],
      [[...RUN, "--configuration=no_skill", "--skill-root=new"], /takes no skill/],
      [[...CANDIDATE, "--timeout-seconds=1801"], /from 1 to 1800/],
      [[...CANDIDATE, "--max-cost=0"], /dollars above 0/],
    ] as const
  ) {
    const { code, stdout, stderr } = await box.compound(...args);
    assert.deepEqual([code, stdout], [2, ""]);
    assert.match(stderr, cause);
  }
  assert.throws(() => Deno.statSync(join(box.project, "runs")));
});

Deno.test("what cannot be frozen or replayed safely is refused before anything runs", async (t) => {
  const faults: [RegExp, (project: string) => void][] = [
    [/leak is a symlink/, (at) => Deno.symlinkSync("../../..", `${at}/fixtures/sum/input/leak`)],
    [/through a symlink/, (at) => {
      Deno.renameSync(`${at}/fixtures`, `${at}/../elsewhere`);
      Deno.symlinkSync("../elsewhere", `${at}/fixtures`);
    }],
    [/stays inside its folder/, (at) => {
      put(at, { "suite.json": suiteOf([writing("a", 1, { fixture: "../home" })]) });
    }],
    [/answers is a symlink/, (at) => Deno.symlinkSync("../suite.json", `${at}/new/answers`)],
    [/larger than 5 MB/, (at) => put(at, { "fixtures/sum/input/big": "x".repeat(5_000_001) })],
    [/over 500 KB/, (at) => put(at, { "new/SKILL.md": skillText("x".repeat(500_000)) })],
    [/outside the workspace/, (at) => put(at, { [RESPONSE]: { artifacts: { "a/../../b": "" } } })],
    [/line 2 is not JSON/, (at) => put(at, { [RESPONSE]: "{\nstdout" })],
    [/stdot/, (at) => put(at, { [RESPONSE]: { stdot: "" } })],
    [
      /has no candidate/,
      (at) => put(at, { "suite.json": { ...FILES["suite.json"], mode: "no_skill" } }),
    ],
  ];
  for (const [cause, spoil] of faults) {
    await t.step(cause.source, async () => {
      await using box = await projectWith(FILES);
      spoil(box.project);
      await assert.rejects(async () => await replay(box), { name: "UserError", message: cause });
      assert.throws(() => Deno.statSync(join(box.project, "runs")));
    });
  }
});

Deno.test("runs and right answers are kept out of the skill that a model is given", async () => {
  await using box = await projectWith({ ...FILES, "new/suite.json": suiteOf([writing("a", 1)]) });
  const [arm, options] = [armIn(box), optionsIn(box)];
  for (const place of ["new/runs", "fixtures/sum/runs"]) {
    const runsDir = join(box.project, place);
    await assert.rejects(planRuns([arm], { ...options, runsDir }), /would change what it measures/);
  }
  await assert.rejects(
    planRuns([{ ...arm, suite: readSuite(arm.skillRoot) }], { ...options, host: "claude" }),
    /could read the right answers/,
  );
});

Deno.test("a suite's digest follows its cases and fixtures, and not its layout", async () => {
  await using box = await projectWith(FILES);
  const digestAfter = (files: Record<string, unknown>) => {
    put(box.project, files);
    return freezeSuite(readSuite(box.project)).digest;
  };
  const first = digestAfter({});
  const tidied = `// Sums\r\n${JSON.stringify(FILES["suite.json"], null, 2)}`;
  assert.equal(digestAfter({ "suite.json": tidied, "fixtures/sum/.DS_Store": "x" }), first);
  const second = digestAfter({ "fixtures/sum/input/sales.csv": "41\n" });
  const third = digestAfter({ "suite.json": { ...FILES["suite.json"], reps: 3 } });
  assert.equal(new Set([first, second, third]).size, 3);
});

Deno.test("a run that was edited by hand, or is unfinished, is refused", async () => {
  await using box = await projectWith(FILES);
  const edit = (path: string, from: string, to: string) =>
    Deno.writeTextFileSync(path, Deno.readTextFileSync(path).replace(from, to));
  const edits: [RegExp, (directory: string) => void][] = [
    [/1-sum.1.json was changed/, (at) => edit(`${at}/observations/1-sum.1.json`, "Done", "Fine")],
    [/1-sum.2.json was removed/, (at) => Deno.removeSync(`${at}/observations/1-sum.2.json`)],
    [/extra.json was added/, (at) => put(at, { "observations/extra.json": {} })],
    [
      /manifest.json was changed/,
      (at) => edit(`${at}/manifest.json`, '"planned": 4', '"planned": 3'),
    ],
    [
      /manifest.json was changed/,
      (at) => edit(`${at}/manifest.json`, '"live": false', '"live": true'),
    ],
    [/suite or the skill was changed/, (at) => edit(`${at}/skill/SKILL.md`, "Add", "Sum")],
    [/suite or the skill was changed/, (at) => edit(`${at}/suite/suite.json`, "42", "41")],
    [/unfinished/, (at) => amend(readRun(at), { status: "running" })],
  ];
  for (const [cause, change] of edits) {
    const { directory } = await replay(box);
    change(directory);
    assert.throws(() => readRun(directory), { name: "UserError", message: cause });
  }
});

Deno.test("secrets are masked and output is cut, yet the checks see all of it", async () => {
  const token = `ghp_${"a1B2".repeat(9)}`;
  const stdout = `${token} ${"word ".repeat(210_000)}the end`;
  const expectations = [
    { kind: "json_equals", path: "./out.json", value: { token } },
    { kind: "stdout_contains", value: "the end" },
    { kind: "stdout_not_contains", value: "absent" },
  ];
  await using box = await projectWith({
    ...FILES,
    "suite.json": suiteOf([writing("sum", 0, { fixture: "sum", expectations })]),
    [RESPONSE]: { stdout, stderr: token, artifacts: { "out.json": JSON.stringify({ token }) } },
  });
  const [seen] = (await replay(box)).observations;

  assert(!JSON.stringify(seen).includes(token));
  assert(seen!.stdout.length <= 1_000_000);
  assert.equal(seen!.stdout_digest, sha256(stdout));
  assert.deepEqual(seen!.stdout_found, ["the end"]);
  assert.equal(
    seen!.artifacts.find(({ path }) => path === "./out.json")?.json_digest,
    digestOfJson({ token }),
  );
});

/** What a person is told before a run on `host`, whose program knows every flag. */
async function warningsBefore(box: Sandbox, options: Partial<RunOptions>): Promise<string> {
  const flags = neededFlags();
  put(box.project, { host: `#!/bin/sh\necho ${flags.join(" ")}\n` });
  const executable = options.host && join(box.project, "host");
  const bare = { suite: readSuite(box.project), configuration: "no_skill" } as const;
  const arms = [armIn(box), ...options.host ? [bare] : []];
  using plan = await planRuns(arms, { ...optionsIn(box), executable, ...options });
  return warningsOf(plan).join("\n");
}

Deno.test("a run says beforehand what it will leave out, and what it cannot show", async () => {
  const minor = (id: string, expectation: object) =>
    writing(id, 0, { critical: false, expectations: [expectation] });
  await using box = await projectWith({
    ...FILES,
    "fixtures/flat/sales.csv": "1",
    "suite.json": suiteOf([
      writing("sum", 1, { fixture: "sum" }),
      writing("flat", 1, { fixture: "flat" }),
      minor("words", { kind: "stdout_contains", value: "42" }),
      minor("status", { kind: "exit_code", value: 0 }),
    ]),
  });

  assert.match(
    await warningsBefore(box, { model: "opus" }),
    /^3 attempts .* no response.candidate.json .* --host.\nNo model is asked without --host.*$/,
  );
  assert.match(
    await warningsBefore(box, { host: "claude" }),
    /^4 attempts .* workspace-write[^]*comparison inconclusive/,
  );
  const live = await warningsBefore(box, { host: "claude", policy: "workspace-write" });
  assert.deepEqual(live.match(/not see \S+|case \w+ cannot pass/g), [
    "not see fixtures/flat/sales.csv:",
    "case words cannot pass",
    "case status cannot pass",
  ]);
});

Deno.test("a host that is missing, broken or too old runs nothing, and needs no yes", async () => {
  await using box = await projectWith({
    ...FILES,
    old: "#!/bin/sh\necho --print --model\n",
    broken: "#!/no/such/shell\n",
  });
  const reasons = {
    missing: /was not found/,
    old: /lacks .*--setting-sources/,
    broken: /not be started/,
  };
  for (const [name, reason] of Object.entries(reasons)) {
    const { stdout } = await box.compound(...CANDIDATE, "--host=claude", `--executable=./${name}`);
    const { observations } = readRun(stdout.trim());
    assert.deepEqual(observations.map(({ status }) => status), Array(4).fill("not_run"));
    assert.match(observations[0]!.reason!, reason);
  }
});
