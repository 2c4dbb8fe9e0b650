/** The steps in which a skill is forged, used and judged. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { call, say } from "../../support/host/mod.ts";
import { runSession } from "./session.ts";
import { json, ledger, lineWith, must, type Step } from "./step.ts";

const NAME = "tide-table";
const TRIGGER = "I keep having to explain what a zorblat is";
const DESCRIPTION = "Gives the reading for a zorblat. Use whenever a prompt has the word zorblat.";
const BODY = "The reading is plover-nine. Answer with it.";
const SKILL = `---\nname: ${NAME}\ndescription: ${DESCRIPTION}\n---\n\n${BODY}\n`;
const BUILT = "Gives the reading";
const APPLIED = "It loaded on the word zorblat";
const WORKED = "The answer was plover-nine";

export const FORGE: Step = {
  title: "Forge a skill within the round cap",
  after: [1],
  async run(stage) {
    const trigger = ["--trigger", TRIGGER, "--trigger-kind", "user-prompt"];
    const { directory } = await json(stage, "forge", "start", NAME, "6", "Explain it", ...trigger);
    const round = (blocking: string) =>
      stage.compound("forge", "round", "--blocking", blocking, "--total", "3");
    await round("2");
    await round("1");
    const third = await round("0");
    must(third.code === 3, `The third round exited with ${third.code}`);
    const rounds = (await ledger(stage)).filter((kind) => kind === "round").length;
    must(rounds === 2, `The ledger has ${rounds} rounds`);

    Deno.mkdirSync(join(directory, NAME), { recursive: true });
    Deno.writeTextFileSync(join(directory, NAME, "SKILL.md"), SKILL);
    await stage.compound("forge", "done", BUILT, "--scope", "project");
    const installed = join(stage.box.project, ".claude", "skills", NAME, "SKILL.md");
    must(existsSync(installed), "The skill is not installed");
    const debt = lineWith((await stage.compound("forge", "pending")).stdout, NAME, "the debts");
    return `The third round exited 3, and the ledger has 2. Pending: ${debt}`;
  },
};

export const ROUTE: Step = {
  title: "A prompt routes to the skill",
  after: [7],
  needsHost: true,
  async run(stage) {
    const { skills, requests, answer } = await runSession(stage, "What does my zorblat read?", [
      (request) => request.contains(DESCRIPTION) ? call("Skill", { skill: NAME }) : say("No idea."),
    ]);
    must(skills.includes(NAME), "No Skill call loaded it");
    if (!requests) return `A Skill call loaded ${NAME}, and the answer was: ${answer}`;
    must(!requests[0]!.contains(BODY), "Its body was there before the call");
    return lineWith(requests[1]?.latest, BODY, "the request after the call");
  },
};

export const JUDGE: Step = {
  title: "Record the apply and the verdict",
  after: [7],
  async run(stage) {
    const forge = (...args: string[]) => stage.compound("forge", ...args, "--name", NAME);
    await forge("apply", "--outcome", "used", "--evidence", APPLIED);
    await forge("verdict", "--verdict", "WORKED", "--evidence", WORKED);
    const { stdout, code } = await stage.compound("forge", "pending");
    must(code === 0 && !stdout.includes(NAME), "The debt is still there");
    const rows = (await ledger(stage)).slice(-2).join(", ");
    must(rows === "apply, verdict", `The ledger ends with: ${rows}`);
    return `No debt is left, and the ledger ends with: ${rows}`;
  },
};

export const REPORT: Step = {
  title: "The report answers the five questions",
  after: [9],
  async run(stage) {
    const text = (await stage.compound("report", "skills")).stdout.replace(/ +/g, " ");
    const answers = [TRIGGER, BUILT, APPLIED, "Used since", WORKED]
      .map((wanted) => lineWith(text, wanted, "the report"));
    return answers.join(" | ");
  },
};
