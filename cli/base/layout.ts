/** Laying text out for a terminal. */

import { lastSegment } from "../../lib/base/paths.ts";
import { columns } from "./terminal.ts";

const WIDEST = 100;

// Its tables of character widths take 20 ms to load, which output to a pipe need not pay.
const wrap = Deno.stdout.isTerminal() ? (await import("wrap-ansi")).default : undefined;

/** `text` behind an indent. It is wrapped for a terminal only, so that a pipe gets whole lines. */
export function paragraph(text: string, indent = 0): string {
  const width = Math.max(Math.min(columns(), WIDEST) - indent, 20);
  const wrapped = wrap?.(text, width, { hard: true }) ?? text;
  return wrapped.replace(/^/gm, " ".repeat(indent));
}

/** Rows of cells in aligned columns. The last column may be of any width. */
export function alignColumns(
  rows: readonly (readonly string[])[],
  pad: "padEnd" | "padStart" = "padEnd",
): string[] {
  const widths = (rows[0] ?? []).map((_, column) =>
    Math.max(...rows.map((row) => row[column]?.length ?? 0))
  );
  return rows.map((row) =>
    row.map((cell, column) => cell[pad](widths[column]!)).join("  ").trimEnd()
  );
}

/** Aligned rows behind an indent, whose last cell is prose and wraps within its column. */
export function describeRows(rows: readonly (readonly string[])[], indent = 0): string[] {
  const starts = alignColumns(rows.map((row) => [...row.slice(0, -1), "|"]));
  return rows.flatMap((row, index) => {
    const start = " ".repeat(indent) + starts[index]!.slice(0, -1);
    return (start + paragraph(row.at(-1)!, start.length).slice(start.length)).split("\n");
  });
}

export function megabytes(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${Math.round(bytes / 1e6)} MB`;
}

/** A short name for where something holds. */
export function projectLabel(project: string | null): string {
  return project === null ? "all projects" : lastSegment(project) || "no project";
}

export type LabelOf = typeof projectLabel;

/** Labels for the projects of a list. Those of one name get enough of their paths to differ. */
export function projectLabels(
  items: readonly { project: string | null }[],
): LabelOf {
  const byName = Map.groupBy(new Set(items.map(({ project }) => project)), projectLabel);
  return (project) => {
    const others = byName.get(projectLabel(project))?.filter((other) => other !== project) ?? [];
    if (!project || others.length === 0) return projectLabel(project);
    let start = project.length;
    do start = project.lastIndexOf("/", start - 1); while (
      start > 0 && others.some((other) => other?.endsWith(project.slice(start)))
    );
    return start > 0 ? project.slice(start + 1) : project;
  };
}
