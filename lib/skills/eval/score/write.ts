/** Writing a report to a folder, as JSON and as Markdown. */

import { textFile, writeNewFolder } from "../../../base/files/tree.ts";
import { oneLine } from "../../../base/text.ts";
import { type Block, outlineOf } from "./outline.ts";
import type { Report } from "./report.ts";

/** Writes `report.json` and `report.md` into `directory`, which must not exist yet. */
export function writeReport(report: Report, directory: string): void {
  writeNewFolder(directory, [
    textFile("report.json", `${JSON.stringify(report, null, 2)}\n`),
    textFile("report.md", markdownOf(report)),
  ]);
}

export function markdownOf(report: Report): string {
  const blocks = [...outlineOf(report), { heading: "Evidence" }, { items: sources(report) }];
  return `# ${report.summary}\n\n${blocks.map(blockMarkdown).join("\n\n")}\n`;
}

function sources(report: Report): string[] {
  return [report, ...report.sealed ? [report.sealed] : []].flatMap(({ suite, arms }) => [
    `Suite ${suite.path}, ${suite.digest}`,
    ...Object.entries(arms).map(([name, { run, skill_digest }]) =>
      `Run of ${name}: ${run}${skill_digest ? `, skill ${skill_digest}` : ""}`
    ),
  ]);
}

function blockMarkdown(block: Block): string {
  if ("heading" in block) return `## ${block.heading}`;
  if ("text" in block) return literal(block.text);
  if ("items" in block) return block.items.map((item) => `- ${literal(item)}`).join("\n");
  const [head = [], ...rows] = block.table.map((row) => row.map(literal));
  return [head, head.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
}

/** `text` as Markdown that shows it and does nothing else: no tag, link, image, cell or list. */
function literal(text: string): string {
  return oneLine(text)
    // An underscore inside a word is no emphasis, and the claims stay searchable.
    .replace(/[\\`*[\]|~$@]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/)|(?<=www)\./giu, "\\$&")
    .replace(/[&<>]/g, (sign) => ({ "&": "&amp;", "<": "&lt;" })[sign] ?? "&gt;")
    .replace(/^[#+-](?=.)|(?<=^\d+)[.)]/, "\\$&");
}
