/** The lessons report, in words. */

import type { SuggestedStep } from "../../lib/base/suggested_step.ts";
import { mine } from "../../lib/learn/queue/mine.ts";
import { type Funnel, STAGES, type Stages } from "../../lib/report/funnel.ts";
import { type LessonResult, type LessonsReport, lessonsReport } from "../../lib/report/lessons.ts";
import { NOT_RECORDED, period, rate, whole } from "../base/figures.ts";
import { projectLabels } from "../base/layout.ts";
import { lessonCard } from "./lesson_card.ts";
import type { Report, ReportInputs } from "./report.ts";
import { type Block, type Note, note, partialTable, tableOf } from "./view.ts";

const METHOD = note(
  "Changes are 95% intervals. Before and after shows no cause, since a lesson is kept just " +
    "when its failure has been common. To compare with and without, set `lessons.holdout`.",
);

/** The most lessons with no results, and the most decisions, that are worth reading through. */
const MOST_LISTED = 12;

export const LESSONS: Report<LessonsReport> = {
  gather({ stores, filter }) {
    mine(stores.index);
    return lessonsReport(stores, filter);
  },
  describe: (report, inputs) => ({
    title: "Lessons",
    scope: period(report.since, inputs.filter.project),
    blocks: [
      ...missingLessons(report.lessons.length, report.totals !== null, inputs),
      ...lessonBlocks(report.lessons),
      ...funnelBlocks(report.funnel),
      ...nudgeTable(report.nudges),
    ],
    decisions: firstOf(report.decisions, inputs),
  }),
};

function firstOf(decisions: SuggestedStep[], { flags }: ReportInputs): SuggestedStep[] {
  if (decisions.length <= MOST_LISTED) return decisions;
  return [...decisions.slice(0, MOST_LISTED - 1), {
    reason: `There are ${whole(decisions.length - MOST_LISTED + 1)} more, listed by`,
    command: ["compound report lessons --json", ...flags.history, ...flags.filter].join(" "),
  }];
}

/** Why there are no results yet, and what to run. */
export function missingLessons(
  count: number,
  delivered: boolean,
  { flags, filter, installed }: ReportInputs,
): Note[] {
  if (count === 0) {
    const none = filter.project ? "this project has no lesson" : "there is no lesson";
    const text = `Results are ${NOT_RECORDED}, as ${none} yet. Find some in your history:`;
    return [note(text, ["compound learn", ...flags.history].join(" "))];
  }
  if (delivered) return [];
  const [condition, command] = installed
    ? ["in a session. To see that the hooks are firing", "compound doctor"]
    : ["once the hooks are installed", "compound install"];
  const text = `Deliveries are ${NOT_RECORDED}. A lesson is delivered when its trigger matches, ` +
    `${condition}:`;
  return [note(text, command)];
}

function hasResults({ deliveries, withheld, failures }: LessonResult): boolean {
  return deliveries + withheld + (failures?.without.failures ?? 0) +
      (failures?.with.failures ?? 0) > 0;
}

function lessonBlocks(lessons: readonly LessonResult[]): Block[] {
  const labelOf = projectLabels(lessons);
  const cards = lessons.filter(hasResults).map((lesson) => lessonCard(lesson, labelOf));
  const quiet = lessons.filter((each) => !hasResults(each));
  const columns = ["No delivery or failure recorded", "Lesson", "Tier"];
  const rows = quiet.slice(0, MOST_LISTED).map(({ text, id, tier }) => [text, id, tier]);
  return [
    ...cards.length > 0 ? [...cards, METHOD] : [],
    ...partialTable(columns, rows, quiet.length, "lesson"),
  ];
}

function funnelBlocks(funnel: Funnel): Block[] {
  const { total, kept, delivered, followed, sources } = funnel;
  if (total === 0) return [];
  const reached = {
    "Found or written": total,
    "Became a lesson": kept + delivered + followed,
    "Delivered": delivered + followed,
    "Followed": followed,
  };
  const row = (
    name: string,
    stages: Stages,
  ): string[] => [name, ...STAGES.map((stage) => whole(stages[stage])), whole(stages.total)];
  return [
    {
      kind: "bars",
      title: "From candidate to outcome",
      bars: Object.entries(reached).map(([label, count]) => ({
        label,
        amount: count,
        text: rate({ count, of: total }),
      })),
    },
    ...tableOf(["How far, by source", ...STAGES, "total"], [
      ...sources.map((each) => row(each.source, each)),
      ...sources.length > 1 ? [row("all", funnel)] : [],
    ]),
  ];
}

function nudgeTable(nudges: LessonsReport["nudges"]): Block[] {
  return tableOf(
    ["Nudge", "Taken up", "Characters"],
    nudges.map(({ kind, uptake, characters }) => [kind, rate(uptake), whole(characters)]),
  );
}
