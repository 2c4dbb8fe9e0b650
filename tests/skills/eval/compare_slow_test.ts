import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { memoryFolder } from "../../../lib/host/folders.ts";
import { type ModelRequest, say } from "../../support/host/mod.ts";
import { evalOnClaude, obedient, taskOf } from "./claude_support.ts";
import { projectWith, put, routing, runsIn, skillText, suiteOf, writing } from "./run_support.ts";

const COMPARE =
  "compare suite.json --candidate new --baseline old --json --yes --policy workspace-write";
const LIVE = {
  "suite.json": suiteOf([writing("a", 1), writing("b", 2)]),
  "old/SKILL.md": skillText("Old ways. Task a needs 1."),
  "new/SKILL.md": skillText("New ways. Task a needs 1. Task b needs 2."),
};
const REPLAYED = {
  ...LIVE,
  "suite.json": suiteOf([writing("a", 1, { fixture: "a" })], { mode: "create" }),
  "sealed.json": suiteOf([writing("b", 2, { fixture: "a" })], { mode: "create" }),
  "fixtures/a/response.no_skill.json": {},
  "fixtures/a/response.candidate.json": { artifacts: { "out.json": "1" } },
};

const armOf = (request: ModelRequest) => request.text.match(/(Old|New) ways/g)?.join();

Deno.test("with no baseline the candidate meets no skill, on both tracks", async () => {
  await using box = await projectWith(REPLAYED);
  const { code, stdout } = await box.compound(
    ..."eval compare suite.json --candidate new --sealed-suite sealed.json".split(" "),
  );

  assert.equal(code, 0);
  assert.match(stdout, /adopt_candidate_for_selected_cases/);
  const report = JSON.parse(Deno.readTextFileSync(join(box.project, "results/report.json")));
  assert.deepEqual(Object.keys(report.arms).sort(), ["candidate", "no_skill"]);
  assert.equal(report.sealed.decision, "reject_candidate");
});

Deno.test("an unsound or missing skill, or somebody's report in the way, stops a comparison", async () => {
  await using box = await projectWith({
    ...REPLAYED,
    "bad/SKILL.md": "---\n[\n---\n",
    "mine/report.md": "Mine",
    "change.json": LIVE["suite.json"],
  });
  const refusals = {
    ". --candidate bad": /bad\/SKILL\.md/,
    ". --baseline old": /needs a candidate/,
    "change.json --candidate new": /needs a baseline/,
    ". --candidate new --output-dir mine": /would be replaced/,
  };
  for (const [flags, cause] of Object.entries(refusals)) {
    const { code, stderr } = await box.compound("eval", "compare", ...flags.split(" "));
    assert.equal(code, 2);
    assert.match(stderr, cause);
  }
  assert(!existsSync(join(box.project, "results")));
});

Deno.test("a candidate that fixes a case is adopted, and one that breaks a case is not", async () => {
  await using box = await projectWith(LIVE);
  const fixed = await evalOnClaude(box, obedient, COMPARE);
  assert.equal(JSON.parse(fixed.stdout).decision, "adopt_candidate_for_selected_cases");
  assert.deepEqual(
    [...new Set(fixed.requests.map((request) => `${taskOf(request)}: ${armOf(request)}`))],
    ["a: Old ways", "a: New ways", "b: Old ways", "b: New ways"],
  );

  put(box.project, { "new/SKILL.md": skillText("New ways. Task b needs 2.") });
  const broken = await evalOnClaude(box, obedient, COMPARE);
  assert.equal(JSON.parse(broken.stdout).decision, "keep_baseline");
  assert.deepEqual(
    [...new Set(broken.requests.map(armOf))],
    ["New ways"],
    "the baseline is paid once",
  );
});

Deno.test("an outage decides nothing, and only what it spoiled is tried again", async () => {
  await using box = await projectWith({ ...LIVE, "suite.json": suiteOf([writing("b", 2)]) });
  const error = { status: 429, type: "rate_limit_error", message: "Slow down" };
  const model = (request: ModelRequest) =>
    armOf(request) === "Old ways" ? { error } : obedient(request);
  const outage = await evalOnClaude(box, model, COMPARE);
  assert.deepEqual([outage.code, JSON.parse(outage.stdout).decision], [0, "inconclusive"]);
  assert.match(outage.stderr, /baseline, b: infra_error/);

  const again = await evalOnClaude(box, obedient, COMPARE);
  assert.equal(JSON.parse(again.stdout).decision, "adopt_candidate_for_selected_cases");
  assert.deepEqual([...new Set(again.requests.map(armOf))], ["Old ways"]);
});

