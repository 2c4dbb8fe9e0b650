import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { listLessons } from "../../../lib/learn/lessons/keep.ts";
import { findTheme } from "../../../lib/learn/queue/find_theme.ts";
import { themeTrigger } from "../../../lib/learn/triggers/theme.ts";
import { routingCases } from "../../../lib/skills/eval/pin.ts";
import { readSuite } from "../../../lib/skills/eval/suite.ts";
import { finishForge, reinstall } from "../../../lib/skills/forge/finish.ts";
import { writeThemeFiles } from "../../../lib/skills/forge/from_theme.ts";
import { rowsOf } from "../../../lib/skills/forge/ledger.ts";
import { allUntried } from "../../../lib/skills/forge/records.ts";
import { retireSkill } from "../../../lib/skills/forge/retire.ts";
import { draftOf } from "../../../lib/skills/forge/scratch.ts";
import { CHORE, learnThemes, NEW_WORDINGS, writeHistory } from "../../learn/themes/keeping.ts";
import { type Live, live } from "../../support/live.ts";
import { finish, read, refused, start, writeSkill } from "./support.ts";

async function startFromChore(box: Live, name = "address-review") {
  writeHistory(box);
  const { chore } = await learnThemes(box);
  const forge = start(box.workspace, name, { from: chore.id, theme: themeTrigger(chore) });
  using found = findTheme(box.workspace, chore.id);
  return { forge, ...writeThemeFiles(forge, found) };
}

const pointerAt = async (box: Live) => await (await box.session()).prompt(NEW_WORDINGS.chore);

Deno.test("a theme gives a brief with its evidence, and routing cases with their strangers", async () => {
  await using box = await live();

  const { brief, suite } = await startFromChore(box);

  assert.match(read(brief), /4 times in 4 sessions[^]*gh pr view \d --comments[^]*git push/);
  const cases = routingCases("address-review", readSuite(suite!).cases);
  const prompts = (fires: boolean) =>
    cases.filter(({ mustFire }) => mustFire === fires).map(({ prompt }) => prompt).sort();
  assert.deepEqual(prompts(true), CHORE.toSorted());
  assert.deepEqual(prompts(false).map((text) => text.split(" ")[0]), ["change", "review", "write"]);
});

Deno.test("wordings that name the skill make no routing case", async () => {
  await using box = await live();

  assert.equal((await startFromChore(box, "review")).suite, null);
});

Deno.test("the short way installs an unreviewed skill with no prompt in it, tied to its theme", async () => {
  await using box = await live();
  const { forge } = await startFromChore(box);
  refused(() => finish(box.workspace, forge), /There is no skill to install/);
  writeSkill(draftOf(forge), "address-review");

  const { installed } = finish(box.workspace, forge);

  assert.deepEqual([...Deno.readDirSync(installed!.path)].map(({ name }) => name), ["SKILL.md"]);
  assert.equal(rowsOf(box.store, ["done"])[0]!.review, "unreviewed");
  assert.deepEqual(allUntried(box.store), []);
  assert.match((await pointerAt(box))!, /use the skill "address-review"/);
});

Deno.test("the routing cases are installed if the person chooses so", async () => {
  await using box = await live();
  const { forge } = await startFromChore(box);
  writeSkill(draftOf(forge), "address-review");
  const none = { skillDir: undefined, scope: undefined, report: undefined, force: false };

  const { installed } = finishForge(box.workspace, forge, "Done", { ...none, withPrompts: true });

  assert(existsSync(join(installed!.path, "evals/suite.json")));
});

Deno.test("the pointer goes when its skill is retired, and returns when it is installed again", async () => {
  await using box = await live();
  const { forge } = await startFromChore(box);
  writeSkill(draftOf(forge), "address-review");
  finish(box.workspace, forge, { scope: "global" });
  assert.deepEqual(listLessons(box.workspace).map(({ scope }) => scope), ["global"]);

  retireSkill(box.workspace, "address-review", { why: "A bot does it", scope: undefined });
  assert.equal(await pointerAt(box), undefined);

  reinstall(box.workspace, "address-review", undefined);
  assert.match((await pointerAt(box))!, /address-review/);
});
