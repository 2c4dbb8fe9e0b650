import { parseDocument } from "yaml";
import { asObject, type JsonObject } from "../json.ts";

const FRONTMATTER = /^\uFEFF?---[ \t]*\r?\n([^]*?)^---[ \t]*(?:\r?\n|$(?![^]))/m;
const PLAIN_WITH_COLON = /^([\w-]+): +([^\s"'[{|>].*: .*?)\r?$/gm;

/** A Markdown file as the host reads it: an unquoted colon is forgiven, and other faults void it. */
export function splitFrontmatter(text: string): { fields: JsonObject; body: string } {
  const found = FRONTMATTER.exec(text);
  if (found?.index !== 0) return { fields: {}, body: text };
  const yaml = found[1]!;
  const quoted = yaml.replace(
    PLAIN_WITH_COLON,
    (_, key, value) => `${key}: ${JSON.stringify(value)}`,
  );
  return { fields: fieldsOf(yaml) ?? fieldsOf(quoted) ?? {}, body: text.slice(found[0].length) };
}

function fieldsOf(yaml: string): JsonObject | undefined {
  const document = parseDocument(yaml, { logLevel: "silent", uniqueKeys: false });
  try {
    return document.errors.length === 0 ? asObject(document.toJS()) : undefined;
  } catch {
    // An alias that leads nowhere, or too far, is found only now.
    return undefined;
  }
}
