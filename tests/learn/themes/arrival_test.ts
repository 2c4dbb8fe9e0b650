import assert from "node:assert/strict";
import { DAY_MS } from "../../../lib/base/limits.ts";
import { draftLesson } from "../../../lib/learn/lessons/draft.ts";
import { listLessons } from "../../../lib/learn/lessons/keep.ts";
import { keepForTheme, tieSkill } from "../../../lib/learn/lessons/theme_lessons.ts";
import { explain } from "../../../lib/learn/lessons/why.ts";
import { themeTrigger } from "../../../lib/learn/triggers/theme.ts";
import { hashedWords } from "../../../lib/learn/triggers/theme_words.ts";
import { themeNotice } from "../../../lib/session/live/theme_notice.ts";
import { type Live, live } from "../../support/live.ts";
import { CHORE, learnThemes, NEW_WORDINGS, UNRELATED, writeHistory } from "./keeping.ts";

async function withThemes() {
  const box = await live();
  writeHistory(box);
  return Object.assign(box, await learnThemes(box));
}

const tie = (box: Live, trigger: string, skill = "address-review") =>
  tieSkill(box.workspace, { skill, scope: "project", project: box.project }, trigger);

Deno.test("a rule arrives with a new wording of its theme, once, and with nothing else", async () => {
  await using box = await withThemes();
  box.lesson("Run make generate", { triggers: { themes: [themeTrigger(box.correction)] } });
  const session = await box.session();

  assert.equal(await session.prompt(UNRELATED), undefined);
  assert.equal(await session.prompt(NEW_WORDINGS.chore), undefined);
  assert.match((await session.prompt(NEW_WORDINGS.correction))!, /^[^\n]*: Run make generate$/);
  assert.equal(await session.prompt(NEW_WORDINGS.correction), undefined);
});

Deno.test("a typed skill, a machine's text and a paste bring no pointer, and a huge prompt is no obstacle", async () => {
  await using box = await withThemes();
  tie(box, themeTrigger(box.chore));
  const session = await box.session();

  assert.equal(await session.prompt(`/address-review ${CHORE[0]}`), undefined);
  assert.equal(await session.prompt(`Stop hook feedback: ${CHORE[0]}`), undefined);
  assert.equal(await session.prompt(`what is this?\n\`\`\`\n${CHORE[0]}\n\`\`\``), undefined);
  const log = `${CHORE[1]}\n\`\`\`\n${"at f (a.js:1)\n".repeat(75_000)}\`\`\``;
  assert.match((await session.prompt(log))!, /use the skill "address-review"/);
});

Deno.test("two themes of one skill share one pointer, and tying again renews the trigger", async () => {
  await using box = await withThemes();
  const older = themeTrigger({ ...box.chore, matcher: { words: { other: 1 }, threshold: 1 } });
  const triggers = [themeTrigger(box.chore), themeTrigger(box.correction)];

  for (const trigger of [older, ...triggers]) tie(box, trigger);

  assert.deepEqual(listLessons(box.workspace).map((each) => each.triggers.themes), [
    triggers.sort(),
  ]);
});

Deno.test("a theme's trigger holds no word, and its hashes are those that shared files have", async () => {
  await using box = await withThemes();

  assert.match(themeTrigger(box.chore), /^[0-9a-f]{10} \d+( [0-9a-f]{5}:\d+)+$/);
  // FNV-1a of "foo" is a9f37ed7.
  assert.deepEqual([...hashedWords("foo")], [(0xa9f ^ 0x37ed7).toString(16)]);
  assert.throws(
    () => draftLesson({ text: "T", project: "/p", triggers: { themes: ["review comments"] } }),
    /written by compound/,
  );
});

Deno.test("why says that a wording fires, or how near it came", async () => {
  await using box = await withThemes();
  tie(box, themeTrigger(box.chore));

  assert.equal(explain(box.workspace, { prompt: NEW_WORDINGS.chore }).fires[0]?.kind, "theme");
  assert.deepEqual(explain(box.workspace, { prompt: UNRELATED }), { fires: [], near: [] });
});

Deno.test("a theme with no skill or rule is mentioned to the person, and not to the model", async () => {
  await using box = await withThemes();
  const { build } = await box.session();

  assert.equal(await box.send(build.prompt(UNRELATED)), undefined);
  box.configure({ "nudge.themes": false });
  assert.equal(await box.send(build.prompt(NEW_WORDINGS.chore)), undefined);
  box.configure({});
  const answer = await box.send(build.prompt(NEW_WORDINGS.chore));

  assert.equal(answer?.text, undefined);
  assert.match(answer!.notice!, /review comments.* in 4 sessions\. \/compound-learn/);
});

Deno.test("notices are three days apart, two weeks for one theme, and stop after two", async () => {
  await using box = await withThemes();
  const start = Date.now();
  const told = (day: number, text: string) => {
    const origin = { session: `day-${day}`, agent: "", cwd: box.project, at: start + day * DAY_MS };
    const prompt = { ...origin, type: "prompt", id: undefined, text } as const;
    return themeNotice(box.store, prompt, box.workspace.here) !== undefined;
  };
  const { chore, correction } = NEW_WORDINGS;

  assert.deepEqual([told(0, chore), told(2, correction), told(3, correction)], [true, false, true]);
  assert.deepEqual([told(13, chore), told(14, chore), told(90, chore)], [false, true, false]);
});

Deno.test("a request that a teammate's lesson serves gets no notice", async () => {
  await using box = await withThemes();
  tie(box, themeTrigger({ ...box.chore, id: "0123456789" }));
  const { build } = await box.session();

  assert.match((await box.send(build.prompt(NEW_WORDINGS.chore)))!.text!, /address-review/);
  assert.equal(await box.send(build.prompt(CHORE[0]!)), undefined);
});

Deno.test("a theme that a teammate's lesson serves is not proposed, and the others are", async () => {
  await using box = await withThemes();
  assert(box.chore.proposed);

  tie(box, themeTrigger({ ...box.chore, id: "0123456789" }));

  const { chore, correction } = await learnThemes(box);
  assert.deepEqual([chore.proposed, correction.proposed], [false, true]);
});

Deno.test("a lesson that takes a theme on keeps its other triggers and its conditions", async () => {
  await using box = await withThemes();
  const [paths, themes] = [["*.gen.ts"], [themeTrigger(box.correction)]];
  const before = box.lesson("Regenerate", {
    triggers: { paths },
    conditions: { branch: ["main"] },
  });
  const draft = draftLesson({ text: "Regenerate", project: box.project, triggers: { themes } });

  const { lesson } = keepForTheme(box.workspace, draft);

  assert.deepEqual(lesson, { ...before, triggers: { paths, themes } });
});
