/** The summary, in words: is it working, what did it cost, and what needs a decision. */

import type { SuggestedStep } from "../../lib/base/suggested_step.ts";
import { counted } from "../../lib/base/text.ts";
import { type Summary, summaryOf } from "../../lib/report/summary.ts";
import { tokensIn } from "../../lib/report/tally.ts";
import { brief, dollars, NOT_RECORDED, period, rate, whole } from "../base/figures.ts";
import { CONTEXT } from "./context.ts";
import { FORGES } from "./forges.ts";
import { GATES } from "./gates.ts";
import { LESSONS, missingLessons } from "./lessons.ts";
import type { Report, ReportInputs } from "./report.ts";
import { SKILLS } from "./skills.ts";
import { THEMES, themeTable } from "./themes.ts";
import { noUsage, USAGE } from "./usage.ts";
import type { Fact } from "./view.ts";

/** More would not fit on one screen. The table of themes takes the room of one decision. */
const MOST_DECISIONS = 3;
const MOST_THEMES = 3;

/** The reports that take `--transcripts`. */
export const READ_HISTORY: ReadonlySet<string> = new Set(["themes", "lessons", "skills", "usage"]);

export const SUMMARY: Report<Summary> = {
  gather: (inputs) =>
    summaryOf({
      // The agent may run the summary unasked, and must not see what was typed in other projects.
      themes: THEMES.gather({
        ...inputs,
        filter: { ...inputs.filter, project: inputs.filter.project ?? inputs.sessionProject },
      }),
      lessons: LESSONS.gather(inputs),
      skills: SKILLS.gather(inputs),
      forges: FORGES.gather(inputs),
      gates: GATES.gather(inputs),
      usage: USAGE.gather(inputs),
      context: CONTEXT.gather(inputs),
    }),
  describe: ({ themes, lessons, skills, gates, usage, context, decisions }, inputs) => ({
    title: "Summary",
    scope: lessons.since === usage.since
      ? period(usage.since, inputs.filter.project)
      : `lessons for ${period(lessons.since)}, cost ${period(usage.since, inputs.filter.project)}`,
    blocks: [
      ...themes.kept.length > 0 ? [themeTable(themes.kept.slice(0, MOST_THEMES))] : [],
      {
        kind: "facts",
        headline: true,
        facts: [
          ...themeFacts(themes),
          ...lessonFacts(lessons, themes.kept.length),
          skillFact(skills),
          gateFact(gates),
          costFact(usage),
          contextFact(context),
        ],
      },
      ...missingLessons(lessons.count, lessons.totals !== null, inputs),
      ...usage.totals ? [] : [noUsage(inputs)],
    ],
    decisions: firstOf(decisions, MOST_DECISIONS - Number(themes.kept.length > 0), inputs),
  }),
};

/** Said only where the table of themes does not say it all. */
function themeFacts({ kept: { length }, waiting }: Summary["themes"]): Fact[] {
  if (length > 0 && length <= MOST_THEMES) return [];
  const value = length > 0 ? `${whole(length)} kept` : "none kept";
  return [{
    label: "Themes",
    value,
    detail: waiting > 0 ? `${whole(waiting)} waiting` : undefined,
  }];
}

function lessonFacts({ count, verdicts, totals }: Summary["lessons"], themes: number): Fact[] {
  const said = Object.entries({ "for themes": themes, ...verdicts }).filter(([, lessons]) =>
    lessons > 0
  )
    .map(([verdict, lessons]) => `${whole(lessons)} ${verdict}`);
  const { deliveries = 0, characters = 0, outcomes } = totals ?? {};
  return [
    {
      label: "Lessons",
      value: count > 0 ? `${whole(count)} kept` : "none yet",
      detail: said.join(", "),
    },
    {
      label: "Deliveries followed",
      value: rate({ count: outcomes?.followed ?? 0, of: deliveries }),
      detail: deliveries > 0
        ? `${outcomes?.unknown ? `${whole(outcomes.unknown)} unknown, ` : ""}${
          counted(characters, "character")
        } sent`
        : undefined,
    },
  ];
}

function skillFact({ forged, reuses, unapplied }: Summary["skills"]): Fact {
  if (forged === 0) return { label: "Skills", value: "none forged" };
  const waiting = unapplied > 0 ? `, ${whole(unapplied)} not yet tried` : "";
  return {
    label: "Skills",
    value: `${whole(forged)} forged`,
    detail: `used ${counted(reuses, "time")} since${waiting}`,
  };
}

function gateFact({ refused, wouldRefuse, overridden }: Summary["gates"]): Fact {
  const others = [
    ...wouldRefuse > 0 ? [`${whole(wouldRefuse)} only logged`] : [],
    ...overridden > 0 ? [counted(overridden, "override")] : [],
  ];
  const value = refused > 0 ? counted(refused, "refusal") : "no refusal";
  return { label: "Gates", value, detail: others.join(", ") };
}

function costFact({ totals, sessions, failureCost, unpricedModels }: Summary["usage"]): Fact {
  const label = "Cost at API prices";
  if (!totals) return { label, value: NOT_RECORDED };
  const priced = totals.cost !== null;
  const details = [
    `${brief(tokensIn(totals))} tokens in ${counted(sessions, "session")}`,
    ...priced && failureCost !== null ? [`${dollars(failureCost)} on failures`] : [],
    ...priced && unpricedModels.length > 0
      ? [`${counted(unpricedModels.length, "model")} not priced`]
      : [],
  ];
  const mark = priced && unpricedModels.length > 0 ? "+" : "";
  return { label, value: dollars(totals.cost) + mark, detail: details.join(", ") };
}

function contextFact({ characters, ownCharacters }: Summary["context"]): Fact {
  const detail = characters > 0 ? `${whole(ownCharacters)} of them compound's` : undefined;
  return {
    label: "Always loaded",
    value: characters > 0 ? counted(characters, "character") : "nothing of yours",
    detail,
  };
}

function firstOf(
  decisions: Summary["decisions"],
  most: number,
  { flags, all }: ReportInputs,
): SuggestedStep[] {
  if (decisions.length <= most) return decisions;
  const left = decisions.slice(most - 1);
  const reason = `There are ${whole(left.length)} more, starting with those in`;
  const { report } = left[0]!;
  const history = flags.history.filter((flag) => READ_HISTORY.has(report) || flag === "--sample");
  const span = all && report === "usage" ? ["--all"] : [];
  const command = ["compound report", report, ...span, ...history, ...flags.filter].join(" ");
  return [...decisions.slice(0, -left.length), { reason, command }];
}
