/** A JSON value as a regular expression, for a grader that cannot parse. */

import { isObject } from "../../base/json.ts";

/**
 * Matches a file that holds `value`, in any layout and any order of keys. It is nearly equality: it
 * takes a repeated key for a different one, and knows each number only in its shortest spelling.
 */
export function jsonPattern(value: unknown): string {
  return `^${spacedPattern(value)}$`;
}

function spacedPattern(value: unknown): string {
  return `\\s*${patternOf(value)}\\s*`;
}

function patternOf(value: unknown): string {
  if (typeof value === "string") return `"${value.replace(/[^\w ]/g, characterPattern)}"`;
  if (typeof value === "number") return numberPattern(value);
  if (Array.isArray(value)) return `\\[${value.map(spacedPattern).join(",") || "\\s*"}\\]`;
  if (!isObject(value)) return String(value);
  const members = Object.entries(value).map(([key, inner]) =>
    `${spacedPattern(key)}:${spacedPattern(inner)}`
  );
  if (members.length === 0) return "\\{\\s*\\}";
  return `\\{(?:(?:${members.join("|")})(?:,(?!\\})|(?=\\}))){${members.length}}\\}`;
}

/** Many writers end a whole number in `.0`, or pad a fraction. */
function numberPattern(value: number): string {
  const [digits = "", exponent] = String(value).split("e");
  const padded = digits.includes(".") ? `${digits.replace(".", "\\.")}0*` : `${digits}(?:\\.0+)?`;
  return exponent ? `${padded}[eE]${exponent.replace("+", "\\+?").replace(/\d/, "0*$&")}` : padded;
}

/** One UTF-16 unit, as itself or in either kind of escape. */
function characterPattern(unit: string): string {
  const hex = (one: string): string => one.charCodeAt(0).toString(16).padStart(4, "0");
  const short = JSON.stringify(unit).slice(1, -1);
  const forms = unit === "/" ? [unit, "\\/"] : [short.length === 2 ? short : unit];
  const plain = forms.map((form) => form.replace(/\W/g, (one) => `\\u${hex(one)}`));
  const escaped = hex(unit).replace(/[a-f]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
  return `(?:${plain.join("|")}|\\\\u${escaped})`;
}
