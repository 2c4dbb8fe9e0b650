/** Tolerant access to JSON that somebody else wrote. A wrong type reads as a missing value. */

export type JsonObject = Readonly<Record<string, unknown>>;

const EMPTY: JsonObject = Object.freeze({});

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : EMPTY;
}

export function asText(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

export function asCount(value: unknown): number {
  return typeof value === "number" && Number.isSafeInteger(value) && value > 0 ? value : 0;
}

/** The object that `text` holds, or undefined if it holds anything else. */
export function parseObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

const JSON_STRING = /("[^"\\]*(?:\\.[^"\\]*)*")(?=(\s*:)?)/g;

/**
 * Changes a text or, if it is JSON, each string in it, at any depth of escaping. `change` is told the
 * key under which a string stands, and undefined if the string is a key itself.
 */
export function mapStrings(
  text: string,
  change: (text: string, key: string | undefined) => string,
  key = "",
): string {
  if (!/^[[{]/.test(text) || !isJson(text)) return change(text, key);
  return text.replace(JSON_STRING, (literal, _, colon?: string) => {
    const before: string = JSON.parse(literal);
    const after = colon ? change(key = before, undefined) : mapStrings(before, change, key);
    return after === before ? literal : JSON.stringify(after);
  });
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
