/** Whether a command runs tests, and how a run came out. */

import type { Ending } from "../../base/event.ts";
import { neverStarted, summaryIn } from "../../base/failures/runner_output.ts";
import { asksForHelp, editsFile, onlyInspects } from "../../base/shell/effects.ts";
import { argumentsOf, keyOf, type Part, pathOf, programOf } from "../../base/shell/part.ts";
import { HOUSEKEEPERS } from "../../base/shell/programs.ts";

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

const SYSTEM_PROGRAM = /^\/(?:usr|s?bin|opt)\//;

/** What a command line does that could be a test, if anything. */
export function testCommandIn(parts: readonly Part[]): TestCommand | undefined {
  const possible = parts.filter(couldTest);
  if (possible.length === 0) return undefined;
  const runner = possible.findLast(isRunner);
  // A run beside a stash is of other code, and is often meant to fail.
  if (!runner || parts.some(swapsCode)) return {};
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
  if (ending === "failed" && neverStarted(output)) return undefined;
  return exitTells ? "failed" : "unknown";
}

function isRunner(part: Part): boolean {
  return RUNNER.test(keyOf(part)) ||
    programOf(part) === "node" && argumentsOf(part).includes("--test");
}

export function couldTest(part: Part): boolean {
  const program = programOf(part);
  if (swapsCode(part) || runsThroughGit(part)) return true;
  // A project's own `script/test` is not the shell's `test`.
  if (pathOf(part).includes("/") && !SYSTEM_PROGRAM.test(pathOf(part))) return true;
  if (program === "perl") return !editsFile({ ...part, writesFile: false });
  if (HOUSEKEEPERS.has(program) || asksForHelp(part) || NO_TEST.test(keyOf(part))) return false;
  // These can show a run that took place on another machine.
  if (/^(?:gh|glab)$/.test(program)) return true;
  return !onlyInspects(part) && !editsFile(part);
}

/** Whether a part puts other code in the working tree, of which earlier runs and edits say nothing. */
function swapsCode(part: Part): boolean {
  return /^git (?:stash(?! list| show)|restore|checkout|switch|revert)\b/.test(keyOf(part)) &&
    !argumentsOf(part).some((word) => /^(?:-[bBc]|--staged)$/.test(word));
}

function runsThroughGit(part: Part): boolean {
  return /^git (?:bisect|rebase|submodule foreach)$/.test(keyOf(part));
}
