import { ageText } from "../../lib/forge/forge.ts";
import { allDebts } from "../../lib/forge/records.ts";
import { defineCommand, JSON_FLAG } from "../command.ts";
import { openWorkspace } from "../context.ts";
import { answer } from "../forge_context.ts";
import { aligned, projectLabel } from "../layout.ts";

export default defineCommand({
  summary: "List the forged skills that were never tried on the problem that caused them",
  flags: JSON_FLAG,
  examples: ["compound forge pending"],
  run(flags): void {
    using workspace = openWorkspace();
    const debts = allDebts(workspace.store);
    const lines = aligned(debts.map(({ name, skill, project, closed }) => [
      name === skill ? skill : `${skill} (forge "${name}")`,
      projectLabel(project),
      `forged ${ageText(Date.now() - closed)} ago`,
    ]));
    answer(
      flags,
      { pending: debts.map((debt) => ({ ...debt, closed: new Date(debt.closed).toISOString() })) },
      debts.length > 0
        ? [...lines, "Try each, and record it with `compound forge apply`."].join("\n")
        : "No skill is waiting to be applied.",
    );
  },
});
