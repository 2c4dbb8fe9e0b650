import { activeForges } from "../../../lib/skills/forge/records.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { openWorkspace } from "../../base/context.ts";
import { alignColumns } from "../../base/layout.ts";
import { printResult } from "../forge_context.ts";
import { progressCells, progressJson } from "../forge_view.ts";

export default defineCommand({
  summary: "List the active forges, with their progress and idleness",
  flags: JSON_FLAG,
  examples: ["compound forge list"],
  run(flags): void {
    using workspace = openWorkspace();
    const forges = activeForges(workspace.store).map((forge) => progressJson(workspace, forge));
    const lines = alignColumns(forges.map(progressCells));
    if (forges.some(({ stale }) => stale)) {
      lines.push("`compound forge reap` fails the stale ones.");
    }
    printResult(flags, { forges }, lines.join("\n") || "No forge is active.");
  },
});
