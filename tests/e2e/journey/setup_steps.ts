/** The steps that begin and end a journey. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { inCheckout } from "../../support/checkout.ts";
import { say } from "../../support/host/mod.ts";
import { runSession } from "./session.ts";
import { json, lineWith, must, type Step } from "./step.ts";

const OWN_LINE = "a status line of my own";
const OWN_HOOK = "true # a hook of my own";
const OWN_SETTINGS = `{
\t"statusLine": { "type": "command", "command": "echo ${OWN_LINE}", "padding": 1 },
\t"hooks": {
\t\t"Stop": [{ "hooks": [{ "type": "command", "command": "${OWN_HOOK}" }] }]
\t}
}
`;

export const PROBE: Step = {
  title: "Probe the environment and the login",
  after: [],
  needsHost: true,
  async run(stage) {
    const { stdout } = await stage.run(stage.claude!, ["--version"], {
      env: { PATH: Deno.env.get("PATH") },
    });
    const version = lineWith(stdout, "Claude Code", "the version");
    const question = "What is 17 times 3? Answer with the number alone.";
    let probe = await runSession(stage, question, [say("51")]);
    if (probe.requests) {
      return `${version} asked: ${lineWith(probe.requests[0]?.text, question, "the request")}`;
    }
    if (probe.answer === undefined) {
      stage.ambientLogin = true;
      probe = await runSession(stage, question, []);
    }
    return `${version} answered: ${lineWith(probe.answer, "51", "the answer")}`;
  },
};

export const INSTALL: Step = {
  title: "Install over a foreign hook and status line",
  after: [],
  async run(stage) {
    const path = join(stage.box.host, "settings.json");
    Deno.mkdirSync(stage.box.host, { recursive: true });
    Deno.writeTextFileSync(path, OWN_SETTINGS);
    await stage.run(Deno.execPath(), ["run", "-A", inCheckout("install.ts"), "--yes"]);

    const { hooks, statusLine } = JSON.parse(Deno.readTextFileSync(path));
    must(hooks.Stop[0].hooks[0].command === OWN_HOOK, "The foreign hook is gone");
    must(JSON.stringify(hooks.PreToolUse ?? "").includes("#compound:call"), "No hook is wired");
    must(statusLine.command.includes("#compound:"), "The status line is not wrapped");
    const stdin = JSON.stringify({ session_id: "journey", cwd: stage.box.project });
    const painted = await stage.box.run("/bin/sh", ["-c", statusLine.command], { stdin });
    stage.note("(the wired status line)", painted);
    const line = lineWith(painted.stdout, OWN_LINE, "the status line");
    for (const skill of ["compound", "compound-learn", "skill-forge", "claim-provenance"]) {
      must(existsSync(join(stage.box.host, "skills", skill, "SKILL.md")), `No skill "${skill}"`);
    }
    const doctor = lineWith(
      (await stage.compound("doctor")).stdout,
      "0 failures",
      "doctor's report",
    );
    return `doctor: ${doctor}; the foreign hook is first on Stop; the line shows "${line}"`;
  },
};

export const UNINSTALL: Step = {
  title: "Uninstall",
  after: [1],
  async run(stage) {
    const { box } = stage;
    await json(stage, "lesson", "add", "Kept through an uninstall", "--keyword", "farewell");
    const before = (await stage.compound("export")).stdout;
    await stage.compound("uninstall", "--yes");

    const settings = Deno.readTextFileSync(join(box.host, "settings.json"));
    must(settings === OWN_SETTINGS, "settings.json differs from what it was");
    must(!existsSync(box.app), "The programs are still there");
    const after = await box.compound("export");
    stage.note("deno task compound export", after);
    must(after.stdout === before, "The state differs from what it was");
    const records = before.trim().split("\n").length - 1;
    return `settings.json has its ${settings.length} bytes back, and all ${records} records remain`;
  },
};
