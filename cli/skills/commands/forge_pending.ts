import { ageText } from "../../../lib/skills/forge/forge.ts";
import { allUntried } from "../../../lib/skills/forge/records.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { openWorkspace } from "../../base/context.ts";
import { alignColumns, projectLabels } from "../../base/layout.ts";
import { printResult } from "../forge_context.ts";

export default defineCommand({
  summary: "List the forged skills that were never tried on the problem that caused them",
  flags: JSON_FLAG,
  examples: ["compound forge pending"],
  run(flags): void {
    using workspace = openWorkspace();
    const untried = allUntried(workspace.store);
    const labelOf = projectLabels(untried);
    const lines = alignColumns(untried.map(({ name, skill, project, closed }) => [
      name === skill ? skill : `${skill} (forge "${name}")`,
      labelOf(project),
      `forged ${ageText(Date.now() - closed)} ago`,
    ]));
    printResult(
      flags,
      {
        pending: untried.map((each) => ({ ...each, closed: new Date(each.closed).toISOString() })),
      },
      untried.length > 0
        ? [...lines, "Try each, and record it with `compound forge apply`."].join("\n")
        : "No skill is waiting to be applied.",
    );
  },
});
