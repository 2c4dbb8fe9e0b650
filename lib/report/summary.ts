/** The gist of the other reports. */

import type { SuggestedStep } from "../base/suggested_step.ts";
import type { ContextReport } from "./context.ts";
import type { Verdict } from "./effect.ts";
import type { ForgesReport } from "./forges.ts";
import type { GatesReport } from "./gates.ts";
import type { LessonsReport } from "./lessons.ts";
import type { SkillsReport } from "./skills.ts";
import type { ThemesReport } from "./themes.ts";
import type { UsageReport } from "./usage.ts";

export interface Summary {
  themes: Pick<ThemesReport, "kept" | "waiting">;
  lessons: Pick<LessonsReport, "since" | "totals"> & {
    count: number;
    /** Of the lessons that come from no theme. */
    verdicts: Record<Verdict, number>;
  };
  /** Of the forged skills that are not retired. */
  skills: { forged: number; reuses: number; unapplied: number };
  gates: { refused: number; wouldRefuse: number; overridden: number };
  usage: Pick<UsageReport, "since" | "sessions" | "totals" | "unpricedModels"> & {
    /** What failed calls and their retries cost. */
    failureCost: number | null;
  };
  context: Pick<ContextReport, "characters" | "ownCharacters" | "withinBounds">;
  /** Each with the name of the report that it is from. */
  decisions: (SuggestedStep & { report: string })[];
}

/** By their names. The decisions of earlier ones come first. */
export interface Reports {
  themes: ThemesReport;
  lessons: LessonsReport;
  skills: SkillsReport;
  forges: ForgesReport;
  gates: GatesReport;
  usage: UsageReport;
  context: ContextReport;
}

export function summaryOf(reports: Reports): Summary {
  const { themes, lessons, skills, gates, usage, context } = reports;
  const verdicts = {
    "better": 0,
    "worse": 0,
    "no clear change": 0,
    "too few to tell": 0,
    "not recorded": 0,
  };
  const forThemes = new Set(themes.kept.map(({ lesson }) => lesson));
  const others = lessons.lessons.filter(({ id }) => !forThemes.has(id));
  for (const { verdict } of others) verdicts[verdict]++;
  const { since, sessions, totals, unpricedModels, drivers } = usage;
  const { characters, ownCharacters, withinBounds } = context;
  const forged = skills.forged.filter(({ retired }) => retired === null);
  const actions = Object.groupBy(gates.events, ({ action }) => action);
  return {
    themes: { kept: themes.kept, waiting: themes.waiting },
    lessons: {
      since: lessons.since,
      totals: lessons.totals,
      count: lessons.lessons.length,
      verdicts,
    },
    skills: {
      forged: forged.length,
      reuses: forged.reduce((sum, { used }) => sum + used.reuses, 0),
      unapplied: forged.filter(({ applied, fromTheme }) => applied === null && !fromTheme).length,
    },
    gates: {
      refused: actions.refused?.length ?? 0,
      wouldRefuse: actions.would_refuse?.length ?? 0,
      overridden: actions.overridden?.length ?? 0,
    },
    usage: { since, sessions, totals, unpricedModels, failureCost: drivers?.failures.cost ?? null },
    context: { characters, ownCharacters, withinBounds },
    decisions: Object.entries({ ...reports }).flatMap(([report, { decisions }]) =>
      decisions.map((decision) => ({ ...decision, report }))
    ),
  };
}
