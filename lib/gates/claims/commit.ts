/** The message of a `git commit`, as far as the command line spells it out. */

import { forEachChild, type SyntaxNode } from "unbash";
import { parseCommand } from "../../base/shell/parse.ts";
import { argumentsOf, keyOf, type Part } from "../../base/shell/part.ts";
import { syntaxOf } from "../../base/shell/syntax.ts";
import { testCommandIn } from "./test_runs.ts";

export interface Commit {
  message: string;
  /** Something that could be a test runs first, in the same command. */
  afterTest: boolean;
}

/** `-m` or `-F`, perhaps after other flags that take no value, and any value attached to it. */
const MESSAGE_FLAG = /^(?:-[aeinqsv]*([mF])|--(message|file)(?:=|$))([^]*)/;
const FROM_HERE_DOCUMENT = /\$\(\s*cat\s*<<-?\s*['"\\]?(\w+)['"]?\n([^]*?)\n\s*\1\s*\)/g;
/** What the shell will fill in is a tool's output, or cannot be known. */
const EXPANSION = /\$\(.*\)|\$\{[^}]*\}/g;

/** What a command line commits, if it does so with a message. */
export function commitIn(command: string): Commit | undefined {
  if (!command.includes("commit")) return undefined;
  const parts = parseCommand(command);
  const commits = parts.filter((part) =>
    keyOf(part) === "git commit" && !argumentsOf(part).includes("--dry-run")
  );
  const message = commits.flatMap((part) => paragraphsOf(part, command)).join("\n\n");
  if (message === "") return undefined;
  const before = parts.slice(0, parts.indexOf(commits.at(-1)!));
  return { message, afterTest: testCommandIn(before) !== undefined };
}

function paragraphsOf(part: Part, command: string): string[] {
  const words = argumentsOf(part);
  const paragraphs: string[] = [];
  for (let index = words.indexOf("commit") + 1; index < words.length; index++) {
    if (words[index] === "--") break;
    const [, short, long, attached] = MESSAGE_FLAG.exec(words[index]!) ?? [];
    if (attached === undefined) continue;
    const value = attached || (words[++index] ?? "");
    if (short === "m" || long === "message") {
      paragraphs.push(value.replace(FROM_HERE_DOCUMENT, "$2"));
    } else if (value === "-" || value === "/dev/stdin") {
      paragraphs.push(...inputOfCommits(syntaxOf(command)));
    }
  }
  return paragraphs.map((text) => text.replace(EXPANSION, "…"));
}

/** The here-documents that are given to a commit, directly or through a pipe from `cat`. */
function inputOfCommits(node: SyntaxNode): string[] {
  if (hasWord(node, "commit")) return hereDocumentsOf(node);
  const found: string[] = [];
  if (node.type === "Pipeline") {
    const source = node.commands[node.commands.findIndex((each) => hasWord(each, "commit")) - 1];
    if (source && hasWord(source, "cat")) found.push(...hereDocumentsOf(source));
  }
  if (node.type !== "Word") forEachChild(node, (child) => found.push(...inputOfCommits(child)));
  return found;
}

function hasWord(node: SyntaxNode, word: string): boolean {
  return node.type === "Command" && [node.name, ...node.args].some((each) => each?.text === word);
}

function hereDocumentsOf(node: SyntaxNode): string[] {
  if (node.type !== "Command") return [];
  return node.redirects.flatMap((redirect) =>
    redirect.type === "HereDoc"
      ? redirect.body?.text ?? []
      : redirect.type === "HereString"
      ? redirect.target?.value ?? []
      : []
  );
}
