import { join } from "node:path";
import { UserError } from "../../../lib/base/errors.ts";
import { scoreRuns } from "../../../lib/skills/eval/score/report.ts";
import { writeReport } from "../../../lib/skills/eval/score/write.ts";
import { readSuite } from "../../../lib/skills/eval/suite.ts";
import { defineCommand, JSON_FLAG, required } from "../../base/command.ts";
import { notice, print, printJson } from "../../base/terminal.ts";
import { reportText } from "../eval_report.ts";

export default defineCommand({
  summary: "Decide what finished runs of a suite support, and write a report",
  flags: {
    suite: { value: "FILE", help: "The suite that was run" },
    run: { value: "DIR", repeatable: true, help: "A run of it: one for each configuration" },
    "sealed-suite": { value: "FILE", help: "The held-out suite" },
    "sealed-run": { value: "DIR", repeatable: true, help: "A run of the held-out suite" },
    "output-dir": { value: "NEW", help: "A new directory, for report.json and report.md" },
    ...JSON_FLAG,
  },
  examples: [
    "compound eval score --suite suite.json --run runs/a --run runs/b --output-dir report",
  ],
  run(flags): void {
    const { run: runs, "sealed-suite": sealed } = flags;
    const suite = required("--suite", flags.suite, "Give the suite that was run");
    required("--run", runs[0], "Give each directory that `compound eval run` printed");
    const output = required("--output-dir", flags["output-dir"], "Name a new directory");
    if (!sealed && flags["sealed-run"].length > 0) {
      throw new UserError("A sealed run needs its suite", "Give that with --sealed-suite");
    }
    const report = scoreRuns(
      { suite: readSuite(suite), runs },
      sealed ? { suite: readSuite(sealed), runs: flags["sealed-run"] } : undefined,
    );
    writeReport(report, output);
    if (flags.json) return printJson(report);
    print(reportText(report));
    notice(`\nWrote ${join(output, "report.md")} and report.json`);
  },
});
