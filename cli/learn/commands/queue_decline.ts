import { UserError } from "../../../lib/base/errors.ts";
import { counted } from "../../../lib/base/text.ts";
import type { Candidate } from "../../../lib/learn/queue/candidates.ts";
import { decline } from "../../../lib/learn/queue/decide.ts";
import { declineTheme } from "../../../lib/learn/queue/decide_theme.ts";
import { tryFindTheme } from "../../../lib/learn/queue/find_theme.ts";
import type { ListedTheme } from "../../../lib/learn/queue/themes.ts";
import type { Workspace } from "../../../lib/store/project/workspace.ts";
import { defineCommand } from "../../base/command.ts";
import { filterOf, openHistory, openWorkspace } from "../../base/context.ts";
import { print } from "../../base/terminal.ts";
import { candidateInstead, QUEUE_FLAGS, queueEntries, SOURCE_CHOICES } from "../queue_entries.ts";

export default defineCommand({
  summary: "Turn themes or candidates down, so that they are not proposed again",
  args: ["[ID...]"],
  flags: {
    why: { value: "TEXT", help: "The reason, for the record" },
    source: {
      choices: SOURCE_CHOICES,
      help: "All that `queue list --source` shows, instead of ids",
    },
    ...QUEUE_FLAGS,
  },
  examples: [
    'compound queue decline 3f9a --why "We moved off npm"',
    "compound queue decline --source refusal --project",
  ],
  run(flags, ...ids): void {
    const { why, source, transcripts, since, project } = flags;
    if (ids.length > 0 ? source ?? since ?? project : !source) {
      throw new UserError(
        ids.length > 0 ? "Ids cannot be combined with --source or its filters" : "Missing ID",
        "Give ids from `compound queue list`, or --source to decline all from one source",
      );
    }
    using workspace = openWorkspace();
    if (!source) {
      const found = ids.map((id) => findEntry(workspace, id));
      declineAll(workspace, found, why);
      return found.forEach(({ id }) => print(`Declined ${id}.`));
    }
    using history = openHistory(workspace, transcripts);
    const { themes, candidates } = queueEntries(
      history,
      filterOf(workspace, history, flags),
      flags,
    );
    declineAll(workspace, [...themes, ...candidates], why);
    print(`Declined ${counted(themes.length + candidates.length, source)}.`);
  },
});

type Entry = ListedTheme | Candidate;

function findEntry(workspace: Workspace, id: string): Entry {
  using found = tryFindTheme(workspace, id);
  if (!found) return candidateInstead(workspace, id);
  return found.theme;
}

function declineAll(
  workspace: Workspace,
  entries: readonly Entry[],
  why: string | undefined,
): void {
  workspace.store.transaction(() => {
    for (const each of entries) {
      if ("matcher" in each) declineTheme(workspace.store, each, why);
      else decline(workspace, each, why);
    }
  });
}
