import assert from "node:assert/strict";
import { FORGES } from "../../cli/report/forges.ts";
import { GATES } from "../../cli/report/gates.ts";
import { LESSONS } from "../../cli/report/lessons.ts";
import type { Report } from "../../cli/report/report.ts";
import { SKILLS } from "../../cli/report/skills.ts";
import { SUMMARY } from "../../cli/report/summary.ts";
import { USAGE } from "../../cli/report/usage.ts";
import type { Filter } from "../../lib/learn/mining/overview.ts";
import { desk } from "./support.ts";

Deno.test("a report on one project says so", () => {
  using at = desk();
  const scopeOf = (report: Report<object>, filter: Filter): string => {
    const sources = { ...at.sources, filter };
    return report.describe(report.gather(sources), sources).scope;
  };

  for (const report of [SUMMARY, LESSONS, SKILLS, FORGES, GATES, USAGE]) {
    assert.match(scopeOf(report, { project: at.project }), /in shop only/);
    assert.doesNotMatch(scopeOf(report, {}), /only/);
  }
});
