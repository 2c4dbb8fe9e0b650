import assert from "node:assert/strict";
import { join } from "node:path";
import { routingOf } from "../../../lib/skills/eval/pin.ts";
import { judgeProbe, prepareProbe } from "../../../lib/skills/eval/probe.ts";
import type { Run } from "../../../lib/skills/eval/run/record.ts";
import { readSuite } from "../../../lib/skills/eval/suite.ts";
import { compoundCommand } from "../../support/cli/mod.ts";
import {
  call,
  HOST,
  hostBinary,
  type ModelRequest,
  type Reply,
  runWithModel,
  say,
} from "../../support/host/mod.ts";
import { type Sandbox, sandbox } from "../../support/sandbox.ts";
import {
  assertRefused,
  DESCRIPTION,
  type Files,
  MUST_FIRE,
  MUST_NOT,
  pinAs,
  scratch,
  skillText,
  suiteText,
  writeFiles,
  writeSkill,
} from "../skill/support.ts";

/** Picks the listed skill whose description fits the prompt. In a hurry, it looks around first. */
function router({ text, opening, body }: ModelRequest): Reply {
  const turn = body.messages.filter(({ role }) => role === "assistant").length;
  const [, skill, purpose] = /^- (\S+): Use when asked to (.*)\.$/m.exec(text) ?? [];
  const prompt = [...MUST_FIRE, ...MUST_NOT].find((each) => opening.includes(each))!;
  const looks = prompt.includes("fast") ? 2 : 0;
  if (turn < looks) return call("Glob", { pattern: `*.${turn}` });
  const fits = purpose && prompt.toLowerCase().includes(purpose);
  return fits && turn === looks ? call("Skill", { skill }) : say("Done.");
}

async function probe(box: Sandbox, ...flags: string[]) {
  const compound = await compoundCommand();
  const args = ["skill", "probe", "tag-release", `--executable=${await hostBinary()}`, ...flags];
  return await runWithModel(box, Array(50).fill(router), [...compound, ...args]);
}

/** A run in which each case's draws fired these skills. Null is a draw that could not run. */
function runOf(draws: (string[] | null)[][]): Run {
  const observations = draws.flatMap((ofCase, index) =>
    ofCase.map((skills) => (
      { case_id: `case-${index}`, status: skills ? "completed" : "infra_error", skills }
    ))
  );
  return { manifest: { status: "finished" }, observations } as Run;
}

Deno.test("on the real host, a probe verifies a description, and finds a worse one partial", async () => {
  await using box = await sandbox();
  const folder = writeSkill(box.project);

  const unasked = await probe(box);
  assert.deepEqual(
    [unasked.code, unasked.requests.length],
    [2, 0],
    unasked.stderr + unasked.stdout,
  );
  assert.match(unasked.stderr, /18 attempts[^]*Add --yes/);

  const good = await probe(box, "--yes");
  assert.equal(good.code, 0, good.stdout + good.stderr);
  assert.match(good.stdout, /^PASS +3\/3 +must fire +Cut a version, fast.*tag-release 3x/m);
  assert.match(good.stdout, /^PASS +3\/3 +must not +Why is CI red.*fired: none/m);
  const listed = /skills are available.*\n\n((?:- .*\n?)+)/.exec(good.request(0).text)![1]!;
  assert.deepEqual(listed.match(/^- \S+/gm), ["- tag-release:tag-release:"], "none is bundled");
  const { pin, why } = routingOf(folder);
  assert.match(why, /won 18 of 18 draws/);
  assert.partialDeepStrictEqual(pin, {
    status: "verified",
    host_version: HOST.version,
    model: good.request(0).body.model,
  });

  writeFiles(folder, { "SKILL.md": skillText("Use when asked to ship.") });
  // The ceiling ends this one early, but a single lost draw settles it.
  const worse = await probe(box, "--yes", "--json", "--jobs=1", "--max-cost=0.002");
  assert.equal(worse.code, 1);
  assert.equal(JSON.parse(worse.stdout).cases[0].result, "FAIL", worse.stdout);
  assert.match(worse.stderr, /Stopped at the cost ceiling/);
  assert.equal(routingOf(folder).status, "partial");
});

