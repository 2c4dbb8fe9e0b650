/** Which changes leave the last test run out of date. */

import { relativeTo } from "../../base/paths.ts";
import { editsFile } from "../../base/shell/effects.ts";
import { operandsOf, type Part } from "../../base/shell/part.ts";
import { couldTest } from "./test_runs.ts";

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
