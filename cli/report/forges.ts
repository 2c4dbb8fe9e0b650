/** The forges report, in words. */

import { counted, dayOf } from "../../lib/base/text.ts";
import { type ForgeLine, type ForgesReport, forgesReport } from "../../lib/report/forges.ts";
import { period, rate, whole } from "../base/figures.ts";
import type { Report } from "./report.ts";
import { type Block, note } from "./view.ts";

export const FORGES: Report<ForgesReport> = {
  gather: ({ stores, filter }) => forgesReport(stores.own, filter, Date.now()),
  describe: ({ since, forges, decisions }, { filter }) => ({
    title: "Forges",
    scope: period(since, filter.project),
    blocks: forges.length > 0 ? blocksOf(forges) : [note("No forge was started.")],
    decisions,
  }),
};

function blocksOf(forges: readonly ForgeLine[]): Block[] {
  const count = (holds: (forge: ForgeLine) => boolean): number => forges.filter(holds).length;
  const done = count(({ outcome }) => outcome === "done");
  return [
    {
      kind: "facts",
      headline: true,
      facts: [
        { label: "Ended in a skill", value: rate({ count: done, of: forges.length }) },
        { label: "Open debts", value: whole(count(({ apply }) => apply === "owed")) },
        { label: "Declined", value: counted(count(({ apply }) => apply === "declined"), "skill") },
      ],
    },
    {
      kind: "table",
      columns: ["Forge", "Date", "Rounds", "Took", "Outcome", "Evaluation", "Apply"],
      rows: forges.map(({ name, started, rounds, budget, durationSeconds, ...forge }) => [
        name,
        dayOf(Date.parse(started)),
        rounds === budget ? whole(rounds) : `${rounds} of ${budget}`,
        durationSeconds === null ? "" : durationText(durationSeconds),
        forge.outcome ?? "no outcome",
        // A decision's first word tells it from the others.
        forge.evaluation?.replace(/(?<!^no)_.*/, "") ?? "",
        forge.apply ?? "",
      ]),
    },
  ];
}

function durationText(seconds: number): string {
  if (seconds < 60) return `${seconds} s`;
  return seconds < 7200 ? `${whole(seconds / 60)} min` : `${whole(seconds / 3600)} h`;
}
