/** The usage report, in words. */

import { DAY_MS } from "../../lib/base/limits.ts";
import { counted } from "../../lib/base/text.ts";
import type { CacheAdvice } from "../../lib/report/cache.ts";
import { type Drivers, LARGE_CONTEXT } from "../../lib/report/drivers.ts";
import { OFTEN } from "../../lib/report/rereads.ts";
import { type Group, tokensIn, type Totals } from "../../lib/report/tally.ts";
import { type UsageReport, usageReport, weekStart } from "../../lib/report/usage.ts";
import { shrinkPageCache } from "../../lib/store/page_cache.ts";
import { brief, dollars, NOT_RECORDED, period, shareOfCost, whole } from "../base/figures.ts";
import { megabytes, projectLabels } from "../base/layout.ts";
import type { Report, ReportInputs } from "./report.ts";
import {
  type Block,
  type Facts,
  type Note,
  note,
  partialTable,
  type Series,
  type Table,
  tableOf,
} from "./view.ts";

const PART_NAMES = {
  input: "Input",
  cacheRead: "Cache read",
  cacheWrite: "Cache write",
  output: "Output",
};
const MOST_ROWS = 14;

export const USAGE: Report<UsageReport> = {
  gather({ stores, filter, all, settings }) {
    const since = filter.since ?? (all ? undefined : weekStart());
    shrinkPageCache(stores.index);
    return usageReport(stores.index, { ...filter, since }, settings["usage.prices"]);
  },
  describe: (report, inputs) => ({
    title: "Usage",
    scope: `${period(report.since, inputs.filter.project)}, at API prices of ${report.pricesDated}`,
    blocks: blocksOf(report, inputs),
    decisions: report.decisions,
  }),
};

/** Why there are no tokens to count, and where some may be found. */
export function noUsage({ stores, transcripts, flags }: ReportInputs): Note {
  if (stores.index.get("SELECT 1 FROM usage")) {
    const text = `Usage is ${NOT_RECORDED} for these days or this project. To see all there is:`;
    return note(text, ["compound report usage --all", ...flags.history].join(" "));
  }
  const text = `Usage is ${NOT_RECORDED}: no transcript in ${transcripts} has any. ` +
    "Work in Claude Code for a while, or name another history:";
  return note(text, "compound report usage --all --transcripts DIR");
}

function blocksOf(report: UsageReport, inputs: ReportInputs): Block[] {
  const { totals, drivers, days, models, projects, agents, parts } = report;
  if (!totals || !drivers) return [noUsage(inputs)];
  const labelOf = projectLabels(projects.map(({ name }) => ({ project: name })));
  const labelled = projects.map((each) => ({ ...each, name: labelOf(each.name) }));
  const { count, cost } = report.webSearches;
  const searches = {
    label: `${whole(count)} web ${count === 1 ? "search" : "searches"}`,
    amount: cost,
    text: dollars(cost),
  };
  return [
    headline(report, totals),
    ...totals.cost ? [costByDay(days)] : [],
    ...groupTable("Day", days, days.slice(-MOST_ROWS)),
    ...groupTable("Model", models),
    ...groupTable("Project", labelled),
    ...groupTable("Agent", agents),
    {
      kind: "bars",
      title: "Cost by part",
      bars: parts.map(({ name, tokens, cost }) => (
        {
          label: `${PART_NAMES[name]}, ${brief(tokens)} tokens`,
          amount: cost ?? 0,
          text: dollars(cost),
        }
      )).concat(count > 0 ? [searches] : []),
    },
    driverFacts(drivers, totals),
    ...rereadTable(report, totals, projects.length > 1 ? labelOf : undefined),
    ...cacheTable(report.cache),
  ];
}

function headline(report: UsageReport, totals: Totals): Facts {
  const { sessions, requests, unpricedModels, unpricedRequests } = report;
  const gap = unpricedModels.length > 0
    ? `leaves out ${counted(unpricedRequests, "request")} with no price: ${
      unpricedModels.join(", ")
    }`
    : undefined;
  return {
    kind: "facts",
    headline: true,
    facts: [
      {
        label: "Cost",
        value: dollars(totals.cost) + (totals.cost !== null && gap ? "+" : ""),
        detail: totals.cost === null ? undefined : gap,
      },
      { label: "Tokens", value: brief(tokensIn(totals)) },
      { label: "Requests", value: `${whole(requests)} in ${counted(sessions, "session")}` },
    ],
  };
}

