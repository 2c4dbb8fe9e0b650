/** Taking a frontmatter value as the kind of thing that its key calls for. */

import { nearest } from "../../base/nearest.ts";
import { dayOf } from "../../base/text.ts";
import type { Field, Value } from "./frontmatter.ts";
import { LineError } from "./problem.ts";

/** A key without what people vary: letter case, joining marks and the plural. */
function stem(key: string): string {
  return key.toLowerCase().replace(/[\s_-]/g, "").replace(/(?<=x)es$|s$/, "");
}

/** The one of `keys` that was typed, in any spelling. */
function keyAmong<Key extends string>(keys: readonly Key[], typed: string): Key | undefined {
  return keys.find((key) => stem(key) === stem(typed));
}

/** Fields by their keys. A key that is unknown or repeated would be lost in silence, and is refused. */
export function byKey<Key extends string>(
  fields: readonly Field[],
  keys: readonly Key[],
): Partial<Record<Key, Field>> {
  const found: Partial<Record<Key, Field>> = {};
  for (const field of fields) {
    const key = keyAmong(keys, field.key);
    if (!key) {
      const guess = nearest(field.key.toLowerCase(), keys);
      const nextStep = guess
        ? `Did you mean "${guess}"?`
        : `Use one of: ${keys.join(", ")}. If a newer version wrote it, run \`compound update\``;
      throw new LineError(field.line, `Unknown key "${field.key}"`, nextStep);
    }
    const earlier = found[key];
    if (earlier) {
      const cause = `"${key}" is on line ${earlier.line} already`;
      throw new LineError(field.line, cause, "Give it once, with a list if it has several values");
    }
    found[key] = field;
  }
  return found;
}

export function textOf({ line, text }: Value): string {
  if (text !== undefined) return text;
  throw new LineError(line, "This should be one piece of text", "Put it on one line, in quotes");
}

/** A list, for which a single value will do. With a `separator`, so will a line of several. */
export function listOf(value: Value | undefined, separator?: RegExp): Value[] {
  if (!value || value.text === "") return [];
  const pieces = separator && value.text?.split(separator);
  return value.items ?? pieces?.map((text) => ({ line: value.line, text })) ?? [value];
}

export function choiceOf<Choice extends string>(
  { key, value }: Field,
  choices: readonly Choice[],
): Choice {
  const typed = textOf(value);
  const choice = choices.find((each) => each === typed.toLowerCase());
  if (choice) return choice;
  throw new LineError(
    value.line,
    `"${key}" cannot be "${typed}"`,
    `Use one of: ${choices.join(", ")}`,
  );
}

export function switchOf(field: Field): boolean {
  return ["true", "yes", "on"].includes(
    choiceOf(field, ["true", "false", "yes", "no", "on", "off"]),
  );
}

/** Noon of a day, so that it reads as that day whatever the time zone's summer time does. */
export function dateOf(value: Value): number {
  const typed = textOf(value);
  const [, ...parts] = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ].*)?$/.exec(typed) ?? [];
  const day = parts.map((part) => part.padStart(2, "0")).join("-");
  const time = Date.parse(`${day}T12:00`);
  if (!Number.isNaN(time) && dayOf(time) === day) return time;
  throw new LineError(value.line, `The date cannot be "${typed}"`, "Write it as 2026-01-31");
}
