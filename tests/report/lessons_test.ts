import assert from "node:assert/strict";
import { LESSONS } from "../../cli/report/lessons.ts";
import { terminalText } from "../../cli/report/terminal_text.ts";
import type { Event } from "../../lib/base/event.ts";
import { DAY_MS } from "../../lib/base/limits.ts";
import { sum } from "../../lib/base/statistics.ts";
import { TranscriptReader } from "../../lib/host/transcript.ts";
import { saveLesson } from "../../lib/learn/lessons/catalog.ts";
import { recordDecision } from "../../lib/learn/lessons/decisions.ts";
import { acceptUnchanged } from "../../lib/learn/queue/arm.ts";
import { listCandidates } from "../../lib/learn/queue/candidates.ts";
import { mine } from "../../lib/learn/queue/mine.ts";
import { STAGES } from "../../lib/report/funnel.ts";
import type { LessonsReport } from "../../lib/report/lessons.ts";
import { onCallEvent } from "../../lib/session/live/call_events.ts";
import { recordCheckout } from "../../lib/store/project/records.ts";
import type { Transcript } from "../support/transcripts.ts";
import { type Desk, desk } from "./support.ts";

const KEPT = Date.now() - 10 * DAY_MS;

type Work = (told: Transcript) => Transcript;

/** `python` fails, and it takes `calls` calls to get to `python3`. */
const stumble = (calls: number): Work => (told) => {
  told.fails("python run.py", "bash: python: command not found", 127);
  for (let call = 1; call < calls; call++) told.bash("ls");
  return told.bash("python3 run.py");
};
const quiet: Work = (told) => told.bash("git status");

/** Plays sessions to the hooks, some days after the lesson was kept or, if negative, before. */
async function play(at: Desk, day: number, sessions: Work[], holdout = 0): Promise<void> {
  const { store, project } = at;
  recordCheckout(store, { root: project, project, git: false }, project);
  const context = {
    settingsOf: () => ({ ...at.sources.settings, "lessons.holdout": holdout }),
    command: "compound",
    attended: false,
    onError: assert.ifError,
  };
  for (const work of sessions) {
    const events: Event[] = [];
    const reader = new TranscriptReader(
      { session: "", agent: "", cwd: "", at: 0 },
      (event) => events.push(event),
    );
    for (const line of String(work(at.begin({ start: KEPT + day * DAY_MS }))).split("\n")) {
      reader.read({ raw: "", decode: () => line });
    }
    for (const event of events) await onCallEvent(store, event, context);
  }
}

async function withLesson(before: Work[]): Promise<Desk> {
  const at = desk();
  await play(at, -3, before);
  mine(at.store);
  acceptUnchanged(at.store, listCandidates(at.sources.stores)[0]!, "reminder", KEPT);
  return at;
}

const times = (count: number, work: Work): Work[] => Array(count).fill(work);
const textOf = (at: Desk, report: LessonsReport): string =>
  terminalText(LESSONS.describe(report, at.sources), 80);

Deno.test("a lesson with three deliveries reads too few to tell, however many sessions passed", async () => {
  using at = await withLesson(times(8, stumble(4)));
  await play(at, 1, [...times(3, stumble(1)), ...times(20, quiet)]);

  const report = LESSONS.gather(at.sources);

  const { deliveries, outcomes, verdict, failures, recovery } = report.lessons[0]!;
  assert.deepEqual([deliveries, outcomes.followed, verdict], [3, 3, "too few to tell"]);
  assert.deepEqual([failures?.interval, recovery?.interval], [null, null]);
  assert.match(textOf(at, report), /too few to tell/);
});

Deno.test("the cards of lessons in two checkouts of one name differ", async () => {
  using at = desk();
  for (const owner of ["red", "blue"]) {
    const project = `${at.root}/${owner}/cli`;
    Deno.mkdirSync(project, { recursive: true });
    stumble(1)(at.begin({ cwd: project, start: KEPT - DAY_MS })).write(at.projects);
    saveLesson(at.store, {
      ...{ id: owner, lineage: owner, created: KEPT, tier: "reminder" },
      ...{ scope: "project", project, why: null, file: null },
      text: "Use python3",
      triggers: { errors: ["python: command not found"] },
    });
  }
  await at.usage();

  const text = textOf(at, LESSONS.gather(at.sources));

  for (const owner of ["red", "blue"]) assert(text.includes(`· ${owner}/cli ·`), text);
});

Deno.test("shorter recoveries are told as before and after, with an interval", async () => {
  using at = await withLesson([...[2, 3, 3, 4, 4, 5].map(stumble), quiet]);
  await play(at, 1, [...[1, 1, 1, 1, 1, 2].map(stumble), quiet]);

  const report = LESSONS.gather(at.sources);

  const { verdict, basis, recovery, failures, holdout, characters } = report.lessons[0]!;
  assert.deepEqual([verdict, basis, holdout], ["better", "before and after", null]);
  assert.deepEqual([recovery?.without, recovery?.with], [{ sessions: 6, calls: 3.5 }, {
    sessions: 6,
    calls: 7 / 6,
  }]);
  assert.deepEqual([failures?.without.sessions, failures?.with.sessions], [{ count: 6, of: 7 }, {
    count: 6,
    of: 7,
  }]);
  assert.equal(
    characters,
    at.store.get<{ n: number }>("SELECT sum(characters) AS n FROM deliveries")?.n,
  );
  assert.match(textOf(at, report), /faster recovery than before[^]*change -3\.4 to -1\.2 calls/);
  assert.doesNotMatch(textOf(at, report), /caused|with it than without/);
});

