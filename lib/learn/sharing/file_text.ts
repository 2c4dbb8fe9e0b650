/** Writing a lesson file. */

import { stringify } from "yaml";
import { dayOf } from "../../base/text.ts";
import type { Lesson } from "../lessons/lesson.ts";
import { readFrontmatter } from "./frontmatter.ts";
import { type Example, type Key, KEYS } from "./lesson_file.ts";
import { byKey } from "./values.ts";

/** What a lesson file holds. */
export interface Content {
  lesson: Lesson;
  examples: readonly Example[];
}

// In single quotes or a block, a value would go on over lines that lenient reading may change.
const ONE_LINE_EACH = {
  lineWidth: 0,
  blockQuote: false,
  singleQuote: false,
  doubleQuotedAsJSON: true,
};

/** The text of a new lesson file. */
export function fileText(content: Content): string {
  const lines = KEYS.flatMap((key) => linesOf(key, content));
  return ["---", ...lines, "---", "", content.lesson.text, ""].join("\n");
}

/** A file's text with only what differs rewritten, so that its comments and its layout stay. */
export function reviseText(text: string, before: Content, after: Content): string {
  const eol = /\r?\n/.exec(text)?.[0] ?? "\n";
  const { fields, lastLine } = readFrontmatter(text);
  const present = byKey(fields, KEYS);
  const original = text.split(/\r?\n/);
  const indent = /^\s*/.exec(original[(fields[0]?.line ?? 0) - 1] ?? "")![0];
  // One slot for each line of the file, so that no change moves the lines of another.
  const slots = original.map((line) => [line]);
  for (const key of KEYS) {
    if (linesOf(key, before).join("\n") === linesOf(key, after).join("\n")) continue;
    const lines = linesOf(key, after).map((line) => indent + line);
    const field = present[key];
    if (field) slots.fill([], field.line - 1, field.lastLine)[field.line - 1] = lines;
    else slots[lastLine - 1]!.splice(-1, 0, ...lines);
  }
  if (before.lesson.text !== after.lesson.text) {
    slots.splice(lastLine, Infinity, ["", ...after.lesson.text.split("\n"), ""]);
  }
  return slots.flat().join(eol);
}

function linesOf(key: Key, { lesson, examples }: Content): string[] {
  const { id, created, tier, mode, why, triggers, conditions } = lesson;
  const probes = (fires: boolean): object[] =>
    examples.filter((example) => example.fires === fires).map(({ probe }) => probe);
  const values: Partial<Record<Key, unknown>> = {
    ...triggers,
    ...conditions,
    mode,
    id,
    date: dayOf(created),
    tier,
    why,
    signatures: triggers.signatures?.map(({ key, errorClass }) => ({ key, error: errorClass })),
    "must-fire": probes(true),
    "must-not-fire": probes(false),
  };
  const value = values[key];
  if (!value || Array.isArray(value) && value.length === 0) return [];
  return stringify({ [key]: value }, ONE_LINE_EACH).trimEnd().split("\n");
}
