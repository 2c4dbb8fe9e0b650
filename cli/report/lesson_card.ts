/** One lesson's results, in words. */

import type { Interval } from "../../lib/base/statistics.ts";
import { counted } from "../../lib/base/text.ts";
import {
  type Comparison,
  type DayCount,
  type FailureRate,
  type RecoveryCost,
  verdictOn,
} from "../../lib/report/effect.ts";
import type { DeliveryTotals, LessonResult } from "../../lib/report/lessons.ts";
import { NOT_RECORDED, span, whole } from "../base/figures.ts";
import type { LabelOf } from "../base/layout.ts";
import { timelineAround } from "./timeline.ts";
import type { Card, Fact, Timeline } from "./view.ts";

export function lessonCard(lesson: LessonResult, labelOf: LabelOf): Card {
  const { id, tier, project, text, created, suspended, verdict, failures, recovery, holdout } =
    lesson;
  const about = [
    id,
    suspended ? `suspended ${tier}` : tier,
    labelOf(project),
    `kept ${created}`,
  ];
  const unmeasured = {
    label: "Failures",
    value: NOT_RECORDED,
    detail: "no recorded error matches its triggers",
  };
  return {
    kind: "card",
    title: text,
    about: about.join(" · "),
    verdict: verdictText(lesson),
    tone: verdict === "better" ? "good" : verdict === "worse" ? "bad" : "plain",
    facts: [
      ...holdout ? [recoveryFact("Holdout", holdout, ["without", "with"])] : [],
      ...recovery ? [recoveryFact("To recover", recovery, ["before", "after"])] : [],
      failures ? failureFact(failures) : unmeasured,
      deliveryFact(lesson),
    ],
    timeline: timelineOf(lesson),
  };
}

/** A verdict names its measure: a reminder shortens a recovery, and prevents no failure. */
function verdictText({ verdict, basis, failures }: LessonResult): string {
  if (verdict !== "better" && verdict !== "worse") return verdict;
  const [speed, amount] = verdict === "better" ? ["faster", "fewer"] : ["slower", "more"];
  if (basis === "holdout") return `${speed} recovery with it than without`;
  const inFailures = failures?.interval && verdictOn([failures.interval]) === verdict;
  return `${inFailures ? `${amount} failures` : `${speed} recovery`} than before`;
}

/** The outcomes that occurred, with their counts. */
function outcomesText({ outcomes }: DeliveryTotals): string {
  return Object.entries(outcomes).filter(([, count]) => count > 0)
    .map(([outcome, count]) => `${whole(count)} ${outcome}`).join(", ");
}

function deliveryFact(lesson: LessonResult): Fact {
  const { tier, deliveries, withheld, characters } = lesson;
  const label = "Delivered";
  if (tier === "note" && deliveries === 0) return { label, value: "with every session, as a note" };
  const held = withheld > 0 ? `, withheld ${whole(withheld)}` : "";
  if (deliveries === 0) return { label, value: `not yet${held}` };
  const value = `${counted(deliveries, "time")}${held}: ${outcomesText(lesson)}`;
  return { label, value, detail: counted(characters, "character") };
}

function changeText(interval: Interval | null, unit: "calls" | "points"): string {
  if (!interval) return "too few to tell";
  return `change ${unit === "calls" ? span(interval, 1, 1) : span(interval, 100, 0)} ${unit}`;
}

function recoveryFact(
  label: string,
  compared: Comparison<RecoveryCost>,
  names: [string, string],
): Fact {
  const side = ({ calls, sessions }: RecoveryCost, name: string): string =>
    calls === null
      ? `none seen ${name}`
      : `${calls.toFixed(1)} calls ${name} (${counted(sessions, "session")})`;
  return {
    label,
    value: `${side(compared.without, names[0])}, ${side(compared.with, names[1])}`,
    detail: changeText(compared.interval, "calls"),
  };
}

function failureFact(compared: Comparison<FailureRate>): Fact {
  const side = ({ failures, sessions: { count, of } }: FailureRate, name: string): string =>
    of === 0
      ? `${NOT_RECORDED} ${name}`
      : `${whole(failures)} ${name} (in ${whole(count)} of ${counted(of, "session")})`;
  return {
    label: "Failures",
    value: `${side(compared.without, "before")}, ${side(compared.with, "after")}`,
    detail: changeText(compared.interval, "points"),
  };
}

function timelineOf({ failures, from, created }: LessonResult): Timeline | undefined {
  if (!failures || from === null) return undefined;
  const days = (side: FailureRate): DayCount[] =>
    side.days.map(({ day, failures: count }) => ({ day, count }));
  const sides = { before: days(failures.without), after: days(failures.with), from };
  return timelineAround(created, sides, { noun: "Failures", moment: "lesson kept" });
}