Deno.test("longer recoveries read as worse", async () => {
  using at = await withLesson(times(5, stumble(1)));
  await play(at, 1, times(5, stumble(4)));

  assert.equal(LESSONS.gather(at.sources).lessons[0]?.verdict, "worse");
});

Deno.test("a holdout overrules before and after, and what it withheld is no delivery", async () => {
  using at = await withLesson(times(6, stumble(5)));
  await play(at, 1, times(5, stumble(1)));
  await play(at, 2, times(6, stumble(1)), 1);

  const { lessons: [lesson], totals } = LESSONS.gather(at.sources);

  assert(lesson!.recovery!.interval![1] < 0);
  assert.deepEqual([lesson?.verdict, lesson?.basis], ["no clear change", "holdout"]);
  assert.deepEqual([lesson?.holdout?.without.sessions, lesson?.holdout?.with.sessions], [6, 5]);
  assert.deepEqual([totals?.deliveries, totals?.withheld], [5, 6]);
});

Deno.test("--since cuts the time after a lesson, and leaves its baseline", async () => {
  using at = await withLesson(times(2, stumble(3)));
  await play(at, 1, times(2, stumble(1)));
  await play(at, 5, [stumble(1)]);

  const [lesson] = LESSONS.gather({ ...at.sources, filter: { since: KEPT + 3 * DAY_MS } }).lessons;

  assert.deepEqual([
    lesson?.deliveries,
    lesson?.failures?.without.failures,
    lesson?.failures?.with.failures,
  ], [1, 2, 1]);
  assert.deepEqual(
    LESSONS.gather({ ...at.sources, filter: { project: "/elsewhere" } }).lessons,
    [],
  );
});

Deno.test("the funnel adds up by stage, source and lineage, and asks about what is confirmed", async () => {
  using at = await withLesson(times(2, stumble(2)));
  const swap = (bad: string, good: string): Work => (told) =>
    told.fails(bad, `bash: ${bad.split(" ")[0]}: command not found`, 127).bash(good);
  await play(at, 1, [
    stumble(1),
    ...times(2, swap("pip install rich", "pip3 install rich")),
    swap("npm test", "pnpm test"),
    (told) => told.refused("git push --force", "use --force-with-lease"),
  ]);
  mine(at.store);
  const idOf = (text: string): string =>
    listCandidates(at.sources.stores).find((each) => each.text.includes(text))!.id;
  recordDecision(at.store, idOf("pnpm"), "declined");
  saveLesson(at.store, {
    ...{ id: "0123456789", lineage: "0123456789", created: KEPT + 2 * DAY_MS, tier: "reminder" },
    ...{ scope: "global", project: null, why: null, file: null },
    text: "Use pip3",
    triggers: { errors: ["PIP: command not found"] },
  });

  const { funnel: { sources, lineages, ...stages }, nudges, decisions, lessons } = LESSONS.gather(
    at.sources,
  );

  assert.deepEqual(stages, {
    total: 5,
    waiting: 2,
    lapsed: 0,
    declined: 1,
    kept: 1,
    delivered: 0,
    followed: 1,
  });
  assert.deepEqual(Object.fromEntries(sources.map(({ source, total }) => [source, total])), {
    failure: 3,
    refusal: 1,
    written: 1,
  });
  for (const stage of STAGES) assert.equal(sum(sources, (each) => each[stage]), stages[stage]);
  assert.equal(sum(lineages, ({ deliveries }) => deliveries), 1);
  assert.deepEqual(nudges.map(({ kind, uptake }) => [kind, uptake.count > 0, uptake.of > 0]), [[
    "offer",
    false,
    true,
  ]]);
  assert.deepEqual(decisions.map(({ command }) => command), [
    `compound queue accept ${idOf("pip3")}`,
  ]);
  // A lesson written by hand finds its failures by the text of their error.
  assert.equal(lessons.find(({ id }) => id === "0123456789")?.failures?.without.failures, 2);
});

Deno.test("long lists are cut in the text, and whole in the figures", async () => {
  using at = desk();
  const missing = (n: number): Work => (told) => {
    const tool = `tool${"abcdefghijklmn"[n]}`;
    return told.fails(`${tool} build`, `bash: ${tool}: command not found`, 127)
      .bash(`npx ${tool} build`);
  };
  for (let n = 0; n < 14; n++) {
    await play(at, 1, times(2, missing(n)));
    saveLesson(at.store, {
      ...{ id: `lesson${n}`, lineage: `lesson${n}`, created: KEPT, tier: "reminder" },
      ...{ scope: "global", project: null, why: null, file: null },
      text: `Advice ${n}`,
      triggers: { commands: [`never${n}`] },
    });
  }

  const report = LESSONS.gather(at.sources);
  const text = terminalText(LESSONS.describe(report, at.sources));

  assert.deepEqual([report.lessons.length, report.decisions.length], [14, 14]);
  assert.deepEqual([text.match(/^Advice/gm)?.length, text.match(/queue accept/g)?.length], [
    12,
    11,
  ]);
  assert.match(text, /With 2 more lessons[^]*There are 3 more[^]*report lessons --json/);
});
