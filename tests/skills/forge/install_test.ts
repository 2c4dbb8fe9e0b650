import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { namesIn } from "../../../lib/base/files/entries.ts";
import { probedWords, savePin } from "../../../lib/skills/eval/pin.ts";
import { reinstall } from "../../../lib/skills/forge/finish.ts";
import { rowsOf } from "../../../lib/skills/forge/ledger.ts";
import { activeForges, allUntried } from "../../../lib/skills/forge/records.ts";
import { retireSkill } from "../../../lib/skills/forge/retire.ts";
import { draftOf } from "../../../lib/skills/forge/scratch.ts";
import { digestOfTree, readSkillTree } from "../../../lib/skills/skill/tree.ts";
import { type Live, live } from "../../support/live.ts";
import { drafted, finish, read, refused, skillText, start, write, writeSkill } from "./support.ts";

const inProject = (box: Live, name = "tag") => join(box.project, ".claude/skills", name);
const inHome = (box: Live, name = "tag") => join(box.host, "skills", name);
const retire = (box: Live, name: string, scope?: "project" | "global") =>
  retireSkill(box.workspace, name, { why: "CI does it now", scope });

function pin(folder: string, status: "verified" | "partial") {
  const prompt = "cut the release";
  const expectations = [{ kind: "selected_skill", value: "tag" }];
  const cases = [{
    id: "fires",
    source: "observed",
    plane: "routing",
    category: "core",
    critical: true,
    prompt,
    expectations,
  }];
  write(
    join(folder, "evals/suite.json"),
    JSON.stringify({ version: 1, skill: "tag", mode: "create", cases }),
  );
  savePin(folder, {
    version: 1,
    status,
    date: "2026-01-31",
    host_version: null,
    model: null,
    ...probedWords(skillText("tag"), [{ id: "fires", prompt, mustFire: true }]),
    cases: [{ id: "fires", won: status === "verified" ? 3 : 2, draws: 3 }],
  });
}

Deno.test("done installs the draft whole, and install restores it with no draft left", async () => {
  await using box = await live();
  const forge = drafted(box.workspace);
  Deno.chmodSync(write(join(draftOf(forge), "scripts/tag.sh"), "git tag\n"), 0o755);
  pin(draftOf(forge), "verified");
  const draft = readSkillTree(draftOf(forge), { evals: true });

  const { installed, archive } = finish(box.workspace, forge);

  assert.deepEqual(readSkillTree(inProject(box), { evals: true }), draft);
  assert.deepEqual(namesIn(inProject(box, "")), ["tag"]);
  assert.deepEqual([installed?.routing, installed?.evaluation], ["verified", "unevaluated"]);
  for (const gone of [archive!, inProject(box)]) Deno.removeSync(gone, { recursive: true });
  reinstall(box.workspace, "tag", undefined);
  assert.deepEqual(readSkillTree(inProject(box), { evals: true }), draft);
});

Deno.test("a skill under another name stays tied to its forge", async () => {
  await using box = await live();
  const forge = start(box.workspace, "The tag problem");
  writeSkill(join(forge.directory, "draft"), "tag-release");

  assert.equal(finish(box.workspace, forge).installed?.path, inProject(box, "tag-release"));
  const { archive } = retire(box, "tag-release");

  assert.match(read(archive, "WHY-ARCHIVED.md"), /CI does it now/);
  assert.equal(rowsOf(box.store, ["retire"])[0]!.forge, forge.id);
  assert.deepEqual([namesIn(inProject(box, "")), allUntried(box.store)], [[], []]);
  assert.equal(reinstall(box.workspace, "tag-release", "global").forge.id, forge.id);
});

