import { mine } from "../../lib/mining/mine.ts";
import { type Candidate, isWaiting, listCandidates, stateOf } from "../../lib/queue/candidates.ts";
import { defineCommand, JSON_FLAG } from "../command.ts";
import { filterOf, HISTORY_FLAGS, openHistory, openWorkspace } from "../context.ts";
import { aligned } from "../layout.ts";
import { print, printJson } from "../terminal.ts";

const STATES = ["waiting", "accepted", "declined", "removed", "expired", "archived"] as const;

export default defineCommand({
  summary: "Count the candidates, by where they came from and what became of them",
  flags: {
    ...HISTORY_FLAGS,
    transcripts: { value: "DIR", help: "Those that `learn --transcripts DIR` found" },
    ...JSON_FLAG,
  },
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
    print(aligned([["source", ...STATES, "total"], ...rows]).join("\n"));
    print(`\nConfirmed among those waiting: ${confirmed}`);
  },
});

function tally(candidates: readonly Candidate[]): Record<string, number> {
  const counts = STATES.map((
    state,
  ) => [state, candidates.filter((each) => stateOf(each) === state).length]);
  return { ...Object.fromEntries(counts), total: candidates.length };
}
