/** The gist of the other reports. */

import type { ContextReport } from "./context.ts";
import type { Decision } from "./decision.ts";
import type { Verdict } from "./effect.ts";
import type { LessonsReport } from "./lessons.ts";
import type { UsageReport } from "./usage.ts";

export interface Summary {
  lessons: Pick<LessonsReport, "since" | "totals"> & {
    count: number;
    verdicts: Record<Verdict, number>;
  };
  usage: Pick<UsageReport, "since" | "sessions" | "totals" | "unpricedModels"> & {
    /** What failed calls and their retries cost. */
    failureCost: number | null;
  };
  context: Pick<ContextReport, "characters" | "ownCharacters" | "withinBounds">;
  /** Each with the name of the report that it is from. */
  decisions: (Decision & { report: string })[];
}

export function summaryOf(
  lessons: LessonsReport,
  usage: UsageReport,
  context: ContextReport,
): Summary {
  const verdicts = {
    "better": 0,
    "worse": 0,
    "no clear change": 0,
    "too few to tell": 0,
    "not recorded": 0,
  };
  for (const { verdict } of lessons.lessons) verdicts[verdict]++;
  const { since, sessions, totals, unpricedModels, drivers } = usage;
  const { characters, ownCharacters, withinBounds } = context;
  return {
    lessons: {
      since: lessons.since,
      totals: lessons.totals,
      count: lessons.lessons.length,
      verdicts,
    },
    usage: { since, sessions, totals, unpricedModels, failureCost: drivers?.failures.cost ?? null },
    context: { characters, ownCharacters, withinBounds },
    decisions: Object.entries({ lessons, usage, context }).flatMap(([report, { decisions }]) =>
      decisions.map((decision) => ({ ...decision, report }))
    ),
  };
}
