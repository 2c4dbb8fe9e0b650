import assert from "node:assert/strict";
import { recordDecision } from "../../../lib/learn/lessons/decisions.ts";
import {
  declineTheme,
  mergeFoundThemes,
  snoozeTheme,
} from "../../../lib/learn/queue/decide_theme.ts";
import { findTheme } from "../../../lib/learn/queue/find_theme.ts";
import { proposedThemes } from "../../../lib/learn/queue/themes.ts";
import { waitingThemes } from "../../../lib/learn/themes/waiting.ts";
import { type Live, live } from "../../support/live.ts";
import { payloads } from "../../support/payloads.ts";
import { askForReviews, FEEDBACK, learnThemes, REVIEWS, sessionOn } from "./history.ts";

const standing = async (box: Live) =>
  (await learnThemes(box)).map(({ id, sessions, state }) => [id, sessions, state]);
const merge = (box: Live, ...ids: string[]) =>
  mergeFoundThemes(ids.map((id) => findTheme(box.workspace, id)));

Deno.test("three sessions make a theme, which keeps its id when earlier and later ones join", async () => {
  await using box = await live();
  askForReviews(box, REVIEWS.slice(0, 2), 5);
  assert.deepEqual(await learnThemes(box), []);

  askForReviews(box, REVIEWS.slice(2), 7);
  const [theme] = await learnThemes(box);
  assert.deepEqual([theme!.kind, theme!.proposed], ["chore", true]);
  assert.deepEqual(theme!.steps, ["gh pr view", "edit:cart.ts", "gh pr comment"]);

  askForReviews(box, ["address review comments"], 0);
  askForReviews(box, ["address the last review comments"], 9);
  assert.deepEqual(await standing(box), [[theme!.id, 5, "waiting"]]);
});

Deno.test("a merged theme stays one as history grows, and takes in both wordings", async () => {
  await using box = await live();
  askForReviews(box, [...REVIEWS, ...FEEDBACK]);
  const [first, second] = (await learnThemes(box)).map(({ id }) => id);

  assert.equal(merge(box, second!, first!), second);
  assert.deepEqual(await standing(box), [[second, 6, "waiting"]]);
  askForReviews(box, ["handle the feedback threads", "address those review comments"], 10);

  assert.deepEqual(await standing(box), [[second, 8, "waiting"]]);
  assert.throws(() => merge(box, second!, second!), /two different themes/);
});

Deno.test("a declined or snoozed theme is neither proposed nor mentioned", async () => {
  await using box = await live();
  askForReviews(box, REVIEWS);
  const [theme] = await learnThemes(box);
  const offered = async () => [
    (await learnThemes(box)).filter(({ proposed }) => proposed).length,
    waitingThemes(box.store, box.project, Date.now()).length,
  ];

  snoozeTheme(box.store, theme!.id, 7);
  assert.deepEqual(await offered(), [0, 0]);
  snoozeTheme(box.store, theme!.id, 0);
  assert.deepEqual(await offered(), [1, 1]);
  declineTheme(box.store, theme!);
  askForReviews(box, ["address the review comments"], 9);

  assert.deepEqual(await offered(), [0, 0]);
  assert.deepEqual(await standing(box), [[theme!.id, 4, "declined"]]);
});

Deno.test("a decided theme survives when too few of its prompts are left to make a group", async () => {
  await using box = await live();
  askForReviews(box, REVIEWS);
  const [theme] = await learnThemes(box);
  declineTheme(box.store, theme!);

  box.store.run("DELETE FROM prompts WHERE id = ?", theme!.prompts[0]!);
  sessionOn(box, 8).prompt("something else entirely").write(box.projects);

  assert.deepEqual(await standing(box), [[theme!.id, 2, "declined"]]);
});

Deno.test("a long history is not grouped again for a few prompts, which join the themes that they match", async () => {
  await using box = await live();
  const filler = (day: number, count: number) => {
    const told = sessionOn(box, day);
    for (let n = 0; n < count; n++) told.prompt(`d${day}w${n.toString(36)}`);
    told.write(box.projects);
  };
  filler(3, 450);
  askForReviews(box, REVIEWS);
  const [theme] = await learnThemes(box);

  askForReviews(box, ["address the review comments", ...FEEDBACK], 5);
  assert.deepEqual(await standing(box), [[theme!.id, 4, "waiting"]]);

  filler(9, 25);
  assert.deepEqual((await learnThemes(box)).map(({ sessions }) => sessions), [4, 3]);
});

Deno.test("the hooks alone find a theme, and tell the person once that prompts are kept", async () => {
  await using box = await live();
  for (const transcript_path of askForReviews(box, REVIEWS)) {
    await box.send({ ...payloads(box).sessionEnd(), transcript_path });
  }
  const notice = async () =>
    (await box.send(payloads(box).sessionStart(), { attended: true }))?.notice ?? "";

  assert.equal(waitingThemes(box.store, box.project, Date.now())[0]?.sessions, 3);
  assert.match(await notice(), /keeps what you typed.*history\.prompts off/);
  assert.doesNotMatch(await notice(), /history\.prompts/);
});

Deno.test("the proposed themes are those that the whole list proposes", async () => {
  await using box = await live();
  const stores = { index: box.store, own: box.store };
  askForReviews(box, REVIEWS);
  askForReviews(box, FEEDBACK, 10);
  const themes = await learnThemes(box);
  assert.deepEqual(themes.map(({ proposed }) => proposed), [true, false]);

  assert.deepEqual(proposedThemes(stores, {}), themes.slice(0, 1));
  recordDecision(box.store, themes[0]!.id, "declined");
  assert.deepEqual(proposedThemes(stores, {}), []);
});
