/** The themes report, in words. */

import { counted, oneLine, shorten } from "../../lib/base/text.ts";
import { updateThemes } from "../../lib/learn/queue/themes.ts";
import {
  type KeptTheme,
  type Saying,
  type ThemesReport,
  themesReport,
} from "../../lib/report/themes.ts";
import { NOT_RECORDED, period, span, whole } from "../base/figures.ts";
import { type LabelOf, projectLabels } from "../base/layout.ts";
import type { Report, ReportInputs } from "./report.ts";
import { timelineAround } from "./timeline.ts";
import { type Card, type Fact, note, type Table } from "./view.ts";

const METHOD = note(
  "Changes are 95% intervals. Before and after shows no cause, since a theme is kept just " +
    "when it has been common. A chore goes on being asked for: look at whether its skill fires.",
);

const NEVER_TYPED = note(
  "A theme that is shown without your words has no prompt in this history, as when " +
    "history.prompts is off. If it was found in other transcripts, name them:",
  "compound report themes --transcripts DIR",
);

const NONE_KEPT = "No theme has a skill or a rule yet. To see what you keep typing:";

export const THEMES: Report<ThemesReport> = {
  gather({ stores, filter, flags }) {
    updateThemes(stores);
    return themesReport(stores, filter, learnCommand(flags));
  },
  describe: ({ since, kept, decisions }, { filter, flags }) => ({
    title: "Themes",
    scope: period(since, filter.project),
    blocks: kept.length > 0
      ? [
        ...themeCards(kept),
        ...kept.some(({ text }) => text === null) ? [NEVER_TYPED] : [],
        METHOD,
      ]
      : [note(NONE_KEPT, learnCommand(flags))],
    decisions,
  }),
};

function learnCommand({ history }: ReportInputs["flags"]): string {
  return ["compound learn", ...history].join(" ");
}

/** One row for each theme, for the summary. */
export function themeTable(kept: readonly KeptTheme[]): Table {
  const figure = ({ perSession }: Saying): string => perSession?.toFixed(2) ?? "-";
  return {
    kind: "table",
    columns: ["Typed per session", "Before", "After", "Skill fired"],
    rows: kept.map((theme) => [
      shorten(titleOf(theme), 50),
      figure(theme.before),
      figure(theme.after),
      !theme.fired
        ? "(a rule)"
        : theme.fired.of
        ? `${theme.fired.count} of ${theme.fired.of}`
        : "-",
    ]),
  };
}

function titleOf({ text, lessonText }: KeptTheme): string {
  return oneLine(text === null ? lessonText : `"${shorten(text, 160)}"`);
}

function themeCards(kept: readonly KeptTheme[]): Card[] {
  const labelOf = projectLabels(kept);
  return kept.map((theme) => themeCard(theme, labelOf));
}

function themeCard(theme: KeptTheme, labelOf: LabelOf): Card {
  const { lesson, lessonText, tier, project, kept, skill, before, after, interval } = theme;
  const change = interval ? `change ${span(interval, 1, 2)}` : undefined;
  const noneAfter = before.perSession === null ? NOT_RECORDED : "no session since";
  return {
    kind: "card",
    title: titleOf(theme),
    about: [lesson, skill ? "skill" : tier, labelOf(project), `kept ${kept}`].join(" · "),
    ...verdictOf(theme),
    facts: [
      skill ? { label: "Skill", value: skill } : { label: "Rule", value: lessonText },
      { label: "Before", value: sayingText(before, NOT_RECORDED), detail: matchedText(before) },
      { label: "After", value: sayingText(after, noneAfter), detail: change },
      ...firedFact(theme),
    ],
    timeline: timelineAround(kept, { before: before.days, after: after.days }, {
      noun: "Prompts",
      moment: skill ? "skill kept" : "rule kept",
    }),
  };
}

function verdictOf({ fired, verdict, after }: KeptTheme): Pick<Card, "verdict" | "tone"> {
  if (verdict === "not recorded") return { verdict, tone: "plain" };
  if (fired?.of === 0 && after.sessions.of > 0) {
    return { verdict: "not asked for since", tone: "plain" };
  }
  if (fired?.of) {
    const tone = fired.count * 2 >= fired.of ? "good" : "bad";
    return { verdict: `skill fired in ${fired.count} of ${counted(fired.of, "session")}`, tone };
  }
  if (verdict === "better") return { verdict: "typed less than before", tone: "good" };
  if (verdict === "worse") return { verdict: "typed more than before", tone: "bad" };
  return { verdict, tone: "plain" };
}

function sayingText({ prompts, sessions, perSession }: Saying, none: string): string {
  if (perSession === null) return none;
  const counts = `${whole(prompts)} in ${counted(sessions.of, "session")}`;
  return `${perSession.toFixed(2)} a session (${counts})`;
}

/** Why the count is above the one that `learn` and the queue give. */
function matchedText({ prompts, matchedOnly }: Saying): string | undefined {
  if (matchedOnly === 0) return undefined;
  return `${whole(prompts - matchedOnly)} grouped in the theme, and ${whole(matchedOnly)} more ` +
    "that its trigger matches";
}

function firedFact({ skill, typedCalls }: KeptTheme): Fact[] {
  return typedCalls
    ? [{ label: "By name", value: `/${skill}, ${counted(typedCalls, "time")}` }]
    : [];
}
