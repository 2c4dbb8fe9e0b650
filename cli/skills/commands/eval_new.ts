import { join } from "node:path";
import { startSuite } from "../../../lib/skills/eval/start.ts";
import { MODES } from "../../../lib/skills/eval/suite_shape.ts";
import { findIncident, type Incident } from "../../../lib/skills/forge/incident.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { paragraph } from "../../base/layout.ts";
import { notice, print, printJson } from "../../base/terminal.ts";
import { openWithLessons } from "../../learn/lesson_workspace.ts";

const EXPECTATION = '{"kind": "json_equals", "path": "total.json", "value": {"total": 42}}';

export default defineCommand({
  summary: "Start a suite of cases for a skill",
  args: ["NAME"],
  flags: {
    from: { value: "ID", help: "A forge, lesson or candidate, whose incident is the first case" },
    mode: { choices: MODES, help: "What the suite is to decide (default create)" },
    "output-dir": { value: "NEW", help: "A new directory for it (default evals/NAME)" },
    ...JSON_FLAG,
  },
  examples: ["compound eval new csv-totals", "compound eval new run-tests --from 3f9a"],
  async run({ from, mode = "create", "output-dir": output, json }, name): Promise<void> {
    const incident = from === undefined ? undefined : await incidentOf(from);
    const folder = output ?? join("evals", name);
    const { suite, input } = startSuite(folder, name, { mode, observed: incident?.prompt });
    if (json) return printJson({ suite, input, from: incident?.origin ?? null });
    print(suite);
    const steps = [
      incident
        ? "Word the prompt as the request was made, and keep the answer out of it."
        : "Write the prompt as a user would type it.",
      `Put the files that the task starts with in ${input}.`,
      `Say what must be true afterwards, in "expectations". For example: ${EXPECTATION}`,
    ];
    if (incident) {
      notice(paragraph(`The first case is from ${incident.origin}: ${incident.learned}`));
    }
    notice("The suite is not finished, and will not run until it is:");
    steps.forEach((step, index) => notice(paragraph(`${index + 1}. ${step}`, 2)));
  },
});

async function incidentOf(id: string): Promise<Incident> {
  using workspace = await openWithLessons();
  return findIncident(workspace, id);
}
