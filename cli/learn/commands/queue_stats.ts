import {
  type Candidate,
  isWaiting,
  listCandidates,
  stateOf,
} from "../../../lib/learn/queue/candidates.ts";
import { mine } from "../../../lib/learn/queue/mine.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { filterOf, openHistory, openWorkspace } from "../../base/context.ts";
import { alignColumns } from "../../base/layout.ts";
import { print, printJson } from "../../base/terminal.ts";
import { QUEUE_FLAGS } from "../queue_entries.ts";

const STATES = ["waiting", "accepted", "declined", "removed", "expired", "archived"] as const;

export default defineCommand({
  summary: "Count the candidates, by where they came from and what became of them",
  flags: { ...QUEUE_FLAGS, ...JSON_FLAG },
  examples: ["compound queue stats"],
  run(flags): void {
    using workspace = openWorkspace();
    using history = openHistory(workspace, flags.transcripts);
    mine(history.index);
    const all = listCandidates(history, filterOf(workspace, history, flags));
    const groups = [...Map.groupBy(all, ({ source }) => source)].sort();
    const confirmed = all.filter((each) => each.status === "confirmed" && isWaiting(each)).length;
    if (flags.json) {
      const sources = Object.fromEntries(groups.map(([source, group]) => [source, tally(group)]));
      return printJson({ ...tally(all), waitingConfirmed: confirmed, sources });
    }
    if (all.length === 0) return print("No candidate yet. `compound learn` finds them.");
    const rows = [...groups, ["all", all] as const]
      .map(([source, group]) => [source, ...Object.values(tally(group)).map(String)]);
    print(alignColumns([["source", ...STATES, "total"], ...rows]).join("\n"));
    print(`\nConfirmed among those waiting: ${confirmed}`);
  },
});

function tally(candidates: readonly Candidate[]): Record<string, number> {
  const counts = STATES.map((
    state,
  ) => [state, candidates.filter((each) => stateOf(each) === state).length]);
  return { ...Object.fromEntries(counts), total: candidates.length };
}