Deno.test("a missing or broken skill is refused, even by force, and the forge stays open", async () => {
  await using box = await live();
  const forge = start(box.workspace);
  const done = () => finish(box.workspace, forge, { force: true });

  refused(done, /no skill to install.*--skill-dir/);
  write(join(draftOf(forge), "SKILL.md"), "---\nname: tag\n---\nSteps\n");
  refused(done, /description/);
  write(join(draftOf(forge), "SKILL.md"), skillText("tag", "See [more](more.md)."));
  refused(done, /more\.md/);

  assert.equal(activeForges(box.store).length, 1);
  assert(!existsSync(join(box.project, ".claude")));
});

Deno.test("a frontmatter name that is a path cannot lead out of the skills folder", async () => {
  await using box = await live();
  const forge = start(box.workspace);
  writeSkill(draftOf(forge), "../../out");

  assert.equal(finish(box.workspace, forge).installed?.path, inProject(box));
});

Deno.test("a name that is someone else's is refused, in either scope and as a command", async () => {
  await using box = await live();
  const forge = drafted(box.workspace);
  const command = join(box.project, ".claude/commands/tag.md");

  for (const theirs of [join(inProject(box), "SKILL.md"), join(inHome(box), "SKILL.md"), command]) {
    write(theirs, skillText("tag", "Theirs"));
    for (const scope of ["project", "global"] as const) {
      refused(() => finish(box.workspace, forge, { scope, force: true }), /another name/);
    }
    assert.equal(read(theirs), skillText("tag", "Theirs"));
    Deno.removeSync(theirs);
  }
  assert.equal(finish(box.workspace, forge).late, false);
});

Deno.test("a second forge archives our earlier skill, but never one that a person edited", async () => {
  await using box = await live();
  const first = drafted(box.workspace, "tag", "First");
  pin(draftOf(first), "verified");
  finish(box.workspace, first);
  pin(inProject(box), "partial");
  const second = drafted(box.workspace, "tag", "Second");

  const { installed } = finish(box.workspace, second);

  assert.match(read(installed!.replaced!, "SKILL.md"), /First/);
  assert.deepEqual(allUntried(box.store).map(({ id }) => id), [second.id]);
  const third = drafted(box.workspace, "tag", "Third");
  for (const added of ["notes.md", "evals/suite.json"]) {
    const path = write(join(inProject(box), added), "Mine");
    refused(() => finish(box.workspace, third, { force: true }), /changed after it was forged/);
    refused(() => reinstall(box.workspace, "tag", undefined), /changed after it was forged/);
    Deno.removeSync(path);
  }
  assert.match(read(inProject(box), "SKILL.md"), /Second/);
});

Deno.test("a skill that was mended in place can be forged again, by the way that the refusal names", async () => {
  await using box = await live();
  finish(box.workspace, drafted(box.workspace));
  writeSkill(inProject(box), "tag", "Mended");
  const again = drafted(box.workspace, "tag", "Rebuilt");

  refused(() => finish(box.workspace, again), /skill retire tag .*run this again/);
  const { archive } = retire(box, "tag");
  finish(box.workspace, again);

  assert.match(read(archive, "SKILL.md"), /Mended/);
  assert.match(read(inProject(box), "SKILL.md"), /Rebuilt/);
});

Deno.test("a person's skill is not called forged because a namesake elsewhere was", async () => {
  await using box = await live();
  finish(box.workspace, drafted(box.workspace));
  writeSkill(inHome(box), "tag", "Theirs");

  refused(() => reinstall(box.workspace, "tag", "global"), /not forged here/);
});

Deno.test("our project skill may be promoted, and our global one is not shadowed in silence", async () => {
  await using box = await live();
  finish(box.workspace, drafted(box.workspace));

  assert.equal(reinstall(box.workspace, "tag", "global").installed.hides, inProject(box));

  const again = drafted(box.workspace, "tag", "Better");
  refused(() => finish(box.workspace, again), /would hide it.*--scope global/);
  refused(() => retire(box, "tag"), /Both .* --scope/);
});

Deno.test("with no draft, a skill in place is recorded as it is, and stays its author's", async () => {
  await using box = await live();
  writeSkill(inHome(box), "tag", "By hand");

  const { installed } = finish(box.workspace, start(box.workspace));

  assert.deepEqual([installed?.scope, installed?.replaced], ["global", null]);
  const next = drafted(box.workspace);
  refused(() => finish(box.workspace, next, { scope: "global" }), /not forged here/);
});

