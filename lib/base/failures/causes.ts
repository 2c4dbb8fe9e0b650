/** The sorts of trouble that a call can meet, and how programs word them. */

import { BAD_SUBCOMMAND } from "./bad_argument.ts";
import { BAD_OPTION } from "./bad_option.ts";

/** Why a call failed. The cause decides which later calls can count as a recovery. */
export type Cause =
  /** The shell could not find a program of the call. */
  | "missing"
  /** The program did not understand its flags, subcommand, script or target. */
  | "usage"
  /** A module, library, variable, permission or version that the program needs is not there. */
  | "environment"
  /** Tests ran, and failed. */
  | "test"
  /** A compiler, a linter or a crash found fault with the code. */
  | "code"
  /** Something is so just now: a file exists, a port is taken, there is nothing to commit. */
  | "state"
  /** A server did not answer. */
  | "unreachable"
  /** A file is not where the call looked, most often because of the current directory. */
  | "path"
  | "other"
  /** The call printed nothing. */
  | "silent";

/** One search for several wordings. It is global, so that it can go on from a line that is no use. */
function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map((pattern) => pattern.source).join("|"), "gm");
}

type Signs = readonly (readonly [Cause, RegExp])[];

/**
 * Signs that count anywhere in an error. The first that matches wins. A test's log may quote any kind
 * of error, so the runner's summary outranks them, except for those that keep tests from starting.
 */
export const SIGNS: Signs = [
  [
    "environment",
    anyOf(
      /: (?:command not found(?:: \S+)?|\S+: not found)$|env: ['‘]?[^\s'’/]+['’]?: No such file/,
      /No module named |Error(?: \[\w+\])?: Cannot find (?:module|package) '[@\w]|cannot load such file/,
      /error while loading shared libraries|Library not loaded|externally-managed-environment/,
      /[A-Z]_[A-Z]+['"`]? (?:environment variable )?(?:is not set|not set|must be set|is required)/,
      /Failed to spawn: |bad interpreter|[Uu]nsupported engine|heap out of memory/,
      /undefined reference|Undefined symbols|attempted relative import|Executable doesn't exist/,
    ),
  ],
  [
    "test",
    anyOf(
      /[1-9] (?:failed|failing|failures?)\b|^(?:--- )?FAIL(?:ED)?\b|^ FAIL |^not ok \d|AssertionError/,
      /test result: FAILED|[Tt]ests? failed|[Ff]ailures: [1-9]|^(?:#|ℹ) fail [1-9]/,
    ),
  ],
  [
    "usage",
    anyOf(
      BAD_OPTION,
      BAD_SUBCOMMAND,
      /does not contain recipe|The task \S+ could not be found/,
      /no matches found: |requires an argument|arguments are required|[Mm]issing required|required flag/,
      /^sed: (?:\d|-e|can't read (?:s[/|#]|:))|illegal (?:line count|time format)/,
    ),
  ],
  [
    "code",
    anyOf(
      /\d[:)] ?-? (?:fatal )?error\b|^error\[[\w-]+\]|error TS\d|could not compile/,
      /^Traceback \(most recent|^ +at .*:\d+:\d+\)?$|panicked at|^panic: |^\*\* \(\w+Error\)|SyntaxError/,
      /Found \d+ (?:errors?|diagnostics?)|\d+ problems? \(|^\d+ errors?\b|[Cc]ompilation (?:failed|error)/,
      /Failed to compile|BUILD FAIL|Segmentation fault|\*\*\* \[.*\] Error \d|^\S+\.go:\d+:\d+: /,
    ),
  ],
  [
    "state",
    anyOf(
      /already (?:exists|in use|running|checked out)|File exists|EADDRINUSE|[Dd]irectory not empty/,
      /nothing (?:added )?to commit|no changes added|would be overwritten|(?:unstaged|uncommitted) changes/,
      /CONFLICT|[Uu]nmerged|not fully merged|modified or untracked|is locked|No such process/,
      /\((?:fetch first|non-fast-forward|stale info)\)|Updates were rejected/,
      /already allocated|No space left|\.lock'?: /,
    ),
  ],
  [
    "unreachable",
    anyOf(
      /ECONN|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|[Cc]onnection (?:refused|reset|timed out|closed)|rate limit/,
      /(?:[Cc]ould not|[Cc]annot|[Ff]ailed to|[Cc]ouldn't) (?:connect|resolve host)|Too Many Requests/,
      /Service Unavailable|Bad Gateway|[Tt]emporar(?:y failure|ily unavailable)|[Nn]etwork (?:error|is un)/,
    ),
  ],
  [
    "path",
    anyOf(
      /[Nn]o such file or directory|ENOENT|[Nn]ot a git repository|file or directory not found/,
      /did not match any file|no makefile found|[Cc]ould not find \S+\.(?:toml|json|exs|ya?ml)/,
      /does not (?:appear to )?contain|No package\.json|file not found|Cannot find module '[./]/,
      /no configuration file provided|[Nn]ot a directory|Is a directory/,
    ),
  ],
  ["environment", /[Pp]ermission denied|EACCES|Operation not permitted/g],
  ["usage", /^[Uu]sage:/gm],
];

/** Signs that are too common in logs to count anywhere but in the line that complains. */
export const WEAK_SIGNS: Signs = [
  [
    "usage",
    /deprecated|no longer supported|was replaced by|must come before|not a (?:TTY|terminal)|unrecogni[sz]ed/,
  ],
  ["environment", /credentials|[Ee]nvironment variable|(?:is not|un)set\b|engine\b.* incompatible/],
];
