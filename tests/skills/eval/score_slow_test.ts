import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { marked } from "marked";
import { reportText } from "../../../cli/skills/eval_report.ts";
import { amend, record } from "../../../lib/skills/eval/run/journal.ts";
import type { Configuration, Run, Track } from "../../../lib/skills/eval/run/record.ts";
import { scoreRuns } from "../../../lib/skills/eval/score/report.ts";
import { markdownOf } from "../../../lib/skills/eval/score/write.ts";
import { readSuite } from "../../../lib/skills/eval/suite.ts";
import { scratchFolder } from "../../base/files/scratch_folder.ts";
import {
  type Files,
  projectWith,
  put,
  runSuite,
  skillText,
  suiteOf,
  writing,
} from "./run_support.ts";

const answer = (value: number) => ({ artifacts: { "out.json": `${value}` } });
const fixed = (id: string, more = {}) => writing(id, 1, { fixture: "fixed", ...more });

const FILES = {
  "suite.json": suiteOf([fixed("a")]),
  "sealed.json": suiteOf([writing("held", 1, { fixture: "broken" })]),
  "fixtures/fixed/response.baseline.json": answer(0),
  "fixtures/fixed/response.no_skill.json": answer(0),
  "fixtures/fixed/response.candidate.json": answer(1),
  "fixtures/broken/response.baseline.json": answer(1),
  "fixtures/broken/response.candidate.json": answer(0),
  "baseline/SKILL.md": skillText("Old."),
  "candidate/SKILL.md": skillText("New."),
};

function experimentIn(root: string) {
  const suiteOn = (track: Track) =>
    readSuite(join(root, track === "sealed" ? "sealed.json" : "suite.json"));
  const run = (configuration: Configuration, track: Track = "visible") => {
    const skillRoot = configuration === "no_skill" ? undefined : join(root, configuration);
    return runSuite(
      { suite: suiteOn(track), configuration, skillRoot, track },
      { runsDir: join(root, "runs"), host: "fixture", policy: "read-only" },
    );
  };
  const on = (track: Track, runs: Run[]) => ({
    suite: suiteOn(track),
    runs: runs.map(({ directory }) => directory),
  });
  return {
    run,
    both: async (track?: Track): Promise<[Run, Run]> => [
      await run("baseline", track),
      await run("candidate", track),
    ],
    score: (runs: Run[], sealed?: Run[]) =>
      scoreRuns(on("visible", runs), sealed && on("sealed", sealed)),
  };
}

function experiment(files: Files = {}) {
  const folder = scratchFolder();
  put(folder.path, { ...FILES, ...files });
  return { ...folder, ...experimentIn(folder.path) };
}

function edit(path: string, from: string | RegExp, to: string): void {
  const text = Deno.readTextFileSync(path);
  assert.notEqual(text.replace(from, to), text);
  Deno.writeTextFileSync(path, text.replace(from, to));
}

