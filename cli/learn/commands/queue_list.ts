import { type Suggestion, suggestions } from "../../../lib/learn/lessons/suggestions.ts";
import { isWaiting, listCandidates } from "../../../lib/learn/queue/candidates.ts";
import { mine } from "../../../lib/learn/queue/mine.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { filterOf, HISTORY_FLAGS, openHistory, openWorkspace } from "../../base/context.ts";
import { paragraph } from "../../base/layout.ts";
import { projectFlag } from "../../base/own_project.ts";
import { notice, print, printJson, styled } from "../../base/terminal.ts";
import { candidateJson, candidateText } from "../candidate_view.ts";

const HEADINGS: Record<Suggestion["kind"], string> = {
  suspended: "suspended lesson",
  guard: "could be a guard",
  remove: "unused lesson",
  skill: "could be a skill",
};

export default defineCommand({
  summary: "List the candidates and lessons that wait for a decision",
  flags: {
    ...HISTORY_FLAGS,
    transcripts: { value: "DIR", help: "Those that `learn --transcripts DIR` found" },
    all: { help: "Also those that are decided, expired or archived" },
    ...JSON_FLAG,
  },
  examples: ["compound queue list", "compound queue list --project --json"],
  run(flags): void {
    using workspace = openWorkspace();
    const project = projectFlag(workspace, flags);
    using history = openHistory(workspace, flags.transcripts);
    mine(history.index);
    const filter = filterOf(workspace, history, { ...flags, project });
    const candidates = listCandidates(history, filter).filter((each) =>
      flags.all || isWaiting(each)
    );
    const suggested = suggestions(history.index).filter(({ lessons }) =>
      lessons.some(({ project }) => project === null || project === (filter.project ?? project))
    );
    if (flags.json) {
      return printJson({
        candidates: candidates.map(candidateJson),
        suggestions: suggested.map(({ lessons, ...rest }) => ({
          ...rest,
          lessons: lessons.map(({ id, text }) => ({ id, text })),
        })),
      });
    }
    const entries = [...suggested.map(suggestionText), ...candidates.map(candidateText)];
    print(entries.join("\n\n") || "Nothing is waiting. `compound learn` finds candidates.");
    const procedure = candidates.find((each) => isWaiting(each) && each.policy.mayBeProcedure);
    if (!procedure) return;
    notice(
      "\nAccepting a marker or an audit makes a note. If it is a procedure, ask Claude to " +
        `"forge a skill from candidate ${procedure.id}".`,
    );
  },
});

function suggestionText({ kind, lessons, reason, command }: Suggestion): string {
  return [
    `${styled("bold", lessons.map(({ id }) => id).join(", "))}  ${
      styled("yellow", HEADINGS[kind])
    }`,
    ...lessons.map(({ text }) => paragraph(text, 2)),
    styled("dim", paragraph(`${reason}.`, 2)),
    `  ${command}`,
  ].join("\n");
}
