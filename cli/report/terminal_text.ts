/** Drawing a report for a terminal, in 80 columns. Only a command is never broken, so it can be copied. */

import type { SuggestedStep } from "../../lib/base/suggested_step.ts";
import { oneLine } from "../../lib/base/text.ts";
import { invocation } from "../base/invocation.ts";
import { columns, styled } from "../base/terminal.ts";
import { fitToWidth, grid, widest, wrapped } from "./grid.ts";
import type { Bars, Block, Card, Fact, Timeline, Tone, View } from "./view.ts";

const WIDEST = 80;
const LONGEST_BAR = 28;
const LEVELS = "▁▂▃▄▅▆▇█";
const COLOURS = { good: "green", bad: "red", plain: "cyan" } as const satisfies Record<
  Tone,
  string
>;

export function terminalText(view: View, width = Math.min(columns(), WIDEST)): string {
  const head = [styled("bold", view.title), ...dim(wrapped(view.scope, width))];
  const blocks = view.blocks.map((block) => linesOf(block, width));
  return [head, ...blocks, decisionLines(view.decisions, width)]
    .filter((lines) => lines.length > 0).map((lines) => lines.join("\n")).join("\n\n");
}

function linesOf(block: Block, width: number): string[] {
  switch (block.kind) {
    case "facts":
      return [...titled(block.title), ...factLines(block.facts, width)];
    case "table": {
      const [header = "", ...rows] = grid([block.columns, ...block.rows], width);
      return [styled("bold", header), ...rows];
    }
    case "bars":
      return [...titled(block.title), ...barLines(block, width)];
    case "series":
      return [];
    case "card":
      return cardLines(block, width);
    case "note": {
      const lines = wrapped(block.text, width);
      return block.command ? [...lines, `  ${commandText(block.command)}`] : dim(lines);
    }
  }
}

function titled(title: string | undefined): string[] {
  return title === undefined ? [] : [styled("bold", title)];
}

function dim(lines: readonly string[]): string[] {
  return lines.map((line) => styled("dim", line));
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

function factLines(facts: readonly Fact[], width: number): string[] {
  const margin = widest(facts.map(({ label }) => label)) + 2;
  return facts.flatMap(({ label, value, detail }) =>
    wrapped(detail ? `${value}; ${detail}` : value, width - margin)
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
    ...wrapped(title, width).map((line) => styled("bold", line)),
    ...indented([
      ...dim(wrapped(about, width - 2)),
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
    ) => [...wrapped(`${reason}:`, width), `  ${commandText(command)}`]),
  ];
}

function commandText(command: string): string {
  return styled("cyan", oneLine(command).replace(/^compound(?= )/, invocation));
}
