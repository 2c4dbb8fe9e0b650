import assert from "node:assert/strict";
import { tieSkill } from "../../lib/learn/lessons/theme_lessons.ts";
import { updateThemes } from "../../lib/learn/queue/themes.ts";
import { themeTrigger } from "../../lib/learn/triggers/theme.ts";
import { themesReport } from "../../lib/report/themes.ts";
import {
  CORRECTION,
  learnThemes,
  NEW_WORDINGS,
  sessionAt,
  UNRELATED,
  writeHistory,
} from "../learn/themes/keeping.ts";
import { type Live, live } from "../support/live.ts";

async function reportOf(box: Live, filter = {}) {
  const stores = { index: box.store, own: box.store };
  await box.learn();
  updateThemes(stores);
  return themesReport(stores, filter);
}

Deno.test("themes with no decision are counted, and lead to learn", async () => {
  await using box = await live();
  writeHistory(box);

  const { kept, waiting, decisions } = await reportOf(box);

  assert.deepEqual([kept, waiting], [[], 2]);
  assert.deepEqual(decisions.map(({ command }) => command), ["compound learn"]);
});

Deno.test("a skill's theme shows its prompts a session on each side, and where the skill fired", async () => {
  await using box = await live();
  writeHistory(box);
  const { chore } = await learnThemes(box);
  const placed = { skill: "address-review", scope: "project", project: box.project } as const;
  tieSkill(box.workspace, placed, themeTrigger(chore));
  const asks = NEW_WORDINGS.chore;
  const run = { skill: "address-review" };
  sessionAt(box, -0.01, (session) => session.prompt(asks).tool("Skill", run, "Launching skill"));
  sessionAt(box, -0.02, (session) => session.prompt(asks).bash("ls").prompt(`${asks} All of them`));
  sessionAt(box, -0.03, (session) => session.prompt(asks).bash("ls"));
  sessionAt(
    box,
    -0.04,
    (session) => session.prompt(UNRELATED).tool("Skill", run, "Launching skill"),
  );

  const { kept: [theme], decisions } = await reportOf(box);

  const { before, after, fired, verdict } = theme!;
  assert.deepEqual([before.prompts, before.sessions], [4, { count: 4, of: 12 }]);
  assert.deepEqual([after.perSession, after.sessions], [1, { count: 3, of: 4 }]);
  assert.deepEqual([fired, verdict], [{ count: 1, of: 3 }, "too few to tell"]);
  assert.match(decisions[0]!.reason, /"address-review" ran in 1 of 3 sessions/);
  assert.deepEqual((await reportOf(box, { project: "/elsewhere" })).kept, []);
});

Deno.test("a rule is followed by its theme whatever its trigger, and is better once nobody types it", async () => {
  await using box = await live();
  writeHistory(box);
  for (let day = 40; day < 50; day++) {
    sessionAt(
      box,
      day,
      (session) =>
        session.prompt(`task${day}x`).edit("src/client.gen.ts").prompt(CORRECTION[day % 3]!),
    );
  }
  const { correction } = await learnThemes(box);
  box.lesson("Run make generate", { triggers: { paths: ["*.gen.ts"] }, lineage: correction.id });
  for (let n = 1; n <= 8; n++) sessionAt(box, -n / 100, (session) => session.prompt("yes"));

  const { kept: [theme] } = await reportOf(box);

  assert.deepEqual([theme!.before.prompts, theme!.after.sessions], [13, { count: 0, of: 8 }]);
  assert.deepEqual([theme!.verdict, theme!.fired], ["better", null]);
});

Deno.test("a reminder that the person goes on typing is advised to become a note", async () => {
  await using box = await live();
  writeHistory(box);
  const { correction } = await learnThemes(box);
  const triggers = { themes: [themeTrigger(correction)] };
  const { id } = box.lesson("Run make generate", { triggers, lineage: correction.id });
  CORRECTION.forEach((text, n) =>
    sessionAt(box, -(n + 1) / 100, (session) => session.prompt(text))
  );

  assert.equal(
    (await reportOf(box)).decisions[0]!.command,
    `compound lesson edit ${id} --tier note`,
  );
});

Deno.test("prompts that only match a theme's trigger are counted, and told apart from its own", async () => {
  await using box = await live();
  writeHistory(box);
  const { chore, correction } = await learnThemes(box);
  const themes = [themeTrigger({ ...chore, id: correction.id })];
  box.lesson("Reply first", { triggers: { themes }, lineage: correction.id });

  const { kept: [theme] } = await reportOf(box);

  assert.deepEqual([theme!.before.prompts, theme!.before.matchedOnly], [7, 4]);
});
