/** YAML frontmatter as people type it. Every value is text, and knows its line. */

import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import { printable } from "../../base/text.ts";
import { LineError } from "./problem.ts";

/** A value in each of the ways in which it can be taken. */
export interface Value {
  line: number;
  /** Also there for a single line that YAML takes for more than text, such as `fatal: no`. */
  text?: string;
  items?: Value[];
  fields?: Field[];
}

/** A key with its value, and the lines that the two take up. */
export interface Field {
  key: string;
  line: number;
  lastLine: number;
  value: Value;
}

export interface Frontmatter {
  fields: Field[];
  /** The line of the closing dashes. */
  lastLine: number;
  body: string;
}

const DASHES = /^-{3,}\s*$/;
/** A key or a dash, then a value that starts as no quoted text, list or block does. */
const PLAIN_VALUE = /^(\s*(?:- +)?[\w-]+ *: +|\s*- +)([^\s"'[|>].*?)(\s+#.*|\s*)$/;
/** What YAML cannot take as plain text, though people mean it so. */
const NEEDS_QUOTES = /^[*&!%@`{]|:(?:\s|$)/;

/** Splits a file into the fields of its frontmatter and the text below. */
export function readFrontmatter(text: string): Frontmatter {
  const lines = printable(text).replace(/^\uFEFF/, "").split("\n");
  const first = lines.findIndex((line) => line.trim() !== "");
  if (!DASHES.test(lines[first] ?? "")) {
    throw new LineError(
      Math.max(first, 0) + 1,
      "It does not start with frontmatter",
      "Start with a line of three dashes, then the triggers, three dashes again and the text",
    );
  }
  // Pasted YAML may bring a line of dashes of its own.
  const start = lines.findIndex((line, index) => index > first && !DASHES.test(line));
  const last = lines.findIndex((line, index) => start > 0 && index > start && DASHES.test(line));
  if (last < 0) {
    throw new LineError(
      first + 1,
      "The frontmatter never ends",
      "Put --- on a line before the text",
    );
  }
  // Blank lines stand in for the dashes, so that the parser counts lines as the file does.
  const yaml = lines.slice(0, last).map((line, index) =>
    index >= start ? normalizeSpaces(line) : ""
  );
  const fields = parseFields(withQuotes(yaml).join("\n"));
  return { fields, lastLine: last + 1, body: lines.slice(last + 1).join("\n") };
}

/** Tabs and no-break spaces, as pasted from a page, where YAML wants spaces. */
function normalizeSpaces(line: string): string {
  return line.replace(
    /^\s*(?:-\s+)?(?:[\w-]+\s*:\s+)?/,
    (lead) => lead.replaceAll("\t", "  ").replace(/\s/g, " "),
  );
}

/** Quotes the values that need it, outside block text. */
function withQuotes(lines: readonly string[]): string[] {
  let blockIndent = Infinity;
  return lines.map((line) => {
    const indent = line.search(/\S/);
    if (indent < 0 || indent > blockIndent) return line;
    const opener = /^(\s*(?:- +)?)[\w-]+ *: +[|>][\d+-]*\s*$|^(\s*)- +[|>][\d+-]*\s*$/.exec(line);
    blockIndent = (opener?.[1] ?? opener?.[2])?.length ?? Infinity;
    const [, lead, value = "", comment] = PLAIN_VALUE.exec(line) ?? [];
    const isFlowMap = /^\{ *[\w"'-]+: .*\}$/.test(value);
    const isKey = /^\s*- +$/.test(lead ?? "") && /^[\w-]+ *:(?: |$)/.test(value);
    if (isFlowMap || isKey || value.startsWith("#") || !NEEDS_QUOTES.test(value)) return line;
    return lead + JSON.stringify(value) + comment;
  });
}

function parseFields(source: string): Field[] {
  const lineCounter = new LineCounter();
  const options = { schema: "failsafe", prettyErrors: false, uniqueKeys: false, lineCounter };
  const { contents, errors: [error] } = parseDocument(source, options);
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  const endOf = (offset: number): number => lineAt(source.slice(0, offset).trimEnd().length);
  if (error) {
    throw new LineError(
      lineAt(error.pos[0]),
      `This is not valid YAML: ${error.message}`,
      'Write "key: value", and put a value with special characters in quotes',
    );
  }

  function valueOf(node: unknown, near: number): Value {
    if (!isNode(node) || !node.range) return { line: near, text: "" };
    const line = lineAt(node.range[0]);
    if (isScalar(node)) return { line, text: String(node.value ?? "").trim() };
    if (isSeq(node)) return { line, items: node.items.map((item) => valueOf(item, line)) };
    const typed = source.slice(node.range[0], node.range[1]).replace(/\s+#.*\s*$/, "").trim();
    const fields = !isMap(node) ? undefined : node.items.map((pair): Field => {
      const key = valueOf(pair.key, line);
      const end = isNode(pair.value) ? pair.value.range?.[1] : undefined;
      const lastLine = end === undefined ? key.line : endOf(end);
      return {
        key: key.text ?? "",
        line: key.line,
        lastLine,
        value: valueOf(pair.value, key.line),
      };
    });
    // A line such as `fatal: a: b` is a key with a value that was given its quotes above.
    const [only] = fields?.length === 1 ? fields : [];
    const quoted = only?.value.text !== undefined && NEEDS_QUOTES.test(only.value.text);
    const text = quoted ? `${only.key}: ${only.value.text}` : typed;
    return { line, fields, text: typed.includes("\n") ? undefined : text };
  }

  const top = valueOf(contents, 1);
  if (top.text === "") return [];
  if (top.fields && isMap(contents) && !contents.flow) return top.fields;
  throw new LineError(
    top.line,
    "The frontmatter is not a list of keys",
    'Write one "key: value" on each line, with a space after the colon',
  );
}
