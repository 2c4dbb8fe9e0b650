/** Showing a change on disk before it is made. */

import { structuredPatch } from "diff";
import { type JsonChange, jsonChanges } from "../../lib/base/files/json_changes.ts";
import { maskSecrets } from "../../lib/base/secrets.ts";
import type { FileChange } from "../../lib/setup/install/step.ts";
import { styled } from "../base/terminal.ts";

const ACTION_STYLES = { create: "green", change: "yellow", remove: "red" } as const;
const SIGN_STYLES: Record<string, "green" | "red" | "cyan"> = {
  "+": "green",
  "-": "red",
  "@": "cyan",
};

/** A longer string is spelled out once, below the lines that have it. */
const LONGEST_IN_PLACE = 200;

/** A change's heading, and for a file of the person's exactly what it gains and loses. */
export function changeLines({ action, path, what, text }: FileChange): string[] {
  const heading = `${styled(ACTION_STYLES[action], action)} ${path} ${styled("dim", `(${what})`)}`;
  if (!text) return [heading];
  const { before = "", after = "" } = text;
  const values = path.endsWith(".json") ? valueLines(before, after) : [];
  const lines = (values.length > 0 ? values : diffLines(before, after))
    .map((line) => `  ${styled(SIGN_STYLES[line[0]!] ?? "dim", maskSecrets(line))}`);
  return [heading, ...lines];
}

function diffLines(before: string, after: string): string[] {
  const { hunks } = structuredPatch("", "", before, after, "", "", { context: 2 });
  return hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines.map((line) => line.replace(/\r$/, "")),
  ]);
}

/** One line for each place, where a diff takes ten lines for each hook and repeats its command. */
function valueLines(before: string, after: string): string[] {
  const labels = new Map<string, string>();
  const toLabel = (_key: string, value: unknown): unknown => {
    if (typeof value !== "string" || value.length <= LONGEST_IN_PLACE) return value;
    return labels.getOrInsert(value, `<${labels.size + 1}>`);
  };
  const lines = changesBetween(before, after).map(({ sign, path, inList, values }) => {
    const shown = values.map((value) => JSON.stringify(value, toLabel));
    return `${sign} ${path.join(".")}${inList ? "[]" : ""}: ${shown.join(", ")}`;
  });
  return [...lines, ...[...labels].map(([value, label]) => `${label} is ${value}`)];
}

function changesBetween(before: string, after: string): JsonChange[] {
  try {
    // Trimming takes a byte order mark too.
    return jsonChanges(JSON.parse(before.trim() || "{}"), JSON.parse(after.trim() || "{}"));
  } catch (error) {
    if (error instanceof SyntaxError) return [];
    throw error;
  }
}
