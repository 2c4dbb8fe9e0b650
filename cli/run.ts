/** Finding the command that a command line names, running it, and reporting how it ended. */

import { messageOf, UserError } from "../lib/errors.ts";
import { isRefusal, unlessRefused } from "../lib/files/unless.ts";
import { remedyFor } from "../lib/files/explained.ts";
import { findHome } from "../lib/home.ts";
import { REINSTALL } from "../lib/install/reinstall.ts";
import { nearest } from "../lib/nearest.ts";
import { damageIn } from "../lib/store/damage.ts";
import { explainSetAside, explainUnavailable, REPAIR } from "../lib/store/explain.ts";
import { setAside } from "../lib/store/open.ts";
import { DamagedStore, UnavailableStore } from "../lib/store/store.ts";
import { VERSION } from "../lib/version.ts";
import type { Command } from "./command.ts";
import { COMMANDS } from "./commands.ts";
import { commandHelp, overview } from "./help.ts";
import { notice, print, styled } from "./terminal.ts";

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
    return await work();
  } catch (error) {
    const known = error instanceof UserError ? error : explainSystemError(error);
    if (!known) throw error;
    notice(`${styled("red", "error:")} ${known.message}\n  ${known.nextStep}`);
    return known.exitCode;
  }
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
    print(commandHelp(`compound ${name}`, command));
    return 0;
  }
  return await offerCommands(argv.filter((word) => word !== "--help" && word !== "-h"));
}

function groupOf(head: string | undefined): string[] {
  return Object.keys(COMMANDS).filter((name) => name.startsWith(`${head} `));
}

async function load(name: string): Promise<Command> {
  return (await COMMANDS[name]!()).default;
}

/** Lists the commands of a bare `compound` or a bare group, or says what was mistyped. */
async function offerCommands(words: readonly string[]): Promise<number> {
  const all = Object.keys(COMMANDS);
  const group = groupOf(words[0]);
  const depth = group.length > 0 ? 1 : 0;
  const names = depth > 0 ? group : all;
  const typed = words[depth];
  if (typed === undefined) {
    const commands = await Promise.all(names.map(async (n) => [n, await load(n)] as const));
    print(overview(new Map(commands)));
    return 0;
  }
  const prefix = ["compound", ...words.slice(0, depth)].join(" ");
  const choices = typed.startsWith("-")
    ? ["--help", ...depth === 0 ? ["--version"] : []]
    : names.map((name) => name.split(" ")[depth] ?? name);
  // A word such as `accept`, typed without its group.
  const members = depth === 0 ? all.filter((name) => name.endsWith(` ${typed}`)) : [];
  const guesses = (members.length > 0 ? members : [nearest(typed, choices) ?? []].flat())
    .map((guess) => `\`${prefix} ${guess}\``);
  throw new UserError(
    `Unknown command "${words.slice(0, depth + 1).join(" ")}"`,
    guesses.length > 0 ? `Did you mean ${guesses.join(" or ")}?` : `See \`${prefix} --help\``,
  );
}

/** A full disk or a locked folder is no bug of ours, and deserves no stack trace. */
function explainSystemError(error: unknown): UserError | undefined {
  if (error instanceof DamagedStore) {
    const keptAs = unlessRefused(() => setAside(error.path));
    return keptAs ? explainSetAside(keptAs) : new UserError(`${error.path} is damaged`, REPAIR);
  }
  if (error instanceof UnavailableStore) return explainUnavailable(error);
  const code = error instanceof Error && "code" in error ? String(error.code) : "";
  const message = messageOf(error);
  if (error instanceof SyntaxError || message === "malformed JSON") return garbledStore();
  // A command's code is loaded on demand, so only now does it show that a file of the install is gone.
  if (/^Module not found .*\.js"/.test(message)) {
    return new UserError(message.split("\n")[0]!, REINSTALL);
  }
  if (!isRefusal(error) || !/^E[A-Z]+$|^$/.test(code)) return undefined;
  const otherwise = "Check that the path exists, and that you may write there";
  return new UserError(message, remedyFor(error, otherwise));
}

/** Text that does not parse may have been garbled in the store. If not, it is a bug. */
function garbledStore(): UserError | undefined {
  const damage = unlessRefused(() => damageIn(findHome().state));
  return damage ? new UserError(`The store is damaged: ${damage}`, REPAIR) : undefined;
}
