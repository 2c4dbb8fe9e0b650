/** How the report of an evaluation is shown in a terminal. */

import { oneLine } from "../../lib/base/text.ts";
import { isPositive } from "../../lib/skills/eval/score/decision.ts";
import { type Block, outlineOf } from "../../lib/skills/eval/score/outline.ts";
import type { Report } from "../../lib/skills/eval/score/report.ts";
import { alignColumns, paragraph } from "../base/layout.ts";
import { styled } from "../base/terminal.ts";

export function reportText(report: Report): string {
  const { decision } = report;
  const colour = decision === "inconclusive" ? "yellow" : isPositive(decision) ? "green" : "red";
  const title = styled(colour, report.summary);
  return [title, ...outlineOf(report).map(blockText)].join("\n\n");
}

function blockText(block: Block): string {
  if ("heading" in block) return styled("bold", block.heading);
  if ("text" in block) return paragraph(oneLine(block.text));
  if ("items" in block) return block.items.map((item) => paragraph(oneLine(item), 2)).join("\n");
  const [head = "", ...rows] = alignColumns(block.table.map((row) => row.map(oneLine)));
  return [styled("dim", head), ...rows].map((line) => `  ${line}`).join("\n");
}
