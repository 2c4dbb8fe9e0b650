import assert from "node:assert/strict";
import { join } from "node:path";
import type { SkillsReport } from "../../lib/report/skills.ts";
import { bash, call, type ModelRequest, runHost, say, type Turn } from "../support/host/mod.ts";
import { installed } from "../support/installed.ts";

const TRIGGER = "the tag went on the wrong commit again";
const PROJECT_FACT = "Releases here are cut on Thursdays";
const BODY = "Tag the commit that changed the changelog.";
const SKILL = `---\nname: tag-release\ndescription: Tags a release\n---\n${BODY}\n`;

const draftIn = (request: ModelRequest) => request.capture(/ draft {2,}(\S+)/);

function send(agent: string, brief: (request: ModelRequest) => string): Turn {
  return (request) =>
    call("Agent", { description: "Forging", subagent_type: agent, prompt: brief(request) });
}

/** Repeats a step until a request has `wanted` in it, as an agent waits for the host or a helper. */
function until(wanted: string, step: Turn, rest: Turn[]): Turn {
  return async (request) => {
    if (request.contains(wanted)) return await play(rest, request);
    rest.unshift(until(wanted, step, rest));
    return await play([step], request);
  };
}

function play(turns: Turn[], request: ModelRequest) {
  const turn = turns.shift() ?? say("Done.");
  return typeof turn === "function" ? turn(request) : turn;
}

Deno.test("on the real host, an agent forges a skill, is held once, applies it and judges it", async () => {
  await using box = await installed();
  Deno.writeTextFileSync(join(box.project, "CLAUDE.md"), PROJECT_FACT);
  // The host notices a new skill only in a folder that was there at the start.
  Deno.mkdirSync(join(box.project, ".claude", "skills"), { recursive: true });
  const turns: Turn[] = [];
  turns.push(
    call("Skill", { skill: "compound" }),
    bash(
      `compound forge start tag-release 6 Tags --trigger "${TRIGGER}" --trigger-kind user-prompt`,
    ),
    send("forge-builder", (request) => `Build a skill for tagging in ${draftIn(request)}`),
    until("The draft is written", say("Waiting for the builder."), turns),
    send("forge-reviewer", (request) => `Review ${draftIn(request)}`),
    until("Nothing misleads", say("Waiting for the reviewer."), turns),
    bash("compound forge round --blocking 0 --total 0"),
    bash('compound forge done "Clean at once"'),
    say("The skill is ready."),
    bash("sleep 1"),
    until(BODY, {
      calls: [bash("sleep 1"), call("Skill", { skill: "tag-release" })].flatMap((each) =>
        each.calls!
      ),
    }, turns),
    bash('compound forge apply --name tag-release --outcome used --evidence "v2 is right"'),
    bash('compound forge verdict --name tag-release --verdict WORKED --evidence "It held"'),
  );
  const agents = {
    "Build a skill": [
      (request: ModelRequest) =>
        call("Write", {
          file_path: `${request.capture(/tagging in (\S+)/)}/SKILL.md`,
          content: SKILL,
        }),
      say("The draft is written"),
    ],
    "Review /": [
      (request: ModelRequest) =>
        call("Read", { file_path: `${request.capture(/Review (\/\S+)/)}/SKILL.md` }),
      say("Nothing misleads"),
    ],
  };

  const run = await runHost(
    box,
    { main: Array(80).fill((request: ModelRequest) => play(turns, request)), agents },
    {
      prompt: `Make a skill, because ${TRIGGER}`,
      env: { PATH: `${join(box.home, ".local", "bin")}:${box.env.PATH}` },
    },
  );

  const reviews = run.requests.filter(({ opening, lane }) =>
    lane === "agent" && opening.includes("Review /")
  );
  assert(reviews.at(-1)!.contains(BODY));
  for (const { text, body } of reviews) {
    for (const secret of [TRIGGER, PROJECT_FACT, "Make a skill", "Waiting for"]) {
      assert(!text.includes(secret), secret);
    }
    assert(!body.tools!.some(({ name }) => name === "Agent"));
  }
  const builds = run.requests.filter(({ lane }) => lane === "agent").filter((one) =>
    !reviews.includes(one)
  );
  assert(builds.length > 0 && builds.every(({ text }) => !text.includes(PROJECT_FACT)));
  const held = run.requests.filter(({ latest }) =>
    /Stop hook.*tag-release.*forge apply/s.test(latest)
  );
  assert.equal(held.length, 1);
  const { forged: [skill] } = await box.json<SkillsReport>("report", "skills");
  assert.deepEqual(
    [
      skill!.triggered.text,
      skill!.applied?.outcome,
      skill!.used.duringForge,
      skill!.worked?.verdict,
    ],
    [TRIGGER, "used", 1, "WORKED"],
  );
});
