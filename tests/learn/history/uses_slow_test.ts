import assert from "node:assert/strict";
import { join } from "node:path";
import { typedSkill } from "../../../lib/host/skill_use.ts";
import { allUses } from "../../../lib/learn/history/uses.ts";
import { openStore } from "../../../lib/store/open.ts";
import { putForge } from "../../session/statusline/support.ts";
import { call, runHost } from "../../support/host/mod.ts";
import { installed } from "../../support/installed.ts";
import { live } from "../../support/live.ts";

Deno.test("on the real host, a call, a failed call and a typed skill are one use each", async () => {
  await using box = await installed();
  const folder = join(box.project, ".claude", "skills", "greet");
  Deno.mkdirSync(folder, { recursive: true });
  Deno.writeTextFileSync(join(folder, "SKILL.md"), "---\ndescription: Greets\n---\nSay hello.\n");
  {
    // The use of a forged skill is seen in the prompt, and again in the transcript.
    using store = openStore(box.state);
    putForge(store, { skill: "greet" });
  }
  const script = [call("Skill", { skill: "greet" }), call("Skill", { skill: "missing" })];

  const { session } = await runHost(box, script, { prompt: "/greet Ada" });
  await runHost(box, [], { args: ["--resume", session, "--fork-session"] });
  await box.compound("learn");

  using store = openStore(box.state);
  assert.deepEqual(
    allUses(store).map(({ skill, typed, ran }) => [skill, typed, ran]),
    [["greet", true, true], ["greet", false, true], ["missing", false, false]],
  );
  for (const use of allUses(store)) {
    assert.deepEqual([use.session, use.project, use.driver], [session, box.project, "script"]);
  }
  assert.equal(store.all("SELECT 1 FROM ledger WHERE kind = 'use'").length, 3);
});

Deno.test("a use that reaches the hook twice is recorded once, with who drove it", async () => {
  await using box = await live();
  const { build } = await box.session();
  putForge(box.store, { skill: "greet" });

  for (
    const payload of [
      build.prompt("/greet Ada"),
      build.prompt("/tmp is full"),
      build.afterSkill("greet"),
    ]
  ) {
    await box.send(payload, { driver: "person" });
    await box.send(payload, { driver: "person" });
  }

  assert.deepEqual(
    allUses(box.store).map(({ typed, driver }) => [typed, driver]),
    [[true, "person"], [false, "person"]],
  );
});

Deno.test("a built-in command is no typed skill, nor is a prompt that quotes one", () => {
  const tags = ["<command-message>go</command-message>", "<command-name>/go</command-name>"];

  assert.equal(typedSkill(tags.join("\n")), "go");
  assert.equal(typedSkill(tags.toReversed().join("\n")), undefined);
  assert.equal(typedSkill(`What is ${tags.join("")}?`), undefined);
});
