/** Showing a change on disk before it is made. */

import { structuredPatch } from "diff";
import { type JsonChange, jsonChanges } from "../../lib/base/files/json_changes.ts";
import { lastSegment, relativeTo } from "../../lib/base/paths.ts";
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
const LONGEST_IN_PLACE = 120;

const SETTINGS_PARTS: Record<string, string> = {
  hooks: "hooks",
  permissions: "allow rules",
  statusLine: "the status line",
};

/** The changes in a few lines: one for each file, or for each folder in the host's directory. */
export function summaryLines(changes: readonly FileChange[], host: string): string[] {
  const placeOf = ({ path, text }: FileChange): string => {
    const [top] = (!text && relativeTo(host, path) || "").split("/");
    return top ? `${host}/${top}` : path;
  };
  return [...Map.groupBy(changes, placeOf)].map(([path, group]) => {
    const action = group.every((each) => each.action === group[0]!.action)
      ? group[0]!.action
      : "change";
    return heading({ action, path, what: [...new Set(group.flatMap(contentOf))].join(", ") });
  });
}

function contentOf({ path, what, text }: FileChange): string[] {
  if (/^an? (?:skill|agent)$/.test(what)) return [lastSegment(path).replace(/\.md$/, "")];
  const values = text && path.endsWith(".json")
    ? changesBetween(text.before ?? "", text.after ?? "")
    : [];
  return values.length > 0 ? values.map(({ path }) => SETTINGS_PARTS[path[0]!] ?? what) : [what];
}

function heading({ action, path, what }: FileChange): string {
  return `${styled(ACTION_STYLES[action], action)} ${path} ${styled("dim", `(${what})`)}`;
}

/** A change's heading, and for a file of the person's exactly what it gains and loses. */
export function changeLines(change: FileChange): string[] {
  const { path, text } = change;
  if (!text) return [heading(change)];
  const { before = "", after = "" } = text;
  const values = path.endsWith(".json") ? valueLines(before, after) : [];
  const lines = (values.length > 0 ? values : diffLines(before, after))
    .map((line) => `  ${styled(SIGN_STYLES[line[0]!] ?? "dim", maskSecrets(line))}`);
  return [heading(change), ...lines];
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
