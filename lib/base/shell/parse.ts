/** A command line as the programs that it runs. Quotes, comments and here-documents hold none. */

import { type Command, forEachChild, type Redirection, type SyntaxNode } from "unbash";
import { MAX_COMMAND_LENGTH } from "../limits.ts";
import { lastSegment } from "../paths.ts";
import type { Part } from "./part.ts";
import { SHELLS } from "./programs.ts";
import { syntaxOf } from "./syntax.ts";
import { afterWrapper } from "./wrappers.ts";

/** What a part inherits from the constructs around it. */
type Context = Omit<Part, "variables"> & { depth: number };

const TOP: Context = {
  words: [],
  typed: [],
  starts: [],
  hiddenBy: undefined,
  serves: false,
  writesFile: false,
  redirectedTo: [],
  dropsErrors: false,
  depth: 0,
};

const MAX_DEPTH = 200;
/** Each one parses its script afresh. */
const MAX_NESTED_SHELLS = 4;
const REMEMBERED = 500;
const remembered = new Map<string, readonly Part[]>();

/** The parts of a command line, in the order in which they run. */
export function parseCommand(command: string): readonly Part[] {
  const known = remembered.get(command);
  if (known) return known;
  const parts: Part[] = [];
  if (command.length <= MAX_COMMAND_LENGTH) collect(syntaxOf(command), TOP, parts);
  if (remembered.size >= REMEMBERED) remembered.clear();
  remembered.set(command, parts);
  return parts;
}

function collect(node: SyntaxNode, outer: Context, parts: Part[]): void {
  if (outer.depth > MAX_DEPTH) return;
  const within = (child: SyntaxNode, change?: Partial<Context>): void =>
    collect(child, { ...outer, ...change, depth: outer.depth + 1 }, parts);
  const hide = (hidden: boolean, by: Part["hiddenBy"]): Part["hiddenBy"] =>
    hidden && outer.hiddenBy !== "fallback" ? by : outer.hiddenBy;

  switch (node.type) {
    case "Script":
    case "CompoundList":
      return node.commands.forEach(({ command, background }, index, all) =>
        within(command, { hiddenBy: hide(index < all.length - 1 || !!background, "sequence") })
      );
    case "AndOr":
      return node.commands.forEach((command, index) =>
        within(command, { hiddenBy: hide(node.operators.includes("||", index), "fallback") })
      );
    case "Pipeline":
      return node.commands.forEach((command, index, all) =>
        within(command, {
          hiddenBy: hide(index < all.length - 1, "pipe"),
          serves: outer.serves || index > 0,
        })
      );
    case "Redirected":
      return within(node.command, applyRedirects(node.redirects, outer));
    case "CommandExpansion":
    case "ProcessSubstitution":
      return node.script &&
        collect(
          node.script,
          { ...TOP, hiddenBy: "sequence", serves: true, depth: outer.depth + 1 },
          parts,
        );
    case "Command":
      forEachChild(node, (child) => mayRunCommands(child) && within(child));
      return collectCommand(node, outer, parts);
    default:
      return forEachChild(node, within);
  }
}

/** Looking inside a word is the slow part of parsing, and most words have nothing inside. */
function mayRunCommands(node: SyntaxNode): boolean {
  return node.type !== "Word" || /[`(]/.test(node.text);
}

function collectCommand(node: Command, outer: Context, parts: Part[]): void {
  if (!node.name) return;
  const own = [node.name, ...node.args];
  const words = [
    ...outer.words,
    ...own.map((word) => word.type === "Word" ? word.value : word.text),
  ];
  const typed = [...outer.typed, ...own.map((word) => word.text)];
  const variables = node.prefix.flatMap((word) => word.type === "Assignment" ? word.text : []);
  const starts = [...outer.starts];
  let start = outer.words.length;
  while (true) {
    starts.push(start);
    const next = afterWrapper(lastSegment(words[start]!), words, start);
    if (next === undefined || starts.length > MAX_DEPTH) break;
    variables.push(...typed.slice(start, next).filter((word) => /^\w+=/.test(word)));
    start = next;
  }
  const redirects = applyRedirects(node.redirects, outer);

  const script = scriptGivenToShell(words, start);
  if (script) {
    const shell = { words: words.slice(0, start + 2), typed: typed.slice(0, start + 2), starts };
    const depth = outer.depth + MAX_DEPTH / MAX_NESTED_SHELLS;
    return collect(syntaxOf(script), { ...outer, ...shell, ...redirects, depth }, parts);
  }
  const { hiddenBy, serves } = outer;
  parts.push({ words, typed, starts, variables, hiddenBy, serves, ...redirects });
}

/** The script of `bash -c SCRIPT`, if that is what begins at `start`. */
function scriptGivenToShell(words: readonly string[], start: number): string | undefined {
  const isShell = SHELLS.has(lastSegment(words[start]!));
  return isShell && /^-[a-z]*c$/.test(words[start + 1] ?? "") ? words[start + 2] : undefined;
}

function applyRedirects(
  redirects: readonly Redirection[],
  { redirectedTo, dropsErrors }: Context,
): Pick<Part, "writesFile" | "redirectedTo" | "dropsErrors"> {
  let outputGone = false;
  for (const redirect of redirects) {
    if (redirect.type !== "Redirect" || !redirect.operator.includes(">")) continue;
    const { operator, descriptor, target } = redirect;
    const isErrors = descriptor?.type === "FileDescriptor" && descriptor.value === 2;
    if (operator === ">&") dropsErrors ||= isErrors && outputGone;
    else {
      const word = target?.value ?? "";
      if (!word.startsWith("/dev/")) {
        redirectedTo = [...redirectedTo, { word, typed: target?.text ?? "" }];
      }
      dropsErrors ||= isErrors || operator.startsWith("&");
      outputGone ||= !isErrors;
    }
  }
  return { writesFile: redirectedTo.length > 0, redirectedTo, dropsErrors };
}
