import { UserError } from "../../../lib/base/errors.ts";
import { REMINDERS_PER_EVENT } from "../../../lib/base/limits.ts";
import { isSuspended } from "../../../lib/learn/lessons/suspension.ts";
import { explain, type Firing } from "../../../lib/learn/lessons/why.ts";
import { EVENT_KEYS, type Probe } from "../../../lib/learn/triggers/probe.ts";
import { headOnDisk } from "../../../lib/store/project/checkout.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { paragraph } from "../../base/layout.ts";
import { ownProject, requireOwnProject } from "../../base/own_project.ts";
import { print, printJson, styled } from "../../base/terminal.ts";
import { lessonJson, lessonText } from "../lesson_view.ts";
import { openWithLessons } from "../lesson_workspace.ts";
import { pathFromRoot } from "../typed_paths.ts";

export default defineCommand({
  summary: "Say which lessons would fire, and why the nearest others would not",
  flags: {
    command: { value: "CMD", help: "A shell command" },
    tool: { value: "NAME", help: "A skill or an MCP tool" },
    error: { value: "TEXT", help: "An error, of that call if one is given" },
    prompt: { value: "TEXT", help: "A prompt" },
    path: { value: "FILE", help: "An edited file" },
    at: { choices: ["finish"], help: "The end of a turn" },
    edited: { value: "FILE", repeatable: true, help: "A file that was edited before" },
    ran: { value: "CMD", help: "A command that has passed since" },
    adds: { value: "TEXT", help: "The text that the edit adds" },
    arg: { value: "KEY=VALUE", repeatable: true, help: "An argument of the MCP call" },
    branch: { value: "NAME", help: "The branch (default: the one checked out)" },
    in: { value: "DIR", help: "The folder in which it happens (default: this one)" },
    ...JSON_FLAG,
  },
  examples: [
    'compound lesson why --command "npm test"',
    'compound lesson why --command "git push" --error "fatal: no upstream branch"',
    'compound lesson why --command "git commit" --edited src/app.ts --ran "make lint"',
  ],
  async run({ json, ...asked }): Promise<void> {
    if (EVENT_KEYS.every((key) => asked[key] === undefined)) {
      throw new UserError(
        "Missing what to try",
        "Give --command, --tool, --error, --prompt, --path or --at finish",
      );
    }
    using workspace = await openWithLessons();
    const { store, here } = workspace;
    const probe: Probe = {
      ...asked,
      path: asked.path && pathFromRoot(here, asked.path),
      edited: asked.edited.map((file) => pathFromRoot(here, file)).join(", ") || undefined,
      arg: asked.arg.join(", ") || undefined,
      branch: asked.branch ?? headOnDisk(here.root).branch,
      in: pathFromRoot(here, asked.in ?? "."),
    };
    requireOwnProject(workspace, here.project);
    const { fires, near } = explain(workspace, probe, ownProject(workspace));
    const standing = (id: string): { suspended: boolean } => ({
      suspended: isSuspended(store, id),
    });
    if (json) {
      return printJson({
        fires: fires.map(({ lesson, kind, trigger, stops }) => (
          { ...lessonJson(lesson), matched: { kind, trigger }, stops }
        )),
        near: near.map(({ lesson, reason }) => ({
          ...lessonJson(lesson, standing(lesson.id)),
          reason,
        })),
      });
    }
    print(styled("bold", fires.length > 0 ? "Would fire" : "No lesson would fire."));
    for (const each of fires) print(`\n${lessonText(each.lesson)}\n${paragraph(howText(each), 2)}`);
    if (fires.filter(({ stops }) => !stops).length > REMINDERS_PER_EVENT) {
      print(
        `\nOne event gets the first ${REMINDERS_PER_EVENT} reminders that the agent has not had.`,
      );
    }
    if (near.length > 0) print(`\n${styled("bold", "Would not fire")}`);
    for (const { lesson, reason } of near) {
      print(`\n${lessonText(lesson, standing(lesson.id))}\n${paragraph(`→ ${reason}`, 2)}`);
    }
  },
});

const HOW = { once: "Stops the call once", always: "Stops the call", ask: "Asks you first" };

function howText({ lesson, kind, trigger, stops }: Firing): string {
  if (kind === "at") return "→ Holds the turn once";
  return `→ ${
    stops ? HOW[lesson.mode ?? "once"] : "Arrives as a reminder"
  }, by its ${kind} "${trigger}"`;
}
