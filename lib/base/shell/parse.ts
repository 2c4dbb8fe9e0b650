/** A command line as the programs that it runs. Quotes, comments and here-documents hold none. */

import { type Command, forEachChild, type Redirection, type SyntaxNode } from "unbash";
import { MAX_COMMAND_LENGTH } from "../limits.ts";
import { lastSegment } from "../paths.ts";
import type { Part } from "./part.ts";
import { SHELLS } from "./programs.ts";
import { syntaxOf } from "./syntax.ts";
import { afterWrapper } from "./wrappers.ts";

/** What a part inherits from the constructs around it. */
interface Context extends Pick<Part, "hiddenBy" | "serves"> {
  /** The words of the shells that were given it as a script. */
  shells: Pick<Part, "words" | "typed" | "starts">;
  output: Pick<Part, "redirectedTo" | "dropsErrors">;
  depth: number;
}

const TOP: Context = {
  hiddenBy: undefined,
  serves: false,
  shells: { words: [], typed: [], starts: [] },
  output: { redirectedTo: [], dropsErrors: false },
  depth: 0,
};

const MAX_DEPTH = 200;
/** Each one parses its script afresh. */
const MAX_NESTED_SHELLS = 4;
/** A word with none of these is its own value, which the parser would find out by reading it again. */
const QUOTING = /["'\\]/;
const REMEMBERED = 64;
let remembered = new Map<string, readonly Part[]>();

/** The parts of a command line, in the order in which they run. */
export function parseCommand(command: string): readonly Part[] {
  const known = remembered.get(command);
  if (known) return known;
  const parts: Part[] = [];
  if (command.length <= MAX_COMMAND_LENGTH) collect(syntaxOf(command), TOP, parts);
  // A map that is cleared keeps its old entries alive until V8's next full collection.
  if (remembered.size >= REMEMBERED) remembered = new Map();
  remembered.set(command, parts);
  return parts;
}

function collect(node: SyntaxNode, outer: Context, parts: Part[]): void {
  if (outer.depth > MAX_DEPTH) return;
  switch (node.type) {
    case "Script":
    case "CompoundList":
      return node.commands.forEach(({ command, background }, index, all) =>
        collect(
          command,
          inside(outer, (index < all.length - 1 || !!background) && "sequence"),
          parts,
        )
      );
    case "AndOr": {
      const lastOr = node.operators.lastIndexOf("||");
      return node.commands.forEach((command, index) =>
        collect(command, inside(outer, index <= lastOr && "fallback"), parts)
      );
    }
    case "Pipeline":
      return node.commands.forEach((command, index, all) => {
        const context = inside(outer, index < all.length - 1 && "pipe");
        context.serves ||= index > 0;
        collect(command, context, parts);
      });
    case "Redirected": {
      const context = inside(outer);
      context.output = applyRedirects(node.redirects, outer.output);
      return collect(node.command, context, parts);
    }
    case "CommandExpansion":
    case "ProcessSubstitution":
      return node.script &&
        collect(
          node.script,
          { ...TOP, hiddenBy: "sequence", serves: true, depth: outer.depth + 1 },
          parts,
        );
    case "Command":
      forEachChild(node, (child) => mayRunCommands(child) && collect(child, inside(outer), parts));
      return collectCommand(node, outer, parts);
    default:
      return forEachChild(node, (child) => collect(child, inside(outer), parts));
  }
}

/** The context one level down. Spelled out because spreading would take as long as the parsing. */
function inside(
  { hiddenBy, serves, shells, output, depth }: Context,
  hider: Part["hiddenBy"] | false = false,
): Context {
  if (hider && hiddenBy !== "fallback") hiddenBy = hider;
  return { hiddenBy, serves, shells, output, depth: depth + 1 };
}

/** Looking inside a word is the slow part of parsing, and most words have nothing inside. */
function mayRunCommands(node: SyntaxNode): boolean {
  return node.type !== "Word" || /[`(]/.test(node.text);
}

function collectCommand(node: Command, outer: Context, parts: Part[]): void {
  if (!node.name) return;
  const { hiddenBy, serves, shells } = outer;
  const words = shells.words.slice();
  const typed = shells.typed.slice();
  const starts = shells.starts.slice();
  for (const word of [node.name, ...node.args]) {
    words.push(word.type === "Word" && QUOTING.test(word.text) ? word.value : word.text);
    typed.push(word.text);
  }
  const variables = node.prefix.filter((word) => word.type === "Assignment").map(({ text }) =>
    text
  );
  let start = shells.words.length;
  while (true) {
    starts.push(start);
    const next = afterWrapper(lastSegment(words[start]!), words, start);
    if (next === undefined || starts.length > MAX_DEPTH) break;
    variables.push(...typed.slice(start, next).filter((word) => /^\w+=/.test(word)));
    start = next;
  }
  const output = applyRedirects(node.redirects, outer.output);

  const script = scriptGivenToShell(words, start);
  if (script) {
    const shell = { words: words.slice(0, start + 2), typed: typed.slice(0, start + 2), starts };
    const depth = outer.depth + MAX_DEPTH / MAX_NESTED_SHELLS;
    return collect(syntaxOf(script), { hiddenBy, serves, shells: shell, output, depth }, parts);
  }
  const { redirectedTo, dropsErrors } = output;
  const writesFile = redirectedTo.length > 0;
  parts.push({
    words,
    typed,
    starts,
    variables,
    hiddenBy,
    serves,
    writesFile,
    redirectedTo,
    dropsErrors,
  });
}

/** The script of `bash -c SCRIPT`, if that is what begins at `start`. */
function scriptGivenToShell(words: readonly string[], start: number): string | undefined {
  const isShell = SHELLS.has(lastSegment(words[start]!));
  return isShell && /^-[a-z]*c$/.test(words[start + 1] ?? "") ? words[start + 2] : undefined;
}

function applyRedirects(
  redirects: readonly Redirection[],
  { redirectedTo, dropsErrors }: Context["output"],
): Context["output"] {
  const added: Part["redirectedTo"][number][] = [];
  let outputGone = false;
  for (const redirect of redirects) {
    if (redirect.type !== "Redirect" || !redirect.operator.includes(">")) continue;
    const { operator, descriptor, target } = redirect;
    const isErrors = descriptor?.type === "FileDescriptor" && descriptor.value === 2;
    if (operator === ">&") dropsErrors ||= isErrors && outputGone;
    else {
      const word = target?.value ?? "";
      if (!word.startsWith("/dev/")) added.push({ word, typed: target?.text ?? "" });
      dropsErrors ||= isErrors || operator.startsWith("&");
      outputGone ||= !isErrors;
    }
  }
  return {
    redirectedTo: added.length > 0 ? redirectedTo.concat(added) : redirectedTo,
    dropsErrors,
  };
}
