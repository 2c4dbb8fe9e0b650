import { entryAt } from "../../../lib/base/files/entries.ts";
import { rowsOf } from "../../../lib/skills/forge/ledger.ts";
import { archivedScratch } from "../../../lib/skills/forge/scratch.ts";
import { findForge } from "../../../lib/skills/forge/target.ts";
import { defineCommand } from "../../base/command.ts";
import { openWorkspace } from "../../base/context.ts";
import { alignColumns } from "../../base/layout.ts";
import { FORGE_FLAGS, nameIn, printResult } from "../forge_context.ts";
import { progressCells, progressJson } from "../forge_view.ts";

export default defineCommand({
  summary: "Show a forge, without what its builder and reviewers must not see",
  flags: { full: { help: "Show its project, directory and trigger too" }, ...FORGE_FLAGS },
  examples: ["compound forge show", "compound forge show --name tag-release --full"],
  run(flags): void {
    using workspace = openWorkspace();
    const { store, home } = workspace;
    const forge = findForge(store, nameIn(flags));
    const progress = progressJson(workspace, forge);
    const reviews = rowsOf(store, ["round"], forge.id).map(
      ({ round, blocking, total, subsystems, shapes }) => (
        { round, blocking, total, subsystems, shapes }
      ),
    );
    const [start] = rowsOf(store, ["start"], forge.id);
    const secluded = {
      project: forge.project,
      directory: [archivedScratch(home, forge), forge.directory].find(entryAt) ?? null,
      trigger: start?.trigger ?? null,
    };
    const shown: Record<string, string | null> = flags.full
      ? { ...secluded, triggerKind: start?.triggerKind ?? null }
      : {};
    const rows = [
      ["summary", forge.summary],
      ...forge.skill ? [["skill", forge.skill]] : [],
      ...reviews.map(({ round, blocking, total, subsystems, shapes }) => [
        `round ${round}`,
        [`${blocking} blocking of ${total}`, subsystems, shapes].filter(Boolean).join("; "),
      ]),
      ...Object.entries(shown).map((
        [key, value],
      ) => [key.replace("Kind", " kind"), value ?? "none"]),
    ];
    printResult(
      flags,
      { ...progress, reviews, ...shown, withheld: flags.full ? [] : Object.keys(secluded) },
      [
        progressCells(progress).join("  "),
        ...alignColumns(rows).map((row) => `  ${row}`),
        ...flags.full
          ? []
          : ["The project, directory and trigger are withheld. --full shows them."],
      ].join("\n"),
    );
  },
});
