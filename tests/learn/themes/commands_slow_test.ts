import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { join } from "node:path";
import { type Sandbox, sandbox } from "../../support/sandbox.ts";
import { askForReviews, FEEDBACK, REVIEWS, sessionOn } from "./history.ts";
import { CHORE, writeHistory } from "./keeping.ts";

interface Theme {
  id: string;
  text: string;
  sessions: number;
  prompts: string[];
  steps: string[];
  proposed: boolean;
  skill: object | null;
}

const own = (box: Sandbox) => join(box.host, "projects");
const themesOf = async (box: Sandbox, ...command: string[]) =>
  (await box.json<{ themes: Theme[] }>(...command)).themes;
const firstUuid = (path: string): string =>
  /"uuid":"([^"]+)"/.exec(Deno.readTextFileSync(path))![1]!;

Deno.test("learn opens with the themes, and says once that it keeps prompts", async () => {
  await using box = await sandbox();
  const paths = askForReviews(box, REVIEWS);

  const [first, second] = [await box.compound("learn"), await box.compound("learn")];

  assert.match(
    first.stdout,
    /^What you keep typing[^]*review comments.*\n {2}chore · 3 times in 3 s/,
  );
  assert.match(first.stderr, /keeps what you typed[^]*history\.prompts off/);
  assert.doesNotMatch(second.stderr, /history\.prompts/);
  const [{ text, sessions, prompts, steps, proposed }] = await themesOf(box, "learn") as [Theme];
  assert(REVIEWS.some((wording) => wording === text));
  assert.deepEqual([sessions, prompts, steps[0], proposed], [
    3,
    paths.map(firstUuid),
    "gh pr view",
    true,
  ]);
});

Deno.test("a history with no prompts says so, in learn and in the digest", async () => {
  await using box = await sandbox();
  sessionOn(box, 0).bash("make").write(own(box));

  assert.match((await box.compound("learn")).stdout, /No themes: there is no typed prompt/);
  assert.match((await box.compound("learn", "--digest")).stdout, /page 1 of 1: 0 typed prompts/);
  assert.deepEqual(await themesOf(box, "learn"), []);
});

Deno.test("a theme names the installed skill that serves it, and how often that fired", async () => {
  await using box = await sandbox();
  for (
    const [name, about] of [["triage", "Address review comments"], ["review-logs", "Read logs"]]
  ) {
    Deno.mkdirSync(join(box.project, ".claude/skills", name!), { recursive: true });
    const text = `---\nname: ${name}\ndescription: ${about}\n---\nSteps`;
    Deno.writeTextFileSync(join(box.project, ".claude/skills", name!, "SKILL.md"), text);
  }
  askForReviews(box, REVIEWS);
  sessionOn(box, 5).prompt("address the review comments").tool("Skill", { skill: "triage" }, "ok")
    .bash("gh pr view 9").write(own(box));

  assert.match(
    (await box.compound("learn")).stdout,
    /The skill triage serves it, and fired for 1 of 4/,
  );
});

Deno.test("the digest has what exists and the groups, and then the other prompts, in bounded pages", async () => {
  await using box = await sandbox();
  Deno.writeTextFileSync(join(box.project, "CLAUDE.md"), "Use pnpm.");
  await box.compound("lesson", "add", "Run make first", "--command", "make test");
  askForReviews(box, REVIEWS);
  const told = sessionOn(box, 5);
  const strays = Array.from({ length: 300 }, (_, n) => `${`a${n} b${n} c${n} `.repeat(8)}end`);
  for (const stray of strays) told.prompt(stray);
  told.write(own(box));

  const page = (number: number) => box.compound("learn", "--digest", "--page", `${number}`);
  const pages = [(await page(1)).stdout, (await page(2)).stdout, (await page(3)).stdout];

  assert.match(pages[0]!, /CLAUDE\.md \(9 characters\)[^]*Run make first[^]*then: gh pr view/);
  assert(REVIEWS.every((wording) => pages[0]!.includes(wording)));
  assert(pages.every(({ length }) => length <= 24_000));
  assert(strays.every((stray) => `${pages[1]}${pages[2]}`.includes(`"${stray}"`)));
  assert.match((await page(4)).stderr, /The digest has 3 pages/);
  assert.equal((await page(0)).code, 2);
});

Deno.test("queue show has whole prompts, and the commands in order with their false starts", async () => {
  await using box = await sandbox();
  askForReviews(box, REVIEWS);
  const [theme] = await themesOf(box, "learn", "--transcripts", own(box));

  const { stdout } = await box.compound("queue", "show", theme!.id.slice(0, 5));

  assert(REVIEWS.every((wording) => stdout.includes(`"${wording}"`)));
  assert(stdout.includes([
    "  FAILED: gh pr view --threads",
    "    => unknown flag: --threads",
    "  ok: gh pr view 3 --json reviews",
    "  edited: src/cart.ts",
    "  ok: gh pr comment 3 --body Done",
  ].join("\n")));
  assert.match((await box.compound("queue", "show", "nothing")).stderr, /No theme or candidate/);
});