function costByDay(days: readonly Group[]): Series {
  const costs = new Map(days.map(({ name, cost }) => [name, cost]));
  const last = Date.parse(days.at(-1)!.name);
  const count = Math.min((last - Date.parse(days[0]!.name)) / DAY_MS + 1, 366);
  const points = Array.from({ length: count }, (_, index) => {
    const label = new Date(last - (count - 1 - index) * DAY_MS).toISOString().slice(0, 10);
    const amount = costs.get(label) ?? 0;
    return { label, amount, text: dollars(amount) };
  });
  return { kind: "series", title: "Cost by day", points };
}

function groupTable(name: string, all: readonly Group[], shown = all.slice(0, MOST_ROWS)): Block[] {
  const columns = [name, "Cost", ...Object.values(PART_NAMES)];
  const rows = shown.map((group) => [
    group.name,
    dollars(group.cost) + (group.cost !== null && group.unpricedRequests > 0 ? "+" : ""),
    ...[group.inputTokens, group.cacheReadTokens, group.cacheCreationTokens, group.outputTokens]
      .map(brief),
  ]);
  return partialTable(columns, rows, all.length, name.toLowerCase());
}

function driverFacts(drivers: Drivers, { cost }: Totals): Facts {
  const { context, largeRequests, subagentRuns: runs, wokenTurns, resultBytes, failures } = drivers;
  const perTurns = runs.of === 0
    ? `${whole(runs.count)}, with main turns ${NOT_RECORDED}`
    : `${whole(100 * runs.count / runs.of)} per 100 main turns (${whole(runs.count)} in ${
      whole(runs.of)
    })`;
  return {
    kind: "facts",
    title: "What drives the cost",
    facts: [
      {
        label: "Context",
        value: `p50 ${brief(context.p50)}, p90 ${brief(context.p90)} tokens a request`,
      },
      {
        label: `Above ${brief(LARGE_CONTEXT)}`,
        value: shareOfCost(largeRequests.cost, cost),
        detail: counted(largeRequests.requests, "request"),
      },
      {
        label: "Failures, retries",
        value: shareOfCost(failures.cost, cost),
        detail: `${counted(failures.retries, "request")} after a failed call`,
      },
      { label: "Subagent runs", value: perTurns },
      {
        label: "Woken by an agent",
        value: wokenTurns.of > 0
          ? `${whole(wokenTurns.count)} of ${counted(wokenTurns.of, "main turn")}`
          : NOT_RECORDED,
      },
      {
        label: "Tool results",
        value: `p50 ${megabytes(resultBytes.p50)}, p90 ${megabytes(resultBytes.p90)} a session`,
      },
    ],
  };
}

function rereadTable(
  { rereads: { files, cost, costliest } }: UsageReport,
  totals: Totals,
  labelOf?: (project: string) => string,
): Block[] {
  if (files === 0) return [];
  const rows = costliest.map((file) => [
    labelOf ? `${labelOf(file.project)}: ${file.path}` : file.path,
    file.cost > 0 ? dollars(file.cost) : dollars(null),
    ...[file.reads, file.sessions].map(whole),
    brief(file.tokens),
  ]);
  const text = `${counted(files, "file")} read whole ${OFTEN} times or more: about ${
    shareOfCost(cost, totals.cost)
  }. A read is paid for again with each later request, so split a large file or ask for a range.`;
  return [
    { kind: "table", columns: ["File read whole", "Cost", "Reads", "Sessions", "Tokens"], rows },
    ...cost > 0 ? [{ kind: "note" as const, text }] : [],
  ];
}

function cacheTable({ main, subagents }: UsageReport["cache"]): Table[] {
  const row = (name: string, advice: CacheAdvice | null): string[][] => {
    if (!advice) return [];
    const { gaps, inUse, cost } = advice;
    const counts = [gaps.under5Minutes, gaps.from5To60Minutes, gaps.longer].map(whole);
    return [[name, ...counts, inUse, dollars(cost["5m"]), dollars(cost["1h"])]];
  };
  const rows = [...row("main", main), ...row("subagents", subagents)];
  const columns = ["Cache", "Gaps <5m", "5-60m", ">60m", "In use", "Cost at 5m", "Cost at 1h"];
  return tableOf(columns, rows);
}
