/** Reading an error: which of its lines is decisive, and what sort of trouble it reports. */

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

function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map((pattern) => pattern.source).join("|"), "m");
}

/** How bash, zsh, dash and `env` say that they found no such program. */
export const NOT_FOUND = anyOf(
  /command not found: (\S+)$/,
  /: (\S+): (?:command )?not found$/,
  /^(\S+): command not found$/,
  /^(?:\S*\/)?env: ['‘]?([^\s'’/]+)['’]?: No such file/,
);

/** How option parsers reject an argument. */
export const BAD_OPTION =
  /(?:[Uu]nknown|[Uu]nrecogni[sz]ed|[Ii]nvalid|[Ii]llegal|[Uu]nexpected|[Uu]nsupported|[Bb]ad|[Nn]o such) (?:shorthand |command-line )?(?:option|flag|switch|argument|parameter|predicate|primary)|flag provided but not defined/;

// The first that matches wins. A test's log may quote any kind of error, so the runner's summary
// outranks them, except for those that keep the tests from starting at all.
const CAUSES: readonly (readonly [Cause, RegExp])[] = [
  ["environment", NOT_FOUND],
  [
    "environment",
    anyOf(
      /No module named |Error(?: \[\w+\])?: Cannot find (?:module|package) '[@\w]|cannot load such file/,
      /error while loading shared libraries|Library not loaded|externally-managed-environment/,
      /[A-Z]_[A-Z]+['"`]? (?:environment variable )?(?:is not set|not set|must be set|is required)/,
      /Failed to spawn: |bad interpreter|[Uu]nsupported engine|heap out of memory/,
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
      /(?:[Uu]nknown|[Uu]nrecogni[sz]ed|[Ii]nvalid|[Nn]o such) (?:sub)?(?:command|choice|JSON field|task)/,
      /is not a \w+ command|[Mm]issing script|(?:[Ss]cript|[Cc]ommand|[Tt]ask) \S+ not found|Task not found/,
      /No rule to make target \S+\. +Stop|does not contain recipe|The task \S+ could not be found/,
      /no matches found: |requires an argument|arguments are required|[Mm]issing required|required flag/,
      /^sed: (?:\d|-e)|illegal (?:line count|time format)/,
    ),
  ],
  [
    "code",
    anyOf(
      /\d[:)] ?-? (?:fatal )?error\b|^error\[[\w-]+\]|error TS\d|could not compile|undefined reference/,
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
  ["environment", /[Pp]ermission denied|EACCES|Operation not permitted/],
  ["usage", /^[Uu]sage:/m],
];

const COMPLAINT =
  /error|fatal|\bERR\b|ERR[!_]|fail|cannot|can't|could not|couldn't|unable to|not found|denied|invalid|reject|refus|abort|missing|\bmust\b|\bnot\b/i;
const ASIDE =
  /^\s*(?:[>$+#] |at |File "|(?:npm |pnpm )?warn|hint|note|info|notice|remote: *$|Traceback|throw |raise |\d+ *\|)|: (?:warning|note):|\b(?:0|no) (?:errors?|fail)/i;
/** A line that only announces the errors below it, and would pool them all. */
const HEADING =
  /(?:fail(?:ed|ure)s?|errors?(?: occurred| found)?)\W{0,2}:$|^\W*error\W*$|^npm \S+ code \w+$/i;

/** What an error text says. */
export interface Reading {
  cause: Cause;
  /** The decisive line, and where in the text it starts. */
  line: string;
  offset: number;
}

/** Finds the cause and the decisive line of an error. */
export function readCause(text: string): Reading {
  for (const [cause, pattern] of CAUSES) {
    const found = text.search(pattern);
    if (found < 0) continue;
    const matched = lineAt(text, found);
    // A stack frame or a usage summary shows the cause, and some other line says what went wrong.
    const vague = cause === "code" || /^usage:/i.test(matched.line);
    return { cause, ...(vague && firstComplaint(text) || matched) };
  }
  const complaint = firstComplaint(text) ?? firstLine(text, () => true);
  return complaint ? { cause: "other", ...complaint } : { cause: "silent", line: "", offset: 0 };
}

type Line = Omit<Reading, "cause">;

function lineAt(text: string, position: number): Line {
  const offset = position === 0 ? 0 : text.lastIndexOf("\n", position - 1) + 1;
  const end = text.indexOf("\n", position);
  return { line: text.slice(offset, end < 0 ? undefined : end).trim(), offset };
}

function firstComplaint(text: string): Line | undefined {
  let announced = false;
  return firstLine(text, (line) => announced || COMPLAINT.test(line), () => announced = true);
}

function firstLine(
  text: string,
  wanted: (line: string) => boolean,
  onHeading?: () => void,
): Line | undefined {
  let offset = 0;
  for (const raw of text.split("\n")) {
    const line = raw.trim();
    if (HEADING.test(line)) onHeading?.();
    else if (/[^\s\d!-/:-@[-`{-~]/.test(line) && !ASIDE.test(raw) && wanted(line)) {
      return { line, offset };
    }
    offset += raw.length + 1;
  }
  return undefined;
}
