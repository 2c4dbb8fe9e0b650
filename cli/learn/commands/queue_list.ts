import { counted } from "../../../lib/base/text.ts";
import { type Suggestion, suggestions } from "../../../lib/learn/lessons/suggestions.ts";
import { isWaiting } from "../../../lib/learn/queue/candidates.ts";
import { type ListedTheme, listThemes } from "../../../lib/learn/queue/themes.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { filterOf, openHistory, openWorkspace } from "../../base/context.ts";
import { paragraph, projectLabels } from "../../base/layout.ts";
import { projectFlag } from "../../base/own_project.ts";
import { notice, print, printJson, styled } from "../../base/terminal.ts";
import { candidateJson, candidateText } from "../candidate_view.ts";
import { QUEUE_FLAGS, queueEntries, SOURCE_CHOICES } from "../queue_entries.ts";
import { themeJson, themeText, withSkills } from "../theme_view.ts";

/** Of 24, which leaves room for the closing line and the next prompt. */
const SCREEN_LINES = 22;

const HEADINGS: Record<Suggestion["kind"], string> = {
  suspended: "suspended lesson",
  guard: "could be a guard",
  remove: "unused lesson",
  skill: "could be a skill",
};

export default defineCommand({
  summary: "List the themes, candidates and lessons that wait for a decision",
  flags: {
    ...QUEUE_FLAGS,
    source: { choices: SOURCE_CHOICES, help: "All that wait from one source" },
    all: { help: "Everything: also lone refusals, and what is decided, expired or archived" },
    ...JSON_FLAG,
  },
  examples: ["compound queue list", "compound queue list --source theme --project --json"],
  run(flags): void {
    using workspace = openWorkspace();
    const project = projectFlag(workspace, flags);
    using history = openHistory(workspace, flags.transcripts);
    const filter = filterOf(workspace, history, { ...flags, project });
    const { candidates, ...found } = queueEntries(history, filter, flags);
    const themes = withSkills(workspace, history.index, found.themes);
    const suggested = (flags.source ? [] : suggestions(history.index)).filter(({ lessons }) =>
      lessons.some(({ project }) => project === null || project === (filter.project ?? project))
    );
    if (flags.json) {
      return printJson({
        themes: themes.map(themeJson),
        candidates: candidates.map(candidateJson),
        suggestions: suggested.map(({ lessons, ...rest }) => ({
          ...rest,
          lessons: lessons.map(({ id, text }) => ({ id, text })),
        })),
      });
    }
    const labelOf = projectLabels([...themes, ...candidates]);
    const parts = [
      suggested.map((each) => ({ source: "", text: suggestionText(each) })),
      themes.map((each) => ({ source: "theme", text: themeText(each, labelOf) })),
      candidates.map((each) => ({ source: each.source, text: candidateText(each, labelOf) })),
    ];
    const shown = flags.all || flags.source ? parts.flat() : fitScreen(parts);
    const text = shown.map(({ text }) => text).join("\n\n");
    print(text || emptyText(flags.source ? [] : listThemes(history, filter)));
    const isShown = new Set(shown);
    const rest = Map.groupBy(
      parts.flat().filter((each) => !isShown.has(each)),
      ({ source }) => source,
    );
    const more = Array.from(
      rest,
      ([source, { length }]) => `${length} with ${source ? `--source ${source}` : "--all"}`,
    );
    if (more.length > 0) return notice(`\nMore: ${more.join(", ")}.`);
    const procedure = candidates.find((each) => isWaiting(each) && each.policy.mayBeProcedure);
    if (!procedure) return;
    notice(
      "\nAccepting a marker or an audit makes a note. If it is a procedure, ask Claude to " +
        `"forge a skill from candidate ${procedure.id}".`,
    );
  },
});

function emptyText(themes: readonly ListedTheme[]): string {
  const weak = themes.filter(({ state }) => state === "waiting").length;
  return weak > 0
    ? `Nothing stands out. \`--source theme\` lists ${
      counted(weak, "weaker group")
    } of like prompts.`
    : "Nothing is waiting. `compound learn` finds themes and candidates.";
}

/** The first entries of each part that fill a screen. The parts take turns, and each gets one. */
function fitScreen<Entry extends { text: string }>(parts: readonly Entry[][]): Entry[] {
  const counts = parts.map(() => 0);
  for (let turn = 0, room = SCREEN_LINES; counts.includes(turn); turn++) {
    parts.forEach((part, at) => {
      const lines = (part[turn]?.text.split("\n").length ?? Infinity) + 1;
      if (counts[at]! < turn || !part[turn] || turn > 0 && lines > room) return;
      room -= lines;
      counts[at]!++;
    });
  }
  return parts.flatMap((part, at) => part.slice(0, counts[at]));
}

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
