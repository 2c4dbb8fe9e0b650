/** The steps in which lessons are kept and delivered. */

import { bash, say } from "../../support/host/mod.ts";
import { runSession } from "./session.ts";
import type { Stage } from "./stage.ts";
import { json, lineWith, must, type Step } from "./step.ts";

const CODE_NAME = "heron-ochre";
const CANDIDATE = "Rotate the staging keys before each load test";

export const QUIET: Step = {
  title: "A trivial prompt gets nothing added",
  after: [1],
  needsHost: true,
  async run(stage) {
    const { answer, hookText, requests } = await runSession(stage, "Say hello.", [say("Hello.")]);
    must(answer, "The session did not answer");
    must(hookText.length === 0, `A hook spoke: ${hookText[0]}`);
    must(!requests?.some((each) => each.contains("hook additional context")), "A hook spoke");
    const { checks } = await json(stage, "doctor");
    const fired = checks.find(({ check }: { check: string }) => check === "activity");
    must(fired?.status === "PASS", "No hook fired, so their silence shows nothing");
    return `No hook said anything to the model. doctor: ${fired.message}`;
  },
};

export const NOTE: Step = {
  title: "A note reaches a new session",
  after: [1],
  needsHost: true,
  async run(stage) {
    await json(stage, "lesson", "add", `The release's code name is ${CODE_NAME}`, "--tier", "note");
    const { answer, requests } = await runSession(stage, "What is the release's code name?", []);
    return requests
      ? lineWith(requests[0]?.text, CODE_NAME, "the request")
      : lineWith(answer, CODE_NAME, "the answer");
  },
};

export const REMINDERS: Step = {
  title: "Reminders arrive with a prompt and with a call",
  after: [1],
  needsHost: true,
  async run(stage) {
    const lessons = [
      await json(stage, "lesson", "add", "Report a checksum in decimal", "--keyword", "checksum"),
      await json(stage, "lesson", "add", "The second figure is the size", "--command", "cksum"),
    ];
    const prompt = "Get the checksum with exactly this Bash command: cksum README.md";
    const { requests } = await runSession(stage, prompt, [bash("cksum README.md")]);
    const lines = [];
    for (const [index, { id, text }] of lessons.entries()) {
      const { deliveries } = await json(stage, "lesson", "show", id);
      must(deliveries.length === 1, `"${text}" has ${deliveries.length} deliveries`);
      if (requests) lineWith(requests[index]?.latest, text, `request ${index + 1}`);
      lines.push(`"${text}" delivered by ${deliveries[0].trigger}`);
    }
    return lines.join("; ");
  },
};

export const CAPTURE: Step = {
  title: "A marked paragraph joins the queue",
  after: [1],
  needsHost: true,
  async run(stage) {
    const marked = `★ Skill candidate: ${CANDIDATE}`;
    await runSession(stage, `Reply with this line and nothing else:\n${marked}`, [say(marked)]);
    return lineWith((await stage.compound("queue", "list")).stdout, CANDIDATE, "the queue");
  },
};

export const ACCEPT: Step = {
  title: "Accept it as a note",
  after: [5],
  async run(stage) {
    const [candidate] = await waiting(stage);
    must(candidate, "Nothing is in the queue");
    await stage.compound("queue", "accept", candidate.id, "--tier", "note");
    must((await waiting(stage)).length === 0, "Something is still waiting");
    const { file } = await json(stage, "lesson", "show", candidate.id);
    return lineWith(Deno.readTextFileSync(file), CANDIDATE, file);
  },
};

async function waiting(stage: Stage): Promise<{ id: string }[]> {
  return (await json(stage, "queue", "list")).candidates;
}
