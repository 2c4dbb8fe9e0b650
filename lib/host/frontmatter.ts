/** Frontmatter as the host reads it, which is both looser and stricter than YAML. */

import { parseDocument } from "yaml";
import { asObject, type JsonObject } from "../base/json.ts";

/** The first three dashes end it, even in the middle of a line. */
const FRONTMATTER = /^(\uFEFF?---\s*\n)([^]*?)---\s*/;
const TOP_LEVEL_FIELD = /^([A-Za-z_-]+):[ \t]+(\S.*?)[ \t]*$/gm;
const SPECIAL = /[{}[\]*&#!|>%@`]|: /;
const QUOTED = /^(["']).*\1$/;
const LEADING_COMMA = /^( *[\w-]+):[ \t]+(,.*)$/gm;
/** Faults that the host's parser does not mind. */
const OVERLOOKED = new Set(["DUPLICATE_KEY", "KEY_OVER_1024_CHARS"]);

/** What YAML does not allow. Lines count from the top of the file. */
export interface YamlFault {
  line: number;
  reason: string;
}

export interface Frontmatter {
  fields: JsonObject;
  body: string;
  /** `forgiven` is read in spite of a fault. `broken` loses every field. */
  reading: "absent" | "sound" | "forgiven" | "broken";
  /** The text between the dashes. */
  yaml: string;
  fault?: YamlFault;
}

/** A Markdown file's fields and body. Faulty YAML gets one repair, and is void if that fails. */
export function splitFrontmatter(text: string): Frontmatter {
  const [whole, opening = "", written = ""] = FRONTMATTER.exec(text) ?? [];
  if (whole === undefined) return { fields: {}, body: text, reading: "absent", yaml: "" };
  const yaml = written.replaceAll("\r\n", "\n");
  const rest = { body: text.slice(whole.length), yaml };
  const { value, fault } = parseYaml(yaml);
  if (!fault) return { ...rest, fields: asObject(value), reading: "sound" };

  const read = [yaml, repairYaml(yaml)].map((source) =>
    parseYaml(loosenYaml(source), { lenient: true })
  )
    .find((attempt) => !attempt.fault);
  return {
    ...rest,
    fields: asObject(read?.value),
    reading: read ? "forgiven" : "broken",
    fault: { ...fault, line: fault.line + opening.split("\n").length - 1 },
  };
}

/** Unlike YAML, the host's parser takes a value that begins with a comma, and a line of tabs. */
function loosenYaml(yaml: string): string {
  return yaml.replace(LEADING_COMMA, quote).replace(/^[ \t]+$/gm, "");
}

/** The repair also quotes the `>` or `|` that opens a block, which is then beyond saving. */
function repairYaml(yaml: string): string {
  return yaml
    .replace(TOP_LEVEL_FIELD, (line, key: string, value: string) => {
      const isList = /^\[.*\]$/.test(value) && !parseYaml(value).fault;
      return SPECIAL.test(value) && !QUOTED.test(value) && !isList ? quote(line, key, value) : line;
    })
    .replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length));
}

function quote(_line: string, key: string, value: string): string {
  return `${key}: ${JSON.stringify(value)}`;
}

function parseYaml(yaml: string, { lenient = false } = {}): { value?: unknown; fault?: YamlFault } {
  if (yaml.includes("\0")) return { fault: { line: 1, reason: "It holds a null character" } };
  const document = parseDocument(yaml, { logLevel: "error", merge: true });
  const error = document.errors.find(({ code }) => !(lenient && OVERLOOKED.has(code)));
  if (error) {
    const reason = error.message.replace(/ at line \d+[^]*/, "");
    return { fault: { line: error.linePos?.[0].line ?? 1, reason } };
  }
  try {
    return { value: document.toJS() };
  } catch {
    // An alias that leads nowhere, or too far, is found only now.
    return { fault: { line: 1, reason: "A value that begins with * is taken for an alias" } };
  }
}
