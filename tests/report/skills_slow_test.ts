import assert from "node:assert/strict";
import { join } from "node:path";
import type { UseEvent } from "../../lib/base/event.ts";
import { recordUse } from "../../lib/learn/history/uses.ts";
import { forgesReport } from "../../lib/report/forges.ts";
import { skillsReport } from "../../lib/report/skills.ts";
import { clearForge, failForge } from "../../lib/skills/forge/close.ts";
import { reinstall } from "../../lib/skills/forge/finish.ts";
import { recordApply, recordVerdict } from "../../lib/skills/forge/follow_up.ts";
import { allUntried } from "../../lib/skills/forge/records.ts";
import { retireSkill } from "../../lib/skills/forge/retire.ts";
import {
  drafted,
  finish,
  launchIn,
  makeIdle,
  start,
  write,
  writeSkill,
} from "../skills/forge/support.ts";
import { type Live, live } from "../support/live.ts";

const skills = (box: Live) => skillsReport({ own: box.store, index: box.store }, launchIn(box), {});
const forges = (box: Live) => forgesReport(box.store, {}, Date.now());

function use(box: Live, skill: string, more: Partial<UseEvent> = {}, project = box.project) {
  const usual = { id: crypto.randomUUID(), session: "later", typed: false, ran: true };
  const event = { ...usual, skill, driver: "person", at: Date.now() + 1000, ...more };
  recordUse(box.store, event as UseEvent, project);
}

function apply({ workspace }: Live, name: string, outcome: "used" | "declined" = "used") {
  recordApply(workspace, name, { outcome, evidence: "v1.4.0 pushed", session: "forging" });
}

Deno.test("a forged skill gets five answers, and only true reuse counts as such", async () => {
  await using box = await live();
  finish(box.workspace, drafted(box.workspace));
  use(box, "tag", { session: "forging", at: Date.now() });
  apply(box, "tag");
  const verdict = { verdict: "WORKED", evidence: "CI is green", session: null } as const;
  recordVerdict(box.workspace, "tag", { ...verdict, force: false });
  for (const more of [{ id: "a" }, { id: "a" }, { typed: true }, { ran: false }]) {
    use(box, "tag", more);
  }
  use(box, "tag", { driver: "script" });
  use(box, "tag", {}, "/another/project");

  const { stdout } = await box.compound("report", "skills");

  for (
    const line of [
      /Triggered +"the tag is wrong again"/,
      /Built +Clean/,
      /Applied +used.*"v1\.4\.0 pushed"/,
      /Used since +2 times/,
      /In its forge +1 time/,
      /By scripts +1 time/,
      /Failed +1 time/,
      /Worked +WORKED.*"CI is green"/,
    ]
  ) assert.match(stdout, line);
});

Deno.test("every installed skill is listed, also those that the model is not told of", async () => {
  await using box = await live();
  const skill = (name: string, fields: string) =>
    write(join(box.host, "skills", name, "SKILL.md"), `---\ndescription: Do\n${fields}\n---\n`);
  skill("deploy", "disable-model-invocation: true");
  skill("sql", 'paths: "*.sql"');
  writeSkill(join(box.project, ".claude/skills/folder"), "alias");
  assert.deepEqual(skills(box).installed.map(({ used }) => used), [null, null, null]);
  assert.deepEqual(skills(box).neverFired, []);

  use(box, "deploy", { typed: true }, "/another/project");
  use(box, "alias");
  use(box, "folder", {}, "/another/project");
  use(box, "sql", { ran: false });

  const { installed, neverFired } = skills(box);
  assert.deepEqual(
    Object.fromEntries(installed.map(({ skill, used }) => [skill, used?.reuses])),
    { deploy: 1, folder: 1, sql: 0 },
  );
  assert.deepEqual(neverFired, ["sql"]);
});

Deno.test("the report follows a skill through replacement, retirement and return", async () => {
  await using box = await live();
  finish(box.workspace, drafted(box.workspace, "tag", "First"));
  finish(box.workspace, drafted(box.workspace, "tag", "Second"), { scope: "global" });
  const standing = () => skills(box).forged.map(({ built, retired }) => [built.scope, retired]);
  const debts = () => [forges(box).forges.map(({ apply }) => apply), allUntried(box.store).length];
  assert.deepEqual([standing(), debts()], [[["global", null]], [["lapsed", "owed"], 1]]);

  retireSkill(box.workspace, "tag", { why: "Unused", scope: "global" });
  assert.deepEqual([standing(), debts()], [[["global", "Unused"]], [["lapsed", "lapsed"], 0]]);

  reinstall(box.workspace, "tag", "project");
  assert.deepEqual([standing(), debts()], [[["project", null]], [["lapsed", "lapsed"], 0]]);
});

Deno.test("a verdict is asked for only while it would be taken", async () => {
  await using box = await live();
  finish(box.workspace, drafted(box.workspace));
  apply(box, "tag");
  assert.match(skills(box).decisions[0]!.command, /forge verdict --name tag /);

  failForge(box.workspace, start(box.workspace), "No better");

  assert.deepEqual(skills(box).decisions, []);
});

Deno.test("every attempt is listed, with its outcome or the lack of one", async () => {
  await using box = await live();
  for (const name of ["owed", "unwanted"]) finish(box.workspace, drafted(box.workspace, name));
  apply(box, "unwanted", "declined");
  failForge(box.workspace, start(box.workspace, "broken"), "No good");
  clearForge(box.workspace, start(box.workspace, "dropped"));
  makeIdle(box.workspace, start(box.workspace, "left"));

  const { stdout } = await box.compound("report", "forges");

  for (
    const line of [
      /owed +[\d-]{10} +0 of 2 +\d+ s +done +unevaluated +owed/,
      /unwanted .* done +unevaluated +declined/,
      /broken .* failed/,
      /dropped .* cleared/,
      /left .* no outcome/,
      /compound forge reap --name left/,
      /compound forge apply --name owed/,
    ]
  ) assert.match(stdout, line);
});
