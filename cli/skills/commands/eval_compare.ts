import { join } from "node:path";
import { findHome } from "../../../lib/base/home.ts";
import { concludeComparison, planComparison } from "../../../lib/skills/eval/compare.ts";
import { readSuite } from "../../../lib/skills/eval/suite.ts";
import { skillFolder } from "../../../lib/skills/skill/locate.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { notice, print, printJson } from "../../base/terminal.ts";
import { reportText } from "../eval_report.ts";
import { RUNNING_FLAGS, runOptionsOf, runPlan } from "../eval_running.ts";

export default defineCommand({
  summary: "Check a candidate, run it against its baseline or no skill, and decide",
  args: ["SUITE"],
  flags: {
    candidate: { value: "DIR", help: "The skill to judge. A no_skill suite has none" },
    baseline: { value: "DIR", help: "The skill that it should beat. An optimize suite needs one" },
    "sealed-suite": { value: "FILE", help: "A held-out suite, to run as well" },
    "output-dir": {
      value: "DIR",
      help: "Where the runs and the latest report go (default results/ beside the suite)",
    },
    ...RUNNING_FLAGS,
    ...JSON_FLAG,
  },
  examples: [
    "compound eval compare suite.json --candidate new --baseline old",
    "compound eval compare suite.json --candidate new --host claude --policy workspace-write " +
    "--max-cost 2",
  ],
  async run(flags, path): Promise<void> {
    const [candidate, baseline] = [flags.candidate, flags.baseline]
      .map((typed) => typed && skillFolder(typed, findHome()));
    const sealedPath = flags["sealed-suite"];
    const suite = readSuite(path);
    const sealed = sealedPath === undefined ? undefined : readSuite(sealedPath);
    const outputDir = flags["output-dir"] ?? join(suite.folder, "results");
    const comparison = { suite, sealed, candidate, baseline, outputDir };

    using plan = await planComparison(comparison, runOptionsOf(flags));
    const runs = await runPlan(plan, flags.yes);
    if (!runs) return;
    const report = concludeComparison(comparison, runs);
    if (flags.json) return printJson(report);
    notice();
    print(reportText(report));
    notice(`\nWrote ${join(outputDir, "report.md")} and report.json`);
  },
});
