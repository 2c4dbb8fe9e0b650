/** From the text of a suite to its value, or to an error that names each fault's place. */

import {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { z } from "zod";
import { UserError } from "../../base/errors.ts";
import type { JsonPath } from "../../base/files/json_text.ts";
import { asObject } from "../../base/json.ts";
import { nearest } from "../../base/nearest.ts";
import { brokenRules, type Fault } from "./suite_rules.ts";
import { type Suite, suiteShape } from "./suite_shape.ts";

const FAULTS_SHOWN = 10;
const DEEPEST = 100;

/** The suite in `text`. `check` adds the faults that only the files around it can show. */
export function parseSuite(
  text: string,
  name: string,
  check: (suite: Suite) => Fault[] = () => [],
): Suite {
  const root = syntaxTree(text, name);
  const refuse = (faults: Fault[]): UserError =>
    suiteError(
      name,
      faults.map(({ path, message }) => {
        const field = z.core.toDotPath(path) || "the suite";
        return `${placeOf(text, nearestNode(root, path).offset)}: ${field} ${message}`;
      }),
    );
  const repeated = repeatedKeys(root).map(({ offset, value }) =>
    `${placeOf(text, offset)}: duplicate key "${value}"`
  );
  if (repeated.length > 0) throw suiteError(name, repeated);
  const { data, error } = suiteShape.safeParse(getNodeValue(root), {
    error: wording,
    reportInput: true,
  });
  if (!data) throw refuse(error.issues.flatMap(faultsOf));
  const faults = [...brokenRules(data), ...check(data)];
  if (faults.length > 0) throw refuse(faults);
  return data;
}

function syntaxTree(text: string, name: string): Node {
  requireShallow(text, name);
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (root && !first) return root;
  if (!first || text.trim() === "") throw suiteError(name, ["it is empty"]);
  const cause = first.offset >= text.trimEnd().length
    ? "the file ends too soon"
    : printParseErrorCode(first.error).replace(/\B(?=[A-Z])/g, " ").toLowerCase();
  throw suiteError(name, [`${placeOf(text, first.offset)}: not JSON (${cause})`]);
}

/** All that follows is recursive. A bracket that closes the wrong thing closes nothing. */
function requireShallow(text: string, name: string): void {
  const scanner = createScanner(text, true);
  const open: string[] = [];
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const sign = text[scanner.getTokenOffset()];
    if (sign === "[" || sign === "{") open.push(sign === "[" ? "]" : "}");
    else if (sign === open.at(-1)) open.pop();
    if (open.length <= DEEPEST) continue;
    const place = placeOf(text, scanner.getTokenOffset());
    throw suiteError(name, [`${place}: it is nested more than ${DEEPEST} levels deep`]);
  }
}

function repeatedKeys({ type, children = [] }: Node): Node[] {
  const seen = new Set<unknown>();
  const keys = type === "object" ? children.map((property) => property.children![0]!) : [];
  const repeated = keys.filter(({ value }) => seen.size === seen.add(value).size);
  return [...repeated, ...children.flatMap(repeatedKeys)];
}

/** zod's own messages speak to programmers. These continue a sentence that a field begins. */
function wording(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return "is missing";
  switch (issue.code) {
    case "invalid_type":
      return `must be ${TYPE_NAMES[issue.expected] ?? `a ${issue.expected}`}`;
    case "invalid_value":
      return oneOf(issue.values, issue.input);
    case "invalid_union":
      return Array.isArray(issue.options)
        ? oneOf(issue.options, asObject(issue.input).kind)
        : "must be JSON";
    case "too_small":
      return issue.origin === "string" ? "must not be empty" : `must be at least ${issue.minimum}`;
    case "too_big":
      return `must be at most ${issue.maximum}${issue.origin === "string" ? " characters" : ""}`;
    default:
      return undefined;
  }
}

const TYPE_NAMES: Record<string, string> = {
  array: "a list",
  boolean: "true or false",
  int: "a whole number",
  object: "an object",
  string: "text in quotes",
};

function oneOf(values: readonly unknown[], typed: unknown): string {
  const choices = values.map(String);
  if (typeof typed === "string" && choices.includes(typed)) return "must not be in quotes";
  const guess = typeof typed === "string" && choices.length > 1 && nearest(typed, choices);
  return `must be ${choices.length > 1 ? "one of " : ""}${choices.join(", ")}` +
    (guess ? `. Did you mean "${guess}"?` : "");
}

function faultsOf(issue: z.core.$ZodIssue): Fault[] {
  const path = issue.path as JsonPath;
  if (issue.code !== "unrecognized_keys") return [{ path, message: issue.message }];
  return issue.keys.map((key) => ({ path: [...path, key], message: "is an unknown field" }));
}

/** The node at `path`, or for a missing field the one that should hold it. */
function nearestNode(root: Node, path: JsonPath): Node {
  const node = findNodeAtLocation(root, [...path]);
  if (!node) return nearestNode(root, path.slice(0, -1));
  return node.parent?.type === "property" ? node.parent : node;
}

function placeOf(text: string, offset: number): string {
  const lines = text.slice(0, offset).split("\n");
  return `line ${lines.length}, column ${lines.at(-1)!.length + 1}`;
}

function suiteError(name: string, faults: readonly string[]): UserError {
  const more = faults.length > FAULTS_SHOWN ? [`and ${faults.length - FAULTS_SHOWN} more`] : [];
  const lines = [...faults.slice(0, FAULTS_SHOWN), ...more];
  return new UserError(
    `${name} is not a valid suite:${lines.length > 1 ? "\n  " : " "}${lines.join("\n  ")}`,
    "Correct the file, and try again",
  );
}
