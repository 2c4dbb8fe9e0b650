/** The programs of a command line, each with the directory and the variables that it runs with. */

import { type Command, forEachChild, type Redirected, type SyntaxNode } from "unbash";
import { MAX_COMMAND_LENGTH } from "../../base/limits.ts";
import { isAbsolute, parentOf, toForwardSlashes } from "../../base/paths.ts";
import { changesDirectory } from "../../base/shell/effects.ts";
import { parseCommand } from "../../base/shell/parse.ts";
import { type Part, programOf, wrappersOf } from "../../base/shell/part.ts";
import { syntaxOf } from "../../base/shell/syntax.ts";
import { checkoutOnDisk } from "./checkout.ts";

/** What a shell hands on to the programs that it starts. */
interface Shell {
  /** Undefined once it depends on something that only the shell knows. */
  directory: string | undefined;
  /** Only those that the command line itself sets. */
  variables: Readonly<Record<string, string>>;
}

export interface Run extends Shell {
  part: Part;
  /** The run that must have passed for this one to start, as with `&&`. */
  after?: Run;
  /** The whole command line fails if this run does. */
  decides?: true;
}

/** What `set` has switched on. */
interface Options {
  errexit: boolean;
  pipefail: boolean;
}

// Without these bounds, each further `cd` or assignment would take longer than the last.
const LONGEST_PATH = 4096;
const MOST_VARIABLES = 100;

const REPOSITORY_ROOT = /^"?\$\(git rev-parse --show-toplevel\)"?$/;

/** The runs of a command line that starts in `cwd`, in order. */
export function runsOf(command: string, cwd: string): Run[] {
  const runs: Run[] = [];

  const options: Options = { errexit: false, pipefail: false };

  /** Returns the last run that must have passed if `node` did. */
  function visit(node: SyntaxNode, shell: Shell, after: Run | undefined): Run | undefined {
    if (node.type === "Function" || node.type === "Word") return after;
    if (node.type === "Command") {
      for (const run of runsOfCommand(node, command.slice(node.pos, node.end), shell)) {
        runs.push(Object.assign(run, { after }));
        noteOptions(run.part, options);
        if (!run.part.hiddenBy && !run.part.serves) after = run;
      }
      return after;
    }
    if (node.type === "AndOr") {
      return node.commands.reduce((passed, child, index) => {
        if (node.operators[index - 1] !== "||") return visit(child, shell, passed);
        visit(child, shell, after);
        return child.type === "Command" && child.name?.value === "exit" ? passed : after;
      }, after);
    }
    const inBackground = node.type === "Statement" && node.background;
    const inner = inBackground || node.type === "Subshell" ? { ...shell } : shell;
    const pipes = node.type === "Pipeline" && node.commands.length > 1;
    const first = runs.length;
    let passed = after;
    forEachChild(node, (child) => {
      const chained = pipes ? options.pipefail : options.errexit;
      const before = runs.length;
      const last = visit(child, pipes ? { ...inner } : inner, chained ? passed : after);
      if (runs.length > before) passed = last;
    });
    if (node.type === "Redirected") redirect(runs.slice(first), node, command);
    const negated = node.type === "Pipeline" &&
      node.prefixes.some(({ type }) => type === "Negation");
    return inBackground || negated ? after : passed;
  }

  if (command.length > MAX_COMMAND_LENGTH) return runs;
  const shell = { directory: cwd || undefined, variables: {} };
  for (let run = visit(syntaxOf(command), shell, undefined); run; run = run.after) {
    run.decides = true;
  }
  return runs;
}

function noteOptions(part: Part, options: Options): void {
  if (programOf(part) !== "set") return;
  options.errexit ||= part.words.some((word) => /^-[a-z]*e|^errexit$/.test(word));
  options.pipefail ||= part.words.includes("pipefail");
}

/** Gives the runs of a group or a loop the redirections that follow it. */
function redirect(runs: readonly Run[], node: Redirected, command: string): void {
  const typed = node.redirects.map(({ pos, end }) => command.slice(pos, end)).join(" ");
  const [{ redirectedTo = [] } = {}] = parseCommand(`: ${typed}`);
  if (redirectedTo.length === 0) return;
  for (const run of runs) run.part = { ...run.part, writesFile: true, redirectedTo };
}