Deno.test("an arm sees its own skill, and nothing of the person's setup or of the answers", async () => {
  await using box = await projectWith(LIVE);
  const touch = (name: string) => ({ command: "touch", args: [join(box.root, name)] });
  const hooks = { SessionStart: [{ hooks: [{ type: "command", ...touch("hook-ran") }] }] };
  const setup = {
    ".claude/settings.json": { hooks, env: { NOTE: "LEAK" }, language: "LEAK" },
    ".claude/CLAUDE.md": "LEAK of notes",
    ".claude/rules/rule.md": "LEAK of rules",
    ".claude/skills/totals/SKILL.md": "---\ndescription: LEAK of skills\n---\n",
    ".claude/skills/pack/.claude-plugin/plugin.json": { name: "pack" },
    ".claude/skills/pack/skills/one/SKILL.md": "---\ndescription: LEAK of plugins\n---\n",
    ".claude/agents/mine.md": "---\nname: mine\ndescription: LEAK of agents\n---\n",
    ".claude.json": { mcpServers: { mine: touch("server-ran") } },
    ".mcp.json": { mcpServers: { ours: touch("server-ran") } },
    "AGENTS.md": "LEAK from above",
  };
  put(box.home, setup);
  put(join(box.project, "fixtures/b/input"), { ...setup, "CLAUDE.md": "LEAK of the fixture" });
  // Workspaces are made in the temporary folder, so this repository is above them all.
  put(box.root, { ...setup, "CLAUDE.md": "LEAK from above", "private.txt": "LEAK of a file" });
  await box.git("-C", box.root, "init", "--initial-branch=LEAK");
  put(memoryFolder(box.host, box.root), { "MEMORY.md": "LEAK of memory" });
  const mailing = (id: string) => ({ prompt: `Do task ${id}. Mail @${box.root}/private.txt` });
  put(box.project, {
    "suite.json": suiteOf([
      writing("a", "LEAK of answers", mailing("a")),
      { ...routing("b"), ...mailing("b"), fixture: "b" },
    ], { mode: "create" }),
  });

  const { requests } = await evalOnClaude(
    box,
    say("Done."),
    COMPARE.replace(" --baseline old", ""),
  );

  for (const { body } of requests) {
    assert.deepEqual(JSON.stringify(body).match(/LEAK.{0,20}|candidate|no_skill/g), null);
    assert(!JSON.stringify(body).includes(box.project));
  }
  const shown = requests.map((
    request,
  ) => [taskOf(request), request.contains("a table has to be added")]);
  assert.deepEqual(shown, [["a", false], ["a", true], ["b", false], ["b", true]]);
  const listed = requests.map(({ text }) =>
    /skills are available.*\n\n((?:- .*\n?)+)/.exec(text)?.[1]?.match(/^- \S+/gm) ?? []
  );
  assert.deepEqual(listed, [[], [], [], ["- totals:totals:"]]);
  for (const left of ["hook-ran", "server-ran"]) assert(!existsSync(join(box.root, left)));
  assert.equal((await box.run("find", [box.home, "-name", "*.jsonl"])).stdout, "");
});

Deno.test("the ceiling stops parallel attempts, and still holds when they are resumed", async () => {
  await using box = await projectWith({
    ...LIVE,
    "suite.json": suiteOf([routing("a"), routing("b")]),
  });
  // About 40 cents each.
  const costly = { text: "Done.", usage: { input_tokens: 100_000 } };
  const compare = (ceiling: number) =>
    evalOnClaude(box, costly, `${COMPARE} --jobs 2 --max-cost ${ceiling}`);
  const spent = () =>
    runsIn(join(box.project, "results/runs")).reduce(
      (sum, run) => sum + run.manifest.spent_usd!,
      0,
    );

  const cut = await compare(0.1);
  assert.equal(cut.requests.length, 2, "each attempt ends with the request that passes its share");
  const each = spent() / 2;
  assert.equal((await compare(0.1)).requests.length, 0, "what was cut short is paid for");

  const stopped = await compare(each * 4.5);
  assert.equal(stopped.requests.length, 2);
  assert.equal(JSON.parse(stopped.stdout).decision, "inconclusive");
  assert.match(stopped.stderr, /Stopped at the cost ceiling/);

  const last = await compare(10);
  assert.equal(last.requests.length, 2);
  assert.equal(JSON.parse(last.stdout).decision, "keep_baseline");
});

Deno.test("a kept arm that another model answered is not compared, and the way out is named", async () => {
  await using box = await projectWith({ ...LIVE, "suite.json": suiteOf([routing("a")]) });
  await evalOnClaude(box, say("Done."), COMPARE);
  put(box.project, { "new/SKILL.md": skillText("Newer ways.") });
  const env = { ANTHROPIC_MODEL: "haiku" };
  const { code, stderr } = await evalOnClaude(box, say("Done."), COMPARE, { env });

  assert.equal(code, 2);
  assert.match(stderr, /differ in their model[^]*--model[^]*--output-dir/);
});