Deno.test("themes are merged, snoozed and declined by their ids", async () => {
  await using box = await sandbox();
  askForReviews(box, [...REVIEWS, ...FEEDBACK]);
  const [first, second] = (await themesOf(box, "learn")).map(({ id }) => id) as [string, string];
  const proposed = async () =>
    (await themesOf(box, "learn")).filter((each) => each.proposed).map((each) => each.sessions);

  assert.match((await box.compound("queue", "accept", first)).stderr, /is a theme[^]*--from/);
  await box.compound("queue", "merge", first, second);
  assert.deepEqual(await proposed(), [6]);
  await box.compound("queue", "snooze", "--theme", first);
  assert.deepEqual(await proposed(), []);
  await box.compound("queue", "snooze", "0", "--theme", first);
  assert.deepEqual(await proposed(), [6]);
  await box.compound("queue", "decline", first);
  assert.deepEqual(await proposed(), []);
});

Deno.test("the queue fits a screen and leaves out lone refusals, which can be declined at once", async () => {
  await using box = await sandbox();
  askForReviews(box, REVIEWS);
  const told = sessionOn(box, 5).refused("rm a", "said twice").refused("rm a", "said twice");
  for (let n = 0; n < 20; n++) {
    told.refused("make", `remark${n}`).fails(`tool${n}x go`, `bash: tool${n}x: command not found`)
      .bash(`tool${n}x3 go`);
  }
  told.write(own(box));
  await box.compound("learn");
  const refusals = async (...flags: string[]) =>
    (await box.json<{ candidates: { source: string }[] }>("queue", "list", ...flags)).candidates
      .filter(({ source }) => source === "refusal").length;

  const { stdout, stderr } = await box.compound("queue", "list");
  assert((stdout + stderr).split("\n").length <= 24);
  assert.match(stdout + stderr, /review comments[^]*--source failure/);
  assert.deepEqual([await refusals(), await refusals("--all")], [1, 21]);

  assert.match(
    (await box.compound("queue", "decline", "--source", "refusal")).stdout,
    /21 refusals/,
  );
  assert.equal(await refusals("--source", "refusal"), 0);
  assert.equal((await themesOf(box, "queue", "list", "--source", "theme")).length, 1);
  assert.equal((await box.compound("queue", "decline")).code, 2);
});

Deno.test("switching history.prompts off leaves no prompt in any file of the state", async () => {
  await using box = await sandbox();
  askForReviews(box, REVIEWS);
  await box.compound("learn");
  await box.compound("learn", "--transcripts", own(box));
  const holders = () =>
    globSync("**/store.db*", { cwd: box.state }).filter((file) =>
      Deno.readTextFileSync(join(box.state, file)).includes("review comments")
    );
  assert.equal(holders().length, 2);

  await box.compound("config", "set", "history.prompts", "off");

  assert.deepEqual(holders(), []);
  assert.match((await box.compound("learn")).stdout, /history\.prompts is off/);
});

Deno.test("replay meets only a prompt whose theme earlier sessions had made", async () => {
  await using box = await sandbox();
  const [, second, , fourth] = askForReviews(box, [...REVIEWS, "new review comments to address"]);
  sessionOn(box, 9).prompt("rename the cart module").write(own(box));

  const { repeatedPrompts } = await box.json<{ repeatedPrompts: object[] }>("replay");

  assert.deepEqual(repeatedPrompts, [{ prompt: firstUuid(fourth!), like: firstUuid(second!) }]);
});

Deno.test("the sample has chores and a correction", async () => {
  await using box = await sandbox();

  const { stdout } = await box.compound("learn", "--sample");

  assert.deepEqual(stdout.match(/(?<=^ {2})(?:chore|correction)/gm), [
    "chore",
    "chore",
    "correction",
  ]);
});

Deno.test("with no theme to propose, learn leads to the weaker groups, until they are declined", async () => {
  await using box = await sandbox();
  ["commit and push", "commit this and push it", "please commit, then push"].forEach((text, day) =>
    sessionOn(box, day).prompt(text).bash("git push").write(own(box))
  );

  const { stdout } = await box.compound("learn");

  assert.match(stdout, /No theme stands out[^]*1 weaker\sgroup[^]*queue list --source theme\n/);
  assert.match((await box.compound("queue", "list")).stdout, /--source theme` lists 1 weaker/);
  const [weak] = await themesOf(box, "queue", "list", "--source", "theme");
  await box.compound("queue", "decline", weak!.id);
  assert.match((await box.compound("learn")).stdout, /No theme is waiting/);
});

Deno.test("the sample that stands in for an empty history does not claim to keep prompts", async () => {
  await using box = await sandbox();

  const { stdout, stderr } = await box.compound("learn");

  assert.match(stdout, /^Sample/);
  assert.doesNotMatch(stderr, /keeps what you typed/);
});

Deno.test("a guard that is kept with no history is not reported as untried", async () => {
  await using box = await sandbox();
  const add = ["lesson", "add", "Use just", "--tier", "guard", "--command", "make"];

  assert.match((await box.compound(...add, "--dry-run")).stdout, /no past session/);
  assert.doesNotMatch((await box.compound(...add)).stdout, /past session/);
});

Deno.test("the report names --transcripts for a theme that was found there", async () => {
  await using box = await sandbox();
  const projects = join(box.root, "copied");
  writeHistory({ project: box.project, projects });
  const found = await themesOf(box, "learn", "--transcripts", projects);
  const { id } = found.find(({ text }) => CHORE.includes(text))!;
  await box.json("lesson", "add", "Reply to each", "--from", id);

  const [here, there] = [
    await box.compound("report", "themes"),
    await box.compound("report", "themes", "--transcripts", projects),
  ];

  assert.match(here.stdout, /compound report themes --transcripts DIR/);
  assert.doesNotMatch(there.stdout, /--transcripts DIR/);
  assert.match(there.stdout, /Before .*\(4 in 12 sessions\)\n +After +no session since/);
});
