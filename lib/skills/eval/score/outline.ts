/** A report in words, as blocks of plain text that Markdown and the terminal each lay out. */

import { counted } from "../../../base/text.ts";
import type { Configuration } from "../run/record.ts";
import type { Difference } from "./difference.ts";
import type { Report } from "./report.ts";
import type { Arm, ScoredCase, TrackReport } from "./track.ts";

export type Block =
  | { heading: string }
  | { text: string }
  | { items: string[] }
  /** The first row names the columns. */
  | { table: string[][] };

const AGREEMENTS = {
  agrees: "That agrees with the visible decision.",
  contradicts: "That contradicts the visible decision, which stands but did not carry over.",
  inconclusive: "That neither confirms nor contradicts the visible decision.",
};

/** Everything that follows the summary. */
export function outlineOf(report: Report): Block[] {
  const { sealed, claims, limits } = report;
  return [
    { text: report.reason },
    { text: `Decision: ${report.decision}` },
    { text: setting(report) },
    ...trackBlocks(report, "Cases"),
    ...sealed
      ? [
        ...trackBlocks(sealed, "Held-out cases"),
        { text: `Held out: ${sealed.decision}. ${sealed.reason} ${AGREEMENTS[sealed.agreement]}` },
      ]
      : [],
    { heading: "Claims" },
    {
      items: [
        `Proven: ${listText(claims.proven)}`,
        `Disproven: ${listText(claims.disproven)}`,
        `Unverified: ${listText(claims.unverified)}`,
        `Not run: ${listText(claims.not_run)}`,
        `Limits: ${listText(limits)}`,
      ],
    },
  ];
}

function setting({ skill, mode, reps, host, live, models }: Report): string {
  const what = `Skill ${skill}, mode ${mode}, ${counted(reps, "repetition")} of each case`;
  if (!live) return `${what}. The answers were replayed from fixtures: no model was measured.`;
  return `${what}, on ${host}${models.length > 0 ? ` with ${models.join(" and ")}` : ""}.`;
}

function trackBlocks({ cases, arms, comparator, difference }: TrackReport, title: string): Block[] {
  // The comparator comes first, so that a row reads from before to after.
  const names = (Object.keys(arms) as Configuration[]).toReversed();
  const rows = cases.map((one) => [
    one.id,
    one.plane,
    one.source,
    one.critical ? "yes" : "no",
    ...names.map((name) => resultCell(one, name)),
    ...comparator ? [one.change ?? ""] : [],
  ]);
  const head = ["case", "plane", "source", "critical", ...names, ...comparator ? ["change"] : []];
  const figures = names.map((name) => [name, ...armCells(arms[name]!)]);
  return [
    { heading: title },
    { table: [head, ...rows] },
    { table: [["arm", "passed", "unresolved", "turns", "tokens", "cost"], ...figures] },
    ...difference ? [{ text: differenceText(difference, comparator!) }] : [],
    ...notes("What did not pass:", cases, names, shortfalls),
    ...notes("Checks that did not count:", cases, names, uncounted),
  ];
}

function resultCell({ results }: ScoredCase, arm: Configuration): string {
  const { status, repetitions } = results[arm]!;
  const alike = repetitions.filter((one) => one.status === status).length;
  return alike < repetitions.length ? `${status} (${alike} of ${repetitions.length})` : status;
}

function armCells(
  { pass_rate: { count, of }, unresolved, turns, tokens, cost_usd }: Arm,
): string[] {
  return [
    of === 0 ? "-" : `${count} of ${of} (${Math.round(100 * count / of)}%)`,
    String(unresolved),
    turns?.toLocaleString("en") ?? "-",
    tokens?.toLocaleString("en") ?? "-",
    cost_usd === null ? "-" : `$${cost_usd.toFixed(cost_usd > 0 && cost_usd < 0.1 ? 4 : 2)}`,
  ];
}

function differenceText(difference: Difference, comparator: Configuration): string {
  const { estimate, interval: [low, high], cases } = difference;
  const signed = (points: number): string => `${points > 0 ? "+" : ""}${points}`;
  const over = counted(cases, comparator === "baseline" ? "case" : "execution case");
  return `Paired difference from ${comparator}, over ${over}: ` +
    `${signed(Math.round(100 * estimate))} points (95% interval ` +
    `${signed(Math.floor(100 * low))} to ${signed(Math.ceil(100 * high))}).`;
}

type Notes = (one: ScoredCase, arm: Configuration) => string[];

/** Each note stands once, after the cases and arms of which it is true. */
function notes(title: string, cases: ScoredCase[], arms: Configuration[], of: Notes): Block[] {
  const ofCases = cases.flatMap((one) => {
    const all = arms.flatMap((arm) => [...new Set(of(one, arm))].map((note) => ({ arm, note })));
    return [...Map.groupBy(all, ({ note }) => note)].map(([note, alike]) => (
      { id: one.id, rest: `${alike.map(({ arm }) => arm).join(" and ")}: ${note}` }
    ));
  });
  const items = [...Map.groupBy(ofCases, ({ rest }) => rest)].map(([rest, alike]) =>
    `${alike.map(({ id }) => id).join(", ")} in ${rest}`
  );
  return items.length > 0 ? [{ text: title }, { items }] : [];
}

function shortfalls({ results }: ScoredCase, arm: Configuration): string[] {
  return results[arm]!.repetitions.flatMap(({ reason }) => reason ?? []);
}

function uncounted({ results }: ScoredCase, arm: Configuration): string[] {
  return results[arm]!.repetitions.flatMap(({ checks }) => checks)
    .filter(({ evidence }) => evidence !== "objective")
    .map(({ kind, evidence, status, detail }) => `${kind} is ${evidence} (${status}): ${detail}`);
}

function listText(names: readonly string[]): string {
  return names.join(", ") || "none";
}
