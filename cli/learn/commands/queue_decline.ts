import { decline, findCandidate } from "../../../lib/learn/queue/decide.ts";
import { mine } from "../../../lib/learn/queue/mine.ts";
import { defineCommand } from "../../base/command.ts";
import { openWorkspace } from "../../base/context.ts";
import { print } from "../../base/terminal.ts";

export default defineCommand({
  summary: "Turn candidates down, so that they are not proposed again",
  args: ["ID..."],
  flags: { why: { value: "TEXT", help: "The reason, for the record" } },
  examples: ['compound queue decline 3f9a --why "We moved off npm"'],
  run({ why }, ...ids): void {
    using workspace = openWorkspace();
    mine(workspace.store);
    const candidates = ids.map((id) => findCandidate(workspace, id));
    workspace.store.transaction(() => {
      for (const candidate of candidates) decline(workspace, candidate, why);
    });
    for (const { id } of candidates) print(`Declined ${id}.`);
  },
});
