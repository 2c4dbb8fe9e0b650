import { basename, dirname, resolve } from "node:path";
import { UserError } from "../../lib/errors.ts";
import { exportSuite } from "../../lib/eval/export.ts";
import { writeNewFolder } from "../../lib/eval/new_folder.ts";
import { readSuite } from "../../lib/eval/suite.ts";
import { counted, oneLine } from "../../lib/text.ts";
import { defineCommand, JSON_FLAG } from "../command.ts";
import { paragraph } from "../layout.ts";
import { print, printJson } from "../terminal.ts";

export default defineCommand({
  summary: "Write a suite as cases for `claude plugin eval`",
  args: ["SUITE"],
  flags: {
    "output-dir": { value: "NEW", help: "A new directory: evals/ in the skill or its plugin" },
    ...JSON_FLAG,
  },
  examples: ["compound eval export suite.json --output-dir csv-totals/evals"],
  run({ "output-dir": output, json }, path): void {
    if (!output) throw new UserError("Missing --output-dir", "See `compound eval export --help`");
    const { files, ...result } = exportSuite(readSuite(path));
    const { exported, skipped, losses } = result;
    const lost = losses.map((loss) => oneLine(`${loss.case}, ${loss.kind}: ${loss.reason}`));
    if (exported.length === 0) {
      throw new UserError(
        ["`claude plugin eval` can check nothing in this suite:", ...lost].join("\n  "),
        "Add an expectation about a file or the answer, or use `compound eval compare`",
      );
    }
    writeNewFolder(output, files);
    if (json) return printJson({ directory: resolve(output), ...result });

    print(`Wrote ${counted(exported.length, "case")} to ${output}`);
    if (lost.length > 0) print("\nThat format cannot hold these, so a pass there shows less:");
    for (const line of lost) print(paragraph(line, 2));
    if (skipped.length > 0) {
      print(`\nLeft out, with nothing to check: ${oneLine(skipped.join(", "))}`);
    }
    const named = basename(output) === "evals" ? "" : `, with --eval-dir ${basename(output)}`;
    print(`\nTo run them, which asks a model, go to ${dirname(resolve(output))} and give${named}:`);
    print(`  claude ${result.arguments.join(" ")}`);
  },
});
