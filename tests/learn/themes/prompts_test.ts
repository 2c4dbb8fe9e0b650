import assert from "node:assert/strict";
import { join } from "node:path";
import { DAY_MS } from "../../../lib/base/limits.ts";
import { INDEX_VERSION } from "../../../lib/learn/scan/plan.ts";
import { mine } from "../../../lib/learn/queue/mine.ts";
import { scan } from "../../../lib/learn/scan/scan.ts";
import { promptsOfProject } from "../../../lib/learn/themes/prompts.ts";
import { forEachText } from "../../../lib/store/rewrite.ts";
import { sweep } from "../../../lib/store/sweep.ts";
import { type Live, live } from "../../support/live.ts";
import { transcript } from "../../support/transcripts.ts";
import { askForReviews, learnThemes, REVIEWS, sessionOn } from "./history.ts";

const stored = (box: Live) => promptsOfProject(box.store, box.project);
const texts = (box: Live) => stored(box).map(({ text }) => text);
const userText = (content: string, fields = {}) => ({
  type: "user",
  message: { role: "user", content },
  ...fields,
});
const queued = (prompt: string, fields = {}) => ({
  type: "attachment",
  attachment: { type: "queued_command", prompt, commandMode: "prompt", ...fields },
});

const busySession = (box: Live) =>
  sessionOn(box, 0).prompt("ship it").bash("make build").record(queued("tag it too"))
    .refused("git push --force", "never force").bash("git push")
    .record(userText("[Request interrupted by user]")).prompt("wrong branch").bash(
      "git switch dev",
    );

const BUSY_SESSION = [
  ["ship it", "turn", false, [], ["make build", "git push"]],
  ["tag it too", "queued", false, ["make build"], ["git push"]],
  ["never force", "refusal", true, ["make build", "git push"], ["git push"]],
  ["wrong branch", "turn", true, ["make build", "git push"], ["git switch"]],
];
const described = (box: Live) =>
  stored(box).map((each) => [each.text, each.source, each.interrupted, each.before, each.steps]);

Deno.test("a prompt, a message mid-turn and a refusal's reason are kept with the steps around them", async () => {
  await using box = await live();
  busySession(box).write(box.projects);

  await learnThemes(box);

  assert.deepEqual(described(box), BUSY_SESSION);
});

Deno.test("a transcript that is read line by line gives the same prompts as one read whole", async () => {
  await using box = await live();
  const path = busySession(box).write(box.projects);
  const lines = Deno.readTextFileSync(path).split(/(?<=\n)/);

  for (let count = 1; count <= lines.length; count++) {
    Deno.writeTextFileSync(path, lines.slice(0, count).join(""));
    await learnThemes(box);
  }

  assert.deepEqual(described(box), BUSY_SESSION);
});

Deno.test("what a machine wrote, a subagent's brief and a skill's arguments are not kept", async () => {
  await using box = await live();
  const main = sessionOn(box, 0).prompt("mine").record(userText("injected", { isMeta: true }))
    .record(queued("a task ended", { commandMode: "task-notification" }))
    .prompt(
      "<command-message>x</command-message><command-name>/x</command-name><command-args>args",
    );
  main.write(box.projects);
  transcript({ cwd: box.project, session: main.session, agent: "a1" }).prompt("brief")
    .write(box.projects);

  await learnThemes(box);

  assert.deepEqual(stored(box).map(({ text, skill }) => [text, skill]), [
    ["mine", undefined],
    ["", "x"],
  ]);
});

Deno.test("a secret is masked, and of a prompt of 1 MB only the typed words are kept", async () => {
  await using box = await live();
  const token = `ghp_${"a1B2".repeat(9)}`;
  const log = "2026-01-01 10:00:00 worker started\n".repeat(30_000);
  sessionOn(box, 0).prompt(`deploy with ${token} \x1b[31mnow`).prompt(`why does it hang?\n${log}`)
    .prompt("words ".repeat(170_000)).write(box.projects);

  await learnThemes(box);

  const [secret, pasted, long] = texts(box);
  assert.deepEqual([secret, pasted], ["deploy with [secret] now", "why does it hang?"]);
  assert(long!.startsWith("words words") && long!.length <= 1000);
});

Deno.test("a fork's copy of a prompt counts once, in the session that typed it", async () => {
  await using box = await live();
  const first = sessionOn(box, 0).prompt("only once").bash("make");
  const path = first.write(box.projects);
  await learnThemes(box);

  const copy = Deno.readTextFileSync(path).replaceAll(first.session, "fork");
  Deno.writeTextFileSync(path.replace(first.session, "fork"), copy);
  await learnThemes(box);

  assert.deepEqual(stored(box).map(({ session }) => session), [first.session]);
});

