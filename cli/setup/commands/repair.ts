import { findHome } from "../../../lib/base/home.ts";
import { counted } from "../../../lib/base/text.ts";
import { type Repair, repairStore } from "../../../lib/setup/repair/repair.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { notice, print, printJson } from "../../base/terminal.ts";
import { folderFrom, MOVE_FLAGS } from "../installer.ts";

export default defineCommand({
  summary: "Replace a damaged store, and bring back all that can be read from it",
  flags: { "claude-dir": MOVE_FLAGS["claude-dir"], ...JSON_FLAG },
  examples: ["compound repair"],
  run(flags): number {
    const repairs = repairStore(findHome(folderFrom(flags["claude-dir"])));
    if (flags.json) printJson({ repairs });
    else print(repairs.flatMap(linesOf).join("\n") || "The store needs no repair.");
    const isIncomplete = repairs.some(({ incomplete }) => incomplete.length > 0);
    if (isIncomplete) notice("If you have an export, `compound import FILE` adds what is missing.");
    if (repairs.length > 0) notice("Run `compound learn` to index your history again.");
    return isIncomplete ? 1 : 0;
  },
});

function linesOf({ keptAs, restored, incomplete }: Repair): string[] {
  const { lessons = 0, candidates = 0, ledger = 0 } = restored;
  const counts = [
    counted(lessons, "lesson"),
    counted(candidates, "candidate"),
    counted(ledger, "ledger row"),
  ];
  return [
    `Brought back ${counts.join(", ")}.`,
    ...incomplete.length > 0 ? [`Could not be read in full: ${incomplete.join(", ")}.`] : [],
    `The damaged store is kept as ${keptAs}`,
  ];
}
