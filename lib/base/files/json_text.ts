/**
 * Edits to JSON text that leave every other byte alone.
 *
 * jsonc-parser finds the places. Its own `modify` reformats the neighbours of an edit, so here the
 * text is spliced instead, in such a way that removing what was appended gives the old text back.
 */

import { type Node, parseTree } from "jsonc-parser";

/** Keys and indexes that lead to a value. */
export type JsonPath = readonly (string | number)[];

/** Adds `item` to the array at `path`. What is missing or null along the path is made. */
export function appendItem(text: string, path: readonly string[], item: unknown): string {
  if (isBlank(text)) return appendItem(`${text}{}${lineEnding(text)}`, path, item);
  let found = path.length;
  while (!nodeAt(text, path.slice(0, found))) found--;
  const node = nodeAt(text, path.slice(0, found))!;
  const rest = path.slice(found);
  const nested = (keys: string[]): unknown =>
    keys.reduceRight<unknown>((value, key) => ({ [key]: value }), [item]);
  if (node.type === "null") return replaceValue(text, path.slice(0, found), nested(rest));
  const [key, ...below] = rest;
  return key === undefined ? append(text, node, item) : append(text, node, nested(below), key);
}

/** Puts `value` in the place of the one at `path`. */
export function replaceValue(text: string, path: JsonPath, value: unknown): string {
  const node = nodeAt(text, path)!;
  const indent = indentUnit(text) === undefined ? undefined : indentAt(text, node.offset);
  return splice(text, node.offset, endOf(node), render(text, value, indent));
}

/**
 * Removes the value at `path`. A container that this leaves empty goes too, unless `original`, the
 * text from before anything was appended, has it: then it is spelled as it was there.
 */
export function removeValue(text: string, path: JsonPath, original: string): string {
  const parentPath = path.slice(0, -1);
  const parent = nodeAt(text, parentPath)!;
  const siblings = parent.children!;
  const node = nodeAt(text, path)!;
  const member = parent.type === "object" ? node.parent! : node;
  const index = siblings.findIndex(({ offset }) => offset === member.offset);
  const [previous, next] = [siblings[index - 1], siblings[index + 1]];
  if (previous) return splice(text, endOf(previous), endOf(member), "");
  if (next) return splice(text, member.offset, next.offset, "");

  const earlier = nodeAt(original, parentPath);
  if (!earlier && parentPath.length > 0 && !hidesDuplicate(parent)) {
    return removeValue(text, parentPath, original);
  }
  const wasEmpty = earlier?.type === "null" ||
    (earlier?.type === parent.type && earlier.children?.length === 0);
  const brackets = parent.type === "object" ? "{}" : "[]";
  const spelling = wasEmpty ? original.slice(earlier.offset, endOf(earlier)) : brackets;
  return splice(text, parent.offset, endOf(parent), spelling);
}

/** Whether `text` holds nothing but white space and perhaps a BOM. */
export function isBlank(text: string): boolean {
  return /^\ufeff?[ \t\r\n]*$/.test(text);
}

function nodeAt(text: string, path: JsonPath): Node | undefined {
  // A space in place of the BOM keeps the offsets right.
  return path.reduce(childOf, parseTree(text.replace(/^\ufeff/, " ")));
}

function childOf(node: Node | undefined, step: string | number): Node | undefined {
  if (typeof step === "number") return node?.type === "array" ? node.children?.[step] : undefined;
  if (node?.type !== "object") return undefined;
  // Of two equal keys the last one counts, as in `JSON.parse`.
  return node.children?.findLast((property) => keyOf(property) === step)?.children?.[1];
}

function keyOf(property: Node): unknown {
  return property.children?.[0]?.value;
}

/** Whether removing this value's key would bring an earlier one of the same name to life. */
function hidesDuplicate({ parent: property }: Node): boolean {
  return property?.type === "property" &&
    property.parent!.children!.some((other) =>
      other !== property && keyOf(other) === keyOf(property)
    );
}

function append(text: string, container: Node, value: unknown, key?: string): string {
  const member = (indent: string | undefined): string => {
    const colon = indent === undefined ? ":" : ": ";
    return (key === undefined ? "" : JSON.stringify(key) + colon) + render(text, value, indent);
  };
  const last = container.children?.at(-1);
  if (last) {
    const gap = text.slice(text.slice(0, last.offset).trimEnd().length, last.offset);
    const indent = gap.includes("\n") ? indentAt(text, last.offset) : undefined;
    const separator = indent === undefined ? gap : lineEnding(text) + indent;
    return splice(text, endOf(last), endOf(last), `,${separator}${member(indent)}`);
  }
  const unit = indentUnit(text);
  const outer = indentAt(text, container.offset);
  const inside = unit === undefined
    ? member(undefined)
    : ["", outer + unit + member(outer + unit), outer].join(lineEnding(text));
  return splice(text, container.offset + 1, endOf(container) - 1, inside);
}

/** `value` in the style of `text`, for a line that starts with `indent`; with none, on one line. */
function render(text: string, value: unknown, indent: string | undefined): string {
  if (indent === undefined) return JSON.stringify(value);
  return JSON.stringify(value, null, indentUnit(text)).replaceAll("\n", lineEnding(text) + indent);
}

/** One level of indentation. Undefined if the text is not laid out in lines. */
function indentUnit(text: string): string | undefined {
  const root = nodeAt(text, [])!;
  const first = root.children?.[0];
  if (!first) return "  ";
  if (!text.slice(root.offset, first.offset).includes("\n")) return undefined;
  return indentAt(text, first.offset).slice(indentAt(text, root.offset).length);
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))![0];
}

function lineEnding(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? "\n";
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function splice(text: string, start: number, end: number, insert: string): string {
  return text.slice(0, start) + insert + text.slice(end);
}
