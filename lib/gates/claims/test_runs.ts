/** Whether a command runs tests or changes code, and how a run came out. */

import type { Ending } from "../../event.ts";
import { relativeTo } from "../../paths.ts";
import { asksForHelp, editsFile, onlyInspects } from "../../shell/effects.ts";
import { argumentsOf, keyOf, operandsOf, type Part, programOf } from "../../shell/part.ts";
import { HOUSEKEEPERS } from "../../shell/programs.ts";

export type RunResult = "passed" | "failed" | "unknown";

/** Something that could be a test, before its result is known. */
export interface TestCommand {
  /** Its program and subcommand, if it is a known runner. */
  runner?: string;
  /** The call fails if the runner does, and for no other likely reason. */
  exitTells?: boolean;
}

const RUNNER = new RegExp(`^(?:${
  [
    "pytest|unittest|tox|nox|jest|vitest|mocha|ava|rspec|phpunit|pest|ctest|bats",
    "cargo nextest|make check",
    "(?:npm|pnpm|yarn|bun|deno|composer)(?: run| task)? test(?::\\S+)?",
    "(?:cargo|go|mix|dotnet|swift|dart|flutter|mvnw?|gradlew?|make|just|rake|rails|playwright) test",
  ].join("|")
})(?: |$)`);
const NO_TEST = new RegExp(`^(?:${
  [
    "git|export|set|unset|prettier|eslint|biome|ruff|black|isort|tsc|mypy|pyright|gofmt|rustfmt",
    "gh (?:issue|repo|pr (?:create|edit|comment))",
    "(?:npm|pnpm|yarn|bun|deno|cargo|go|mix|pip3?|uv)(?: run| task)? " +
    "(?:fmt|format|lint|clippy|vet|typecheck|build|compile|install|add)",
  ].join("|")
})(?: |$)`);

const FAILED =
  /(?<![\d.])[1-9]\d* (?:failed|failing|failures?)\b|^(?:--- )?FAIL(?:ED)?\b|test result: FAILED|\b(?:Failures|Failed): +[1-9]|^(?:#|ℹ) fail [1-9]|\b[1-9]\d* tests? failed/m;
const PASSED =
  /(?<![\d.])[1-9]\d* (?:passed|passing)\b|\b0 (?:failures|failed)\b|^ok\s+\S+\s+(?:\d|\(cached)|^OK\b|\b(?:Failures|Failed): +0|^(?:#|ℹ) fail 0|\btests passed\b/m;
const NEVER_STARTED = /command not found|: not found$|[Mm]issing script|No module named '?pytest/m;
/** A summary comes last, and the log above it may say anything. */
const SUMMARY_LENGTH = 2000;

const SOURCE_FILE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|py|rb|php|go|rs|java|kts?|scala|clj|swift|mm?|cs|fs|[ch](?:pp|xx)?|cc|exs?|erl|hs|ml|lua|dart|zig|pl|r|jl|sh|sql)$/i;

/** Whether a change of the file at `path`, by an agent that works in `cwd`, could break a test. */
export function isCode(path: string, cwd: string): boolean {
  const isAside = /^\/(?:private\/)?(?:tmp|var)\/|\/\.claude\/(?!worktrees\/)/.test(path);
  return SOURCE_FILE.test(path) && (!isAside || relativeTo(cwd, path) !== undefined);
}

/** The source file that a command line edits in place, if it runs no test after that. */
export function codeEditedBy(parts: readonly Part[], cwd: string): string | undefined {
  // What is only redirected, as by `cat a.ts > b.txt`, is read and not changed.
  return parts.slice(parts.findLastIndex(couldTest) + 1)
    .filter((part) => editsFile(part) && !part.writesFile)
    .flatMap(operandsOf).findLast((path) => !/\s/.test(path) && isCode(path, cwd));
}

/** What a command line does that could be a test, if anything. */
export function testCommandIn(parts: readonly Part[]): TestCommand | undefined {
  const possible = parts.filter(couldTest);
  if (possible.length === 0) return undefined;
  const runner = possible.findLast(isRunner);
  if (!runner) return {};
  const others = parts.filter((part) =>
    !isRunner(part) && !/^(?:cd|export)$/.test(programOf(part))
  );
  return { runner: keyOf(runner), exitTells: !runner.hiddenBy && others.length === 0 };
}

/** How a run came out, or undefined if no test was run after all. */
export function resultOfRun(
  { runner, exitTells }: TestCommand,
  ending: Ending,
  output: string,
): RunResult | undefined {
  if (ending === "refused") return undefined;
  if (!runner || ending === "unfinished") return "unknown";
  if (exitTells && ending === "ok") return "passed";
  const summary = summaryIn(output);
  if (summary) return ending === "failed" && summary === "passed" ? "unknown" : summary;
  if (ending === "failed" && NEVER_STARTED.test(output.slice(0, SUMMARY_LENGTH))) return undefined;
  return exitTells ? "failed" : "unknown";
}

/** What a runner's summary at the end of `output` says, if there is one. */
export function summaryIn(output: string): Exclude<RunResult, "unknown"> | undefined {
  // deno-lint-ignore no-control-regex
  const end = output.slice(-SUMMARY_LENGTH).replace(/\x1b\[[\d;]*m/g, "");
  const summary = end.split(/\r?\n/).findLast((line) => FAILED.test(line) || PASSED.test(line));
  return summary === undefined ? undefined : FAILED.test(summary) ? "failed" : "passed";
}

function isRunner(part: Part): boolean {
  return RUNNER.test(keyOf(part)) ||
    programOf(part) === "node" && argumentsOf(part).includes("--test");
}

function couldTest(part: Part): boolean {
  const program = programOf(part);
  if (HOUSEKEEPERS.has(program) || asksForHelp(part) || NO_TEST.test(keyOf(part))) return false;
  // These can show a run that took place on another machine.
  if (/^(?:gh|glab)$/.test(program)) return true;
  return !onlyInspects(part) && !editsFile(part);
}
