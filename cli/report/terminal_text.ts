/** Drawing a report for a terminal, in 80 columns. Only a command is never broken, so it can be copied. */

import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import type { SuggestedStep } from "../../lib/base/suggested_step.ts";
import { oneLine } from "../../lib/base/text.ts";
import { invocation } from "../base/invocation.ts";
import { alignColumns } from "../base/layout.ts";
import { columns, styled } from "../base/terminal.ts";
import type { Bars, Block, Card, Fact, Timeline, Tone, View } from "./view.ts";

const WIDEST = 80;
const NARROWEST_NAME = 8;
const LONGEST_BAR = 28;
const LEVELS = "▁▂▃▄▅▆▇█";
const COLOURS = { good: "green", bad: "red", plain: "cyan" } as const satisfies Record<
  Tone,
  string
>;

export function terminalText(view: View, width = Math.min(columns(), WIDEST)): string {
  const head = [styled("bold", view.title), ...dim(wrapLines(view.scope, width))];
  const blocks = view.blocks.map((block) => linesOf(block, width));
  return [head, ...blocks, decisionLines(view.decisions, width)]
    .filter((lines) => lines.length > 0).map((lines) => lines.join("\n")).join("\n\n");
}

function linesOf(block: Block, width: number): string[] {
  switch (block.kind) {
    case "facts":
      return [...titleLines(block.title), ...factLines(block.facts, width)];
    case "table": {
      const [header = "", ...rows] = grid([block.columns, ...block.rows], width);
      return [styled("bold", header), ...rows];
    }
    case "bars":
      return [...titleLines(block.title), ...barLines(block, width)];
    case "series":
      return [];
    case "card":
      return cardLines(block, width);
    case "note": {
      const lines = wrapLines(block.text, width);
      return block.command ? [...lines, `  ${commandText(block.command)}`] : dim(lines);
    }
  }
}

function titleLines(title: string | undefined): string[] {
  return title === undefined ? [] : [styled("bold", title)];
}

function dim(lines: readonly string[]): string[] {
  return lines.map((line) => styled("dim", line));
}

function indent(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

function factLines(facts: readonly Fact[], width: number): string[] {
  const margin = widest(facts.map(({ label }) => label)) + 2;
  return facts.flatMap(({ label, value, detail }) =>
    wrapLines(detail ? `${value}; ${detail}` : value, width - margin)
      .map((line, index) => fitToWidth(index === 0 ? label : "", margin) + line)
  );
}

function barLines({ bars }: Bars, width: number): string[] {
  const cells = Math.min(LONGEST_BAR, Math.floor(width / 3));
  const rows = grid(bars.map(({ label, text }) => [label, text]), width - cells - 2);
  const most = Math.max(...bars.map(({ amount }) => amount));
  return bars.map(({ amount, tone = "plain" }, index) => {
    const bar = amount > 0 ? "█".repeat(Math.round(cells * amount / most)) || "▏" : "";
    return bar ? `${rows[index]}  ${styled(COLOURS[tone], bar)}` : rows[index]!;
  });
}

function cardLines(
  { title, about, verdict, tone, facts, timeline }: Card,
  width: number,
): string[] {
  return [
    ...wrapLines(title, width).map((line) => styled("bold", line)),
    ...indent([
      ...dim(wrapLines(about, width - 2)),
      styled(COLOURS[tone], verdict),
      ...factLines(facts, width - 2),
      ...timeline ? [timelineText(timeline)] : [],
    ]),
  ];
}

function timelineText({ before, after, labels: [start, , end] }: Timeline): string {
  const most = Math.max(...before, ...after);
  const spark = (counts: readonly number[]): string =>
    counts.map((count) => count === 0 ? "·" : LEVELS[Math.ceil(LEVELS.length * count / most) - 1])
      .join("");
  return `${styled("dim", start)} ${spark(before)}${styled("cyan", "│")}${spark(after)} ${
    styled("dim", end)
  }`;
}

function decisionLines(decisions: readonly SuggestedStep[], width: number): string[] {
  if (decisions.length === 0) return ["Nothing needs a decision."];
  return [
    styled("bold", "Needs a decision"),
    ...decisions.flatMap((
      { reason, command },
    ) => [...wrapLines(`${reason}:`, width), `  ${commandText(command)}`]),
  ];
}

function commandText(command: string): string {
  return styled("cyan", oneLine(command).replace(/^compound(?= )/, invocation));
}

function widest(texts: readonly string[]): number {
  return texts.reduce((most, text) => Math.max(most, stringWidth(text)), 0);
}

/** `text` in exactly `width` columns. A long one loses its middle, as paths differ at both ends. */
function fitToWidth(text: string, width: number): string {
  const shown = stringWidth(text) > width ? withoutMiddle(text, width) : text;
  return shown + " ".repeat(Math.max(width - stringWidth(shown), 0));
}

function withoutMiddle(text: string, width: number): string {
  const letters = Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
  for (let kept = Math.min(width, letters.length) - 1;; kept--) {
    const head = Math.floor(kept / 2);
    const cut = [...letters.slice(0, head), "…", ...letters.slice(letters.length - kept + head)]
      .join("");
    if (kept <= 0 || stringWidth(cut) <= width) return cut;
  }
}

function wrapLines(text: string, width: number): string[] {
  return wrapAnsi(oneLine(text), Math.max(width, NARROWEST_NAME), { hard: true }).split("\n");
}

/** Rows of a name and some figures, the figures flush right. A name is cut to fit. */
function grid(rows: readonly (readonly string[])[], width: number): string[] {
  const names = rows.map(([name = ""]) => oneLine(name));
  const figures = alignColumns(rows.map((row) => ["", ...row.slice(1).map(oneLine)]), "padStart");
  const room = Math.min(widest(names), Math.max(width - widest(figures), NARROWEST_NAME));
  return names.map((name, row) => (fitToWidth(name, room) + figures[row]).trimEnd());
}
