import { counted, oneLine } from "../../../lib/base/text.ts";
import { shellWord } from "../../../lib/host/wiring.ts";
import { exportSuite, lossText } from "../../../lib/skills/eval/export.ts";
import { readSuite } from "../../../lib/skills/eval/suite.ts";
import { defineCommand, JSON_FLAG, required } from "../../base/command.ts";
import { paragraph } from "../../base/layout.ts";
import { notice, print, printJson } from "../../base/terminal.ts";

const NO_PLUGIN = "These cases are in no skill or plugin, so they would test nothing. " +
  "Export them again, to a new directory inside the skill's evals/.";
const NO_SHELL = "That leaves out Bash, which Claude Code grants only inside its sandbox. " +
  "On Linux the sandbox needs bubblewrap and socat.";

export default defineCommand({
  summary: "Write a suite as cases for `claude plugin eval`",
  args: ["SUITE"],
  flags: {
    "output-dir": { value: "NEW", help: "A new directory, in the evals/ of the skill or plugin" },
    ...JSON_FLAG,
  },
  examples: ["compound eval export suite.json --output-dir csv-totals/evals/exported"],
  run({ "output-dir": typed, json }, path): void {
    const output = required("--output-dir", typed, "Name a new directory in the skill's evals/");
    const result = exportSuite(readSuite(path), output);
    if (json) return printJson(result);

    const { exported, skipped, losses, plugin } = result;
    print(`Wrote ${counted(exported.length, "case")} to ${output}`);
    if (losses.length > 0) print("\nThat format cannot hold these as they are:");
    for (const loss of losses) print(paragraph(lossText(loss), 2));
    if (skipped.length > 0) {
      print(`\nLeft out, with nothing to check: ${oneLine(skipped.join(", "))}`);
    }
    if (plugin === null) return notice(`\n${paragraph(NO_PLUGIN)}`);
    print("\nTo run them, which costs money:");
    print(`  cd ${shellWord(plugin)} && claude ${result.arguments.map(shellWord).join(" ")}`);
    if (result.lacks_shell) notice(paragraph(NO_SHELL));
  },
});