Deno.test("a partial pin is refused unless forced, and the ledger keeps it", async () => {
  await using box = await live();
  const forge = drafted(box.workspace);
  pin(draftOf(forge), "partial");

  refused(() => finish(box.workspace, forge), /won 2 of 3 draws/);
  finish(box.workspace, forge, { force: true });

  const [row] = rowsOf(box.store, ["done"]);
  assert.deepEqual([row!.routing, row!.forced], ["partial", true]);
});

Deno.test("a report counts only if it is about this very skill, on a real model", async () => {
  await using box = await live();
  const stories = [
    [{ decision: "adopt_candidate_for_selected_cases" }, "adopt_candidate_for_selected_cases"],
    [{ decision: "inconclusive" }, "inconclusive"],
    [{ decision: "handoff_candidate", live: false }, "unevaluated"],
    [{ decision: "handoff_candidate", candidate_digest: "sha256:0" }, "unevaluated", /version/],
    ...["reject_candidate", "keep_baseline", "no_skill_supported_for_selected_cases"]
      .map((decision) => [{ decision }, decision, /decided against/] as const),
  ] as const;

  for (const [fields, logged, refusal] of stories) {
    const forge = drafted(box.workspace);
    const report = write(join(forge.directory, "report.json"), "[]");
    refused(() => finish(box.workspace, forge, { report }), /not an evaluation's report/);
    const candidate_digest = digestOfTree(readSkillTree(draftOf(forge)));
    write(report, JSON.stringify({ candidate_digest, live: true, ...fields }));

    if (refusal) refused(() => finish(box.workspace, forge, { report }), refusal);
    finish(box.workspace, forge, { report, force: refusal !== undefined });

    const [row] = rowsOf(box.store, ["done"], forge.id);
    assert.equal(row!.evaluation, logged);
    assert.equal(JSON.parse(read(row!.report!)).decision, fields.decision);
  }
});

Deno.test("retiring a linked skill moves the real folder, and takes nothing that is no skill", async () => {
  await using box = await live();
  const real = writeSkill(join(box.root, "dotfiles/tag"), "tag");
  write(join(inHome(box, "group"), "inner/SKILL.md"), skillText("inner"));
  Deno.symlinkSync(real, inHome(box));
  Deno.symlinkSync(writeSkill(box.project, "whole"), inHome(box, "whole"));

  const { archive } = retire(box, "tag");

  assert.equal(read(archive, "SKILL.md"), skillText("tag"));
  assert.deepEqual([existsSync(real), namesIn(inHome(box, ""))], [false, ["group", "whole"]]);
  assert.equal(rowsOf(box.store, ["retire"])[0]!.forge, null);
  refused(() => retire(box, "group"), /no SKILL\.md/);
  refused(() => retire(box, "whole"), /Remove the link/);
  for (const name of ["..", "", "../skills", "tag"]) refused(() => retire(box, name), /No skill/);
});

Deno.test("the runs and reports of evaluations stay out of the installed skill", async () => {
  await using box = await live();
  const forge = drafted(box.workspace);
  const kept = ["evals/suite.json", "references/manifest.json", "references/report.md"];
  const results = [
    ...["report.json", "report.md", "runs/a/manifest.json"].map((file) => `evals/results/${file}`),
    ...["manifest.json", "suite/suite.json", "observations/1.json"].map((file) => `runs/b/${file}`),
  ];
  for (const path of [...kept, ...results]) write(join(draftOf(forge), path), "{}");

  const { installed } = finish(box.workspace, forge);

  const files = readSkillTree(inProject(box), { evals: true }).map(({ path }) => path);
  assert.deepEqual(files.sort(), ["SKILL.md", ...kept]);
  assert.deepEqual(installed!.leftOut, ["evals/results/", "runs/"]);
});
