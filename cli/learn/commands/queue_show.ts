import { counted, dayOf } from "../../../lib/base/text.ts";
import type { PlacedCall } from "../../../lib/learn/history/calls.ts";
import { type FoundTheme, tryFindTheme } from "../../../lib/learn/queue/find_theme.ts";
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
    for (const { at, session } of candidate.evidence.slice(-LATEST_SHOWN)) {
      print(`  ${dayOf(at)} in session ${session}`);
    }
  },
});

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