Deno.test("score writes both reports and exits 0, and after a refusal exits 2 with nothing written", async () => {
  await using box = await projectWith(FILES);
  const [baseline, candidate] = await experimentIn(box.project).both();
  const score = (output: string, ...more: string[]) =>
    box.compound(
      ...["eval", "score", "--suite=suite.json", `--output-dir=${output}`, ...more],
      ...[baseline, candidate].map(({ directory }) => `--run=${directory}`),
    );
  const read = (name: string) => Deno.readTextFileSync(join(box.project, "report", name));
  const refused = async (cause: RegExp, output: string, ...more: string[]) => {
    const { code, stdout, stderr } = await score(output, ...more);
    assert.deepEqual([code, stdout, existsSync(join(box.project, "again"))], [2, "", false]);
    assert.match(stderr, cause);
  };

  const { code, stdout } = await score("report", "--json");
  assert.deepEqual([code, JSON.parse(stdout)], [0, JSON.parse(read("report.json"))]);
  assert.equal(JSON.parse(stdout).decision, "adopt_candidate_for_selected_cases");
  assert.match(read("report.md"), /^# Adopt the candidate.*\n[^]*\nDecision: adopt_candidate_for_/);

  await refused(/report already exists/, "report");
  await refused(/A sealed run needs its suite/, "again", `--sealed-run=${baseline.directory}`);
  edit(join(baseline.directory, "observations/1-a.1.json"), '"completed"', '"infra_error"');
  await refused(/cannot be trusted: observations\/1-a.1.json was changed/, "again");
});

Deno.test("runs are refused once a case or a fixture has changed, but not after a comment", async () => {
  using trial = experiment();
  const runs = await trial.both();
  const changes: Files[] = [
    { "suite.json": suiteOf([fixed("a", { critical: false })]) },
    { "suite.json": suiteOf([fixed("a"), fixed("b")]) },
    { "fixtures/fixed/response.baseline.json": answer(2) },
  ];
  for (const change of changes) {
    put(trial.path, { ...FILES, ...change });
    assert.throws(() => trial.score(runs), /the digests differ/);
  }

  put(trial.path, { ...FILES, "suite.json": `// A note\n${JSON.stringify(FILES["suite.json"])}` });
  assert.equal(trial.score(runs).decision, "adopt_candidate_for_selected_cases");
});

Deno.test("runs of different suites, tracks or skills, or two of one arm, are refused", async () => {
  using trial = experiment();
  using other = experiment({ "suite.json": suiteOf([fixed("a", { prompt: "Easier." })]) });
  const [baseline, candidate] = await trial.both();
  const sealed = await trial.both("sealed");
  const [foreign, second] = [await other.run("candidate"), await trial.run("candidate")];
  put(trial.path, { "candidate/SKILL.md": skillText("Fitted to the held-out case.") });
  const fitted = await trial.run("candidate", "sealed");

  assert.throws(() => trial.score([baseline, foreign]), /the digests differ/);
  assert.throws(() => trial.score([candidate, second]), /Two runs are of the candidate/);
  assert.throws(() => trial.score([candidate, candidate]), /Two runs are of the candidate/);
  assert.throws(() => trial.score(sealed), /of the sealed track, not the visible/);
  assert.throws(() => trial.score([candidate], [baseline]), /of the visible track, not the sealed/);
  assert.throws(() => trial.score([candidate], [fitted]), /differ in their skill/);
});

Deno.test("a new skill is scored against one comparator, and two are refused", async () => {
  using trial = experiment({ "suite.json": suiteOf([fixed("a")], { mode: "create" }) });
  const runs = [...await trial.both(), await trial.run("no_skill")];
  assert.throws(() => trial.score(runs), /a baseline run or a no_skill run/);
});

Deno.test("runs that are unfinished, miscounted or made under unlike conditions are refused", async () => {
  using trial = experiment();
  const runs = await trial.both();
  const [baseline] = runs;
  const original = { ...baseline.manifest };
  const faults = [
    [{ status: "running" }, /is unfinished/],
    [{ host: "claude" }, /differ in their host/],
    [{ model: "haiku" }, /differ in their model/],
    [{ policy: "workspace-write" }, /differ in their policy/],
  ] as const;
  for (const [change, cause] of faults) {
    amend(baseline, { ...original, ...change });
    assert.throws(() => trial.score(runs), cause);
  }

  amend(baseline, original);
  record(baseline, { ...baseline.observations[0]!, rep: 2 }, 0);
  assert.throws(() => trial.score(runs), /has 2 observations, not 1/);
});

Deno.test("the sealed track is reported beside the visible decision, and never changes it", async () => {
  using trial = experiment();
  const runs = await trial.both();
  const contradicted = trial.score(runs, await trial.both("sealed"));
  const unrun = trial.score(runs, []);

  assert.deepEqual(
    [contradicted, unrun].map((
      { decision, sealed },
    ) => [decision, sealed!.decision, sealed!.agreement]),
    [
      ["adopt_candidate_for_selected_cases", "keep_baseline", "contradicts"],
      ["adopt_candidate_for_selected_cases", "inconclusive", "inconclusive"],
    ],
  );
  assert.match(
    markdownOf(contradicted),
    /Disproven: visible_decision_reproduced_on_held_out_cases/,
  );
  assert.match(markdownOf(unrun), /Not run: automatic_routing, held_out_case_confirmation/);
});

Deno.test("a report states each of its limits exactly when it holds", async () => {
  using trial = experiment({ "baseline/SKILL.md": FILES["candidate/SKILL.md"] });
  const [baseline, candidate] = await trial.both();
  const always = ["selected_cases_only", "not_installed", "not_released"];

  assert.deepEqual(trial.score([await trial.run("no_skill"), candidate]).limits, [
    ...always,
    ...["fixture_host_only", "no_held_out_cases", "baseline_not_run"],
  ]);
  const sealed = await trial.both("sealed");
  [baseline, candidate, ...sealed].forEach((run, index) =>
    amend(run, { live: true, host_version: `${index}` })
  );
  assert.deepEqual(trial.score([baseline, candidate], sealed).limits, [
    ...always,
    ...["candidate_equals_baseline", "host_versions_differ"],
  ]);
});

Deno.test("a live report shows each case, each arm's cost, the claims, and what did not count", async () => {
  const expectations = [{ kind: "stdout_contains", value: "sum" }, { kind: "exit_code", value: 0 }];
  const cases = [fixed("a"), fixed("b", { critical: false, expectations })];
  using trial = experiment({ "suite.json": suiteOf(cases) });
  const runs = await trial.both();
  const usage = { turns: 3, tokens: { input: 1_000, output: 50 }, cost_usd: 0.25, model: "haiku" };
  for (const run of runs) {
    amend(run, { live: true, host: "claude" });
    [...run.observations].forEach((seen, position) => record(run, { ...seen, ...usage }, position));
  }

  const lines = markdownOf(trial.score(runs)).split("\n");
  for (
    const start of [
      "# These runs decide nothing, and 1 case is too few to tell the candidate from the baseline.",
      "Decision: inconclusive",
      "In the baseline run, 1 case (b) could not be judged.",
      "Skill totals, mode optimize, 1 repetition of each case, on claude with haiku.",
      "| a | execution | synthetic | yes | failed | passed | gain |",
      "| b | execution | synthetic | no | not_run | not_run |  |",
      "| candidate | 1 of 1 (100%) | 1 | 6 | 2,100 | \\$0.50 |",
      "Paired difference from baseline, over 1 case: +100 points (95% interval -74 to +100).",
      '- b in baseline and candidate: stdout_contains is indicative (failed): the answer lacks "sum", but',
      "- b in baseline and candidate: exit_code is unobservable (not_run): a live host's exit code is its own",
      "- Proven: none",
      "- Disproven: none",
      "- Unverified: generalization_beyond_selected_cases",
      "- Not run: automatic_routing",
      "- Limits: selected_cases_only, not_installed, not_released, no_held_out_cases",
    ]
  ) {
    assert(
      lines.some((line) => line.startsWith(start)),
      `${start}\nis not in\n${lines.join("\n")}`,
    );
  }
});

Deno.test("what a case is called, and what a model wrote, stay text in a report", async () => {
  const id = "a | <img src=x> [b](c) *d* `e`\n# f \x1b[31m https://example.com g@example.com";
  const token = `ghp_${"a1B2".repeat(9)}`;
  using trial = experiment({
    "suite.json": suiteOf([fixed(id)]),
    "fixtures/fixed/response.baseline.json": { artifacts: { "out.json": `"<i>${token}"` } },
  });
  const report = trial.score(await trial.both());

  const html = await marked(markdownOf(report));
  assert.doesNotMatch(html, /<(img|a|em|code|i)\b/);
  assert.equal(html.match(/<h1/g)!.length, 1);
  assert.match(html, /<td>a \| &lt;img src=x&gt; \[b\]\(c\) \*d\* `e` # f .*<\/td>\n<td>execution/);
  assert(!reportText(report).includes("\x1b[31m"));
  assert(!JSON.stringify(report).includes(token));
});
