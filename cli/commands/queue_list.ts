import { mine } from "../../lib/mining/mine.ts";
import { listCandidates } from "../../lib/queue/candidates.ts";
import { candidateJson, candidateText } from "../candidate_view.ts";
import { defineCommand, JSON_FLAG } from "../command.ts";
import { filterOf, HISTORY_FLAGS, openHistory, openWorkspace } from "../context.ts";
import { print, printJson } from "../terminal.ts";

export default defineCommand({
  summary: "List the candidates that wait for a decision",
  flags: {
    ...HISTORY_FLAGS,
    transcripts: { value: "DIR", help: "Those that `learn --transcripts DIR` found" },
    ...JSON_FLAG,
  },
  examples: ["compound queue list", "compound queue list --project --json"],
  run(flags): void {
    using workspace = openWorkspace();
    using history = openHistory(workspace, flags.transcripts);
    mine(history.index);
    const waiting = listCandidates(history, filterOf(workspace, history, flags))
      .filter(({ verdict }) => verdict === undefined);
    if (flags.json) return printJson({ candidates: waiting.map(candidateJson) });
    print(
      waiting.map(candidateText).join("\n\n") ||
        "No candidate is waiting. `compound learn` finds them.",
    );
  },
});