Deno.test("a probe with no host to run on is unmeasured, and says why", async () => {
  await using box = await sandbox();
  const folder = writeSkill(box.project);
  const ran = await box.compound("skill", "probe", folder, "--executable=./absent");
  assert.equal(ran.code, 1);
  assert.match(ran.stdout, /^unmeasured: .*\n +.\/absent was not found/m);
  assert.match(routingOf(folder).why, /could not run/);
});

Deno.test("a lost draw makes a probe partial, and one that could not run is never a loss", () => {
  using root = scratch();
  const prepared = prepareProbe(writeSkill(root.path));
  const own = ["tag-release"];
  const [fires, quiet] = [[own, own, own], [[], [], []]];
  const judged = (first: (string[] | null)[], last: (string[] | null)[]) => {
    const { pin, cases } = judgeProbe(prepared, runOf([first, fires, fires, quiet, quiet, last]));
    return `${pin.status} ${cases[0]!.result} ${cases[5]!.result}`;
  };

  assert.equal(judged([own, own, ["other", ...own]], [[], [], ["other"]]), "verified PASS PASS");
  assert.equal(judged([own, own, ["other"]], quiet), "partial SPLIT PASS");
  assert.equal(judged(fires, fires), "partial PASS FAIL");
  assert.equal(judged(fires, [null, null, null]), "unmeasured PASS UNMEASURED");
  assert.equal(judged([own, own, null], quiet), "unmeasured UNMEASURED PASS");
  assert.equal(judged([[], null, null], quiet), "partial FAIL PASS");
});

Deno.test("a pin is void once the description or a prompt is edited, and outlasts other edits", () => {
  const edits: [Files, RegExp][] = [
    [{ "SKILL.md": skillText("Use for versions.") }, /^unmeasured: its description changed/],
    [{ "SKILL.md": skillText(DESCRIPTION, "", "when_to_use: Often\n") }, /description changed/],
    [{ "evals/suite.json": suiteText(MUST_FIRE.with(0, "Ship.")) }, /^unmeasured: .*prompts/],
    [{ "evals/suite.json": suiteText(MUST_NOT, MUST_FIRE) }, /^unmeasured: .*prompts changed/],
    [{ "evals/suite.json": "{" }, /^unmeasured: .*suite.json/],
    [{ "evals/routing.json": "[]" }, /^unmeasured: .*cannot be read/],
    [{ "SKILL.md": skillText(DESCRIPTION, "Other steps.").replaceAll("\n", "\r\n") }, /^verified/],
    [{ "evals/suite.json": suiteText(MUST_FIRE.toReversed()) }, /^verified/],
  ];
  for (const [edit, expected] of edits) {
    using root = scratch();
    const folder = writeSkill(root.path);
    pinAs(folder, "verified");
    const { status, why } = routingOf(writeFiles(folder, edit));
    assert.match(`${status}: ${why}`, expected);
  }
});

Deno.test("a skill's folder stands for the suite in its evals/", () => {
  using root = scratch();
  const folder = writeSkill(root.path);
  assert.equal(readSuite(folder).path, join(folder, "evals/suite.json"));
});

Deno.test("an outage does not replace a pin that holds, and a loss does", () => {
  using root = scratch();
  const folder = writeSkill(root.path);
  pinAs(folder, "verified");
  assert.equal(pinAs(folder, "unmeasured"), false);
  assert.equal(routingOf(folder).status, "verified");
  pinAs(folder, "partial");
  assert.equal(routingOf(folder).status, "partial");
});

Deno.test("a skill that a probe could say nothing about is refused before any cost", () => {
  using root = scratch();
  const refused = (files: Files, cause: RegExp) =>
    assertRefused(() => prepareProbe(writeSkill(root.path, files)), cause);
  refused({ "evals/suite.json": suiteText(MUST_FIRE, ["Hello."]) }, /3 must fire .* 1 must not/);
  refused({ "SKILL.md": skillText("") }, /no description/);
  refused({ "SKILL.md": skillText("A.", "", "disable-model-invocation: true\n") }, /not choose/);
  Deno.removeSync(join(writeSkill(root.path), "evals/suite.json"));
  assertRefused(() => prepareProbe(join(root.path, "tag-release")), /There is no .*suite.json/);
});