Deno.test("an index that was made before prompts were kept gains its themes, and no other row", async () => {
  await using box = await live();
  askForReviews(box, REVIEWS);
  await box.learn();
  box.store.exec(`DELETE FROM prompts; UPDATE transcripts SET
    cursor = json_remove(cursor, '$.version'), stamp = replace(stamp, '@${INDEX_VERSION}', '')`);
  const counts = () =>
    ["calls", "usage", "evidence"].map((table) => box.store.all(`SELECT 1 FROM ${table}`).length);
  const before = counts();

  const themes = await learnThemes(box);

  assert.deepEqual([themes.map(({ sessions }) => sessions), counts()], [[3], before]);
});

Deno.test("history.prompts off deletes prompts and themes, and on again brings them back", async () => {
  await using box = await live();
  askForReviews(box, REVIEWS);
  const [theme] = await learnThemes(box);

  box.configure({ "history.prompts": false });
  askForReviews(box, ["address the review comments again"], 5);
  assert.deepEqual([await learnThemes(box), texts(box)], [[], []]);
  assert.deepEqual(box.store.all("SELECT 1 FROM themes"), []);

  box.configure({});
  assert.deepEqual((await learnThemes(box)).map(({ id, sessions }) => [id, sessions]), [[
    theme!.id,
    4,
  ]]);
});

Deno.test("history.prompts off covers the reasons typed at refusals, and their candidates", async () => {
  await using box = await live();
  const reasons = () => {
    mine(box.store);
    const found = new Set<string>();
    forEachText(box.store, (text) => text.match(/heron\d/g)?.forEach((each) => found.add(each)));
    return [...found].sort();
  };
  sessionOn(box, 0).prompt("go").refused("rm notes", "leave heron1 alone").write(box.projects);
  await learnThemes(box);
  assert.deepEqual(reasons(), ["heron1"]);

  box.configure({ "history.prompts": false });
  sessionOn(box, 1).prompt("go").refused("rm notes", "leave heron2 alone").write(box.projects);
  await learnThemes(box);
  assert.deepEqual(reasons(), []);

  box.configure({});
  await learnThemes(box);
  assert.deepEqual(reasons(), ["heron1", "heron2"]);
  assert.equal(box.store.all("SELECT 1 FROM candidates WHERE source = 'refusal'").length, 2);
});

Deno.test("history.prompts can be off for one project alone", async () => {
  await using box = await live();
  const other = await box.repository("other");
  sessionOn(box, 0).prompt("here").write(box.projects);
  transcript({ cwd: other }).prompt("there").write(box.projects);
  await learnThemes(box);

  box.configure({ projects: { [other]: { "history.prompts": false } } } as object);
  await learnThemes(box);

  assert.deepEqual([texts(box), promptsOfProject(box.store, other)], [["here"], []]);
});

Deno.test("a sweep drops old prompts, and the themes that had no others", async () => {
  await using box = await live();
  askForReviews(box, REVIEWS);
  await learnThemes(box);

  sweep(box.store, { historyDays: 10, now: Date.now() + 9 * DAY_MS });
  assert.equal(texts(box).length, 3);
  sweep(box.store, { historyDays: 10, now: Date.now() + 11 * DAY_MS });

  assert.deepEqual([texts(box), box.store.all("SELECT 1 FROM themes")], [[], []]);
});

Deno.test("history.jsonl adds the prompts of sessions that have no transcript, and only those", async () => {
  await using box = await live();
  const [present, late] = [0, 1].map((day) => sessionOn(box, day).prompt(`typed on day ${day}`));
  present!.write(box.projects);
  const entry = (display: string, sessionId: string, timestamp = 1) =>
    JSON.stringify({ display, pastedContents: {}, timestamp, project: box.project, sessionId });
  const lines = [
    entry("[Pasted text #1 +29 lines] why this", "gone"),
    entry("!ls", "gone", 2),
    entry("/clear", "gone", 3),
    "{damaged",
    entry("typed on day 0", present!.session),
    entry("typed on day 1", late!.session, 4),
  ];
  Deno.writeTextFileSync(join(box.host, "history.jsonl"), `\uFEFF${lines.join("\r\n")}\r\n`);
  const found = () => stored(box).map(({ text, unobserved }) => [text, unobserved]);

  for (let n = 0; n < 2; n++) await scan(box.store, [box.projects]);
  assert.deepEqual(found(), [["why this", true], ["typed on day 1", true], [
    "typed on day 0",
    false,
  ]]);

  late!.write(box.projects);
  await scan(box.store, [box.projects]);
  assert.deepEqual(found(), [["why this", true], ["typed on day 0", false], [
    "typed on day 1",
    false,
  ]]);
});