/** The runs of one simple command. What it changes for later ones is changed in `shell`. */
function runsOfCommand(node: Command, text: string, shell: Shell): Run[] {
  const name = node.name?.value;
  const assignments = [...node.prefix, ...name === "export" ? node.args : []]
    .flatMap((word) => word.type === "Assignment" || word.type === "Word" ? word.text : []);
  const variables = withValues(shell.variables, assignments);
  let { directory } = shell;

  // There are several parts if it has substitutions, or gives a script to another shell.
  const runs = parseCommand(text).map((part) => {
    const isMoved = wrappersOf(part).some((wrapper) => / (?:-[CD]|--chdir)/.test(wrapper));
    // `env NAME=value bash -c SCRIPT` leaves its variables among the wrappers' words.
    const wrapping = part.typed.slice(0, part.starts.at(-1)).filter((word) => /^\w+=/.test(word));
    const own = withValues(variables, [...wrapping, ...part.variables]);
    const run = { part, directory: isMoved ? undefined : directory, variables: own };
    if (programOf(part) === "popd") directory = undefined;
    else if (changesDirectory(part) && !part.serves) directory = afterCd(directory, part);
    return run;
  });
  if (name === undefined || name === "export") shell.variables = variables;
  else if (/^(?:cd|pushd|popd|builtin|command)$/.test(name)) shell.directory = directory;
  return runs;
}

function withValues(known: Shell["variables"], assignments: readonly string[]): Shell["variables"] {
  if (assignments.length === 0) return known;
  const added = assignments.flatMap((typed): [string, string][] => {
    const word = parseCommand(`: ${typed}`).at(-1)?.words[1] ?? "";
    const [, name, value = ""] = /^(\w+)=([^]*)/.exec(word) ?? [];
    return name ? [[name, value]] : [];
  });
  return Object.fromEntries([...Object.entries(known).slice(-MOST_VARIABLES), ...added]);
}

function afterCd(directory: string | undefined, part: Part): string | undefined {
  const start = part.starts.at(-1) ?? 0;
  const index = part.words.findIndex((word, at) => at > start && !/^(?:-[LP]|--)$/.test(word));
  if (index < 0) return programOf(part) === "cd" ? Deno.env.get("HOME") : undefined;
  if (/^[-+]\d*$/.test(part.words[index]!)) return undefined;
  let path = pathAt(part, index, directory);
  if (path && path.length > LONGEST_PATH) return undefined;
  // `cd ..` goes back along the path as it was spelled, and not through a link.
  for (let up; path && (up = /^(.*?)\/\.\.(\/.*|)$/.exec(path));) {
    path = `${parentOf(up[1]!.replace(/(?:\/\.?)+$/, ""))}${up[2]}` || "/";
  }
  return path;
}

/** The path that a part's word names from `directory`, unless it takes a shell to tell. */
export function pathAt(part: Part, index: number, directory?: string): string | undefined {
  return pathNamedBy({ word: part.words[index] ?? "", typed: part.typed[index] ?? "" }, directory);
}

/** The same for any word. A call hook can see neither the disk nor `HOME`, and goes by `directory`. */
export function pathNamedBy(
  { word, typed }: Part["redirectedTo"][number],
  directory?: string,
): string | undefined {
  if (REPOSITORY_ROOT.test(typed)) {
    return directory && (checkoutOnDisk(directory)?.root ?? directory);
  }
  const home = /^(?:~|"?\$HOME\b|"?\$\{HOME\})(?="?(?:\/|$))/.exec(typed)?.[0] ?? "";
  if (/^~|[$`*?]/.test(typed.slice(home.length).replace(/'[^']*'|\\./g, "_"))) return undefined;
  if (home) {
    const folder = Deno.env.get("HOME") ??
      /^\/(?:root\b|(?:home|Users)\/[^/]+)/.exec(directory ?? "")?.[0];
    return folder?.concat(word.replace(/^[^/]*/, ""));
  }
  return isAbsolute(toForwardSlashes(word))
    ? toForwardSlashes(word)
    : directory && toForwardSlashes(`${directory}/${word}`);
}
