import { UserError } from "../../../lib/base/errors.ts";
import { REMINDERS_PER_EVENT } from "../../../lib/base/limits.ts";
import { isAbsolute, toForwardSlashes } from "../../../lib/base/paths.ts";
import { isSuspended } from "../../../lib/learn/lessons/suspension.ts";
import { explain, type Firing } from "../../../lib/learn/lessons/why.ts";
import { type Probe, PROBE_KEYS } from "../../../lib/learn/triggers/probe.ts";
import { pathInCheckout } from "../../../lib/store/project/checkout.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { paragraph } from "../../base/layout.ts";
import { ownProject, requireOwnProject } from "../../base/own_project.ts";
import { print, printJson, styled } from "../../base/terminal.ts";
import { lessonJson, lessonText } from "../lesson_view.ts";
import { openWithLessons } from "../lesson_workspace.ts";

export default defineCommand({
  summary: "Say which lessons would fire, and why the nearest others would not",
  flags: {
    command: { value: "CMD", help: "A shell command" },
    tool: { value: "NAME", help: "A skill or an MCP tool" },
    error: { value: "TEXT", help: "An error, of that call if one is given" },
    prompt: { value: "TEXT", help: "A prompt" },
    path: { value: "FILE", help: "An edited file, from the root of the checkout" },
    ...JSON_FLAG,
  },
  examples: [
    'compound lesson why --command "npm test"',
    'compound lesson why --command "git push" --error "fatal: no upstream branch"',
  ],
  async run({ json, ...asked }): Promise<void> {
    if (PROBE_KEYS.every((key) => asked[key] === undefined)) {
      throw new UserError(
        "Missing what to try",
        "Give --command, --tool, --error, --prompt or --path",
      );
    }
    using workspace = await openWithLessons();
    const { store, here } = workspace;
    const probe: Probe = asked.path && isAbsolute(toForwardSlashes(asked.path))
      ? { ...asked, path: pathInCheckout(here.root, asked.path) ?? toForwardSlashes(asked.path) }
      : asked;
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

function howText({ kind, trigger, stops }: Firing): string {
  return `→ ${
    stops ? "Stops the call once" : "Arrives as a reminder"
  }, by its ${kind} "${trigger}"`;
}
