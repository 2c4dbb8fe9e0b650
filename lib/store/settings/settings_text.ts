/** The text of the settings file, read alike by hooks and commands. */

import { type JsonObject, parseObject } from "../../base/json.ts";

// Each matches strings too, so that what is inside one stays.
const COMMENT = /("(?:\\.|[^"\\\n])*")|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;
const LAST_COMMA = /("(?:\\.|[^"\\\n])*")|,(?=\s*[}\]])/g;

/** Undefined unless it is an object. Comments and trailing commas are fine, as in an editor's JSON. */
export function parseSettingsText(text: string): JsonObject | undefined {
  return parseObject(text.trim() || "{}") ??
    parseObject(text.replace(COMMENT, "$1").replace(LAST_COMMA, "$1").trim() || "{}");
}
