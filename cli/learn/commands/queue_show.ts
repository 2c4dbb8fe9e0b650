import { counted, dayOf } from "../../../lib/base/text.ts";
import { callsOfSession, type PlacedCall } from "../../../lib/learn/history/calls.ts";
import { findInIndexes } from "../../../lib/learn/history/other_indexes.ts";
import type { Occurrence } from "../../../lib/learn/mining/evidence.ts";
import { type FoundTheme, tryFindTheme } from "../../../lib/learn/queue/find_theme.ts";
import { indent, outcomeEntry } from "../../../lib/learn/themes/call_text.ts";
import { evidenceText } from "../../../lib/learn/themes/evidence.ts";
import { occasionsOf } from "../../../lib/learn/themes/occasions.ts";
import type { Workspace } from "../../../lib/store/project/workspace.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { openWorkspace } from "../../base/context.ts";
import { print, printJson } from "../../base/terminal.ts";
import { candidateJson, candidateText } from "../candidate_view.ts";
import { candidateInstead } from "../queue_entries.ts";
import { themeJson, themeText, withSkills } from "../theme_view.ts";

const LATEST_SHOWN = 10;
const LATEST_WITH_CALLS = 3;

export default defineCommand({
  summary: "Show the evidence for a theme or a candidate",
  args: ["ID"],
  flags: JSON_FLAG,
  examples: ["compound queue show 3f9a"],
  run({ json }, id): void {
    using workspace = openWorkspace();
    using found = tryFindTheme(workspace, id);
    if (found) return showTheme(workspace, found, json);
    const candidate = candidateInstead(workspace, id);
    if (json) return printJson({ candidate: candidateJson(candidate) });
    print(`${candidateText(candidate)}\n\nSeen:`);
    const hidden = candidate.evidence.length - LATEST_SHOWN;
    if (hidden > 0) print(`  ${counted(hidden, "earlier time")}, which --json lists`);
    const withCalls = candidate.evidence.slice(-LATEST_WITH_CALLS);
    for (const occurrence of candidate.evidence.slice(-LATEST_SHOWN)) {
      print(`  ${dayOf(occurrence.at)} in session ${occurrence.session}`);
      if (!withCalls.includes(occurrence)) continue;
      for (const call of citedCalls(workspace, occurrence)) {
        print(`  ${indent(outcomeEntry(call), 2)}`);
      }
    }
  },
});

/** The call that failed or was refused and the one that recovered, while some index has them. */
function citedCalls(workspace: Workspace, { session, call, recovery }: Occurrence): PlacedCall[] {
  return findInIndexes(
    workspace,
    (index) => callsOfSession(index, session).filter(({ id }) => id === call || id === recovery),
  );
}

function showTheme(workspace: Workspace, { index, theme }: FoundTheme, json: boolean): void {
  const [shown] = withSkills(workspace, index, [theme]);
  if (!json) return print(`${themeText(shown!)}\n\n${evidenceText(index, theme)}`);
  const occasions = occasionsOf(index, theme.id).map(({ prompt, before, after }) => {
    const { id, session, text, source, interrupted } = prompt;
    const calls = { before: before.map(callJson), after: after.map(callJson) };
    return {
      id,
      session,
      at: new Date(prompt.at).toISOString(),
      text,
      source,
      interrupted,
      ...calls,
    };
  });
  printJson({ theme: themeJson(shown!), occasions });
}

function callJson({ kind, tool, input, outcome, failure }: PlacedCall): object {
  return { kind, tool, input, outcome, error: failure?.line ?? null };
}
