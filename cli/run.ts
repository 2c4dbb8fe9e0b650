/** Finding the command that a command line names, running it, and reporting how it ended. */

import { compareVersions } from "compare-versions";
import { UserError } from "../lib/base/errors.ts";
import { findHome } from "../lib/base/home.ts";
import { nearest } from "../lib/base/nearest.ts";
import { OLDEST_DENO } from "../lib/base/tested_versions.ts";
import { VERSION } from "../lib/base/version.ts";
import { isInSandbox, REFUSED_WRITE } from "../lib/host/sandbox.ts";
import type { Command } from "./base/command.ts";
import { commandHelp, type Group, groupHelp } from "./base/help.ts";
import { explainSystemError } from "./base/system_error.ts";
import { notice, print, styled } from "./base/terminal.ts";
import { COMMANDS } from "./commands.ts";
import { groupOf, membersOf, overview } from "./overview.ts";

/** Runs a command line, and returns its exit code. */
export function run(argv: readonly string[]): Promise<number> {
  return explaining(() => dispatch(argv[0] === "help" ? [...argv.slice(1), "--help"] : argv));
}

/** Runs a task of the checkout as a command is run, on this process's arguments. */
export async function runTask(name: string, command: Command): Promise<void> {
  const task = `deno task ${name}`;
  if (Deno.args.includes("--help")) print(commandHelp(task, command));
  else Deno.exitCode = await explaining(() => command.execute(task, Deno.args));
}

async function explaining(work: () => Promise<number>): Promise<number> {
  try {
    requireRecentDeno();
    return await work();
  } catch (error) {
    const known = error instanceof UserError ? error : explainSystemError(error);
    if (!known) throw error;
    notice(`${styled("red", "error:")} ${known.message}\n  ${await nextStepFor(known)}`);
    return known.exitCode;
  }
}

/** Commands are loaded after this, since an older Deno fails as it loads them. */
function requireRecentDeno(): void {
  if (compareVersions(Deno.version.deno, OLDEST_DENO) >= 0) return;
  throw new UserError(
    `compound needs Deno ${OLDEST_DENO} or later, and this is ${Deno.version.deno}`,
    "Run `deno upgrade`, or with Node write `npx -y deno` for `deno`",
  );
}

/** In the host's sandbox, no change of permissions would help a write that was refused. */
async function nextStepFor({ message, nextStep }: UserError): Promise<string> {
  if (!isInSandbox() || !REFUSED_WRITE.test(message)) return nextStep;
  const { sandboxRemedy } = await import("../lib/setup/install/sandbox_remedy.ts");
  return sandboxRemedy(findHome());
}

async function dispatch(argv: readonly string[]): Promise<number> {
  if (argv[0] === "--version" || argv[0] === "-V") {
    print(VERSION);
    return 0;
  }
  const beforeDashes = argv.includes("--") ? argv.slice(0, argv.indexOf("--")) : argv;
  const wantsHelp = beforeDashes.includes("--help") || beforeDashes.includes("-h");
  for (const length of [2, 1]) {
    const name = argv.slice(0, length).join(" ");
    if (argv.length < length || !Object.hasOwn(COMMANDS, name)) continue;
    // After a command that also heads a group, a word is a mistyped member of that group.
    if (length === 1 && /^\w/.test(argv[1] ?? "") && groupOf(name).length > 0) break;
    const command = await load(name);
    if (!wantsHelp) return await command.execute(`compound ${name}`, argv.slice(length));
    print(commandHelp(`compound ${name}`, command, await loadGroup(name)));
    return 0;
  }
  return await offerCommands(argv.filter((word) => word !== "--help" && word !== "-h"));
}

async function load(name: string): Promise<Command> {
  return (await COMMANDS[name]!()).default;
}

async function loadGroup(head: string): Promise<Group> {
  return new Map(await Promise.all(groupOf(head).map(async (n) => [n, await load(n)] as const)));
}

/** Lists the commands of a bare `compound` or a bare group, or says what was mistyped. */
async function offerCommands(words: readonly string[]): Promise<number> {
  const head = groupOf(words[0]).length > 0 ? words.slice(0, 1) : [];
  const [typed, next] = words.slice(head.length);
  if (typed === undefined) {
    print(head[0] ? groupHelp(await loadGroup(head[0])) : overview());
    return 0;
  }
  const guesses = (head[0] ? guessMember(head[0], typed) : guessCommand(typed, next))
    .map((guess) => `\`compound ${guess}\``);
  throw new UserError(
    typed.startsWith("-")
      ? `Expected a command, and got "${typed}"`
      : `Unknown command "${[...head, typed].join(" ")}"`,
    guesses.length > 0
      ? `Did you mean ${guesses.join(" or ")}?`
      : `See \`${["compound", ...head].join(" ")} --help\``,
  );
}

function guessMember(head: string, typed: string): string[] {
  const guess = nearest(typed, typed.startsWith("-") ? ["--help"] : membersOf(head));
  return guess ? [`${head} ${guess}`] : [];
}

function guessCommand(typed: string, next: string | undefined): string[] {
  const names = Object.keys(COMMANDS);
  const heads = typed.startsWith("-") ? [] : names.map((name) => name.split(" ")[0]!);
  const head = nearest(typed, [...heads, "--help", "--version"]);
  if (names.includes(`${head} ${next}`)) return [`${head} ${next}`];
  // A word such as `accept`, typed without its group.
  const members = names.filter((name) => name.endsWith(` ${typed}`));
  return members.length > 0 || !head ? members : [head];
}
