import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { modelMayChoose } from "../../../lib/host/skill_fields.ts";
import { prepareProbe } from "../../../lib/skills/eval/probe.ts";
import { live } from "../../support/live.ts";
import { sandbox } from "../../support/sandbox.ts";
import { SKILLS } from "./files.ts";

const CHOSEN = SKILLS.filter(({ fields }) => modelMayChoose(fields));

function promptsOf(folder: string, mustFire: boolean): string[] {
  return prepareProbe(folder).cases.flatMap((one) => one.mustFire === mustFire ? one.prompt : []);
}

Deno.test("every shipped skill passes the strict check", async () => {
  await using box = await sandbox();
  const folders = SKILLS.map(({ folder }) => folder);

  const { code, stdout } = await box.compound("skill", "check", "--strict", ...folders);

  assert.equal(code, 0, stdout);
  assert.match(stdout, /^8 skills, 0 errors, 0 warnings/m);
});

Deno.test("a skill that the model may choose has routing cases both ways, outside its text", () => {
  assert.deepEqual(SKILLS.filter((one) => !CHOSEN.includes(one)).map(({ name }) => name).sort(), [
    "compound-learn",
    "skill-forge",
  ]);
  for (const { name, folder } of CHOSEN) {
    const text = Deno.readTextFileSync(join(folder, "SKILL.md")).replace(/\s+/g, " ");
    for (const prompts of [promptsOf(folder, true), promptsOf(folder, false)]) {
      assert(new Set(prompts).size >= 3, name);
      assert.deepEqual(prompts.filter((prompt) => text.includes(prompt)), []);
    }
  }
});

Deno.test("no two skills share a trigger, and none is pointed to for another's prompt", async () => {
  const triggers = CHOSEN.flatMap(({ name, fields }) => {
    const [, when] = /Use when ([^.]*)/.exec(String(fields.description)) ?? assert.fail(name);
    return when!.split(/,? or |, /).map((each) => each.replace(/^(?:when |asked |to )+/, ""));
  });
  const prompts = CHOSEN.flatMap(({ name, folder }) =>
    promptsOf(folder, true).map((prompt) => ({ name, prompt }))
  );
  for (const all of [triggers, prompts.map(({ prompt }) => prompt)]) {
    assert.deepEqual(all.filter((each, index) => all.indexOf(each) !== index), []);
  }

  await using box = await live();
  for (const { name, folder } of SKILLS) {
    cpSync(folder, join(box.host, "skills", name), { recursive: true });
  }
  box.configure({ "nudge.skills": true });
  let pointers = 0;
  for (const { name, prompt } of prompts) {
    const told = await (await box.session()).prompt(prompt);
    const [, pointed] = /installed skill "(.*?)"/.exec(told ?? "") ?? [];
    assert.equal(pointed ?? name, name, prompt);
    if (pointed) pointers++;
  }
  assert(pointers > 0);
});
