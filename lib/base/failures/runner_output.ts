/** What a test runner's output says of its run. */

import { anyOf } from "../patterns.ts";
import { printable } from "../text.ts";

/** A summary comes last, and the log above it may say anything. */
const SUMMARY_LENGTH = 2000;
const LAST_LINES = 6;

/** Strict, since logs and the names of tests speak of failures too. */
const FAILED = anyOf(
  "",
  /^[\s=]*(?:(?:Tests|Test Suites|Test Files):? +)?(?:\d+%? [a-z ]+[,|] )*[1-9]\d* (?:tests? )?(?:failed|failing|failures?)(?: *$|[,;]| [|(]| in \d| out of \d)/,
  /^(?:test result: FAILED|FAILED (?:\| \d|\((?:failures|errors)=|\S+::)|--- FAIL: |FAIL(?:$|\t))/,
  /^(?:(?:\[\w+\] )?Tests(?: run)?: \d+,.* (?:Failures|Errors): [1-9]|Failed! +- |[#ℹ] fail [1-9])/,
);
/** Lenient, since a mistake here only lets a claim through. */
const PASSED = anyOf(
  "",
  /(?<![\d.])[1-9]\d* (?:passed|passing)\b|\b0 (?:failures|failed)\b|\b(?:Failures|Failed): +0/,
  /^ok\s+\S+\s+(?:\d|\(cached)|^(?:OK|PASS|BUILD SUCCESSFUL)\b|^[#ℹ] fail 0/,
  /\btests? (?:passed|successful)\b/,
);
/** Each of those has one of these words, and most output has none. */
const VERDICT = /pass|fail|success|errors:|^ok/im;
const NEVER_STARTED = anyOf(
  "m",
  /command not found|: not found$|[Mm]issing script|No module named '?pytest|\bcd: /,
  /no tests ran|No test(?:s| files) found|unrecognized arguments|[Uu]nknown option/,
);

/** What the summary at the end of `output` says, if there is one. */
export function summaryIn(output: string): "passed" | "failed" | undefined {
  // deno-lint-ignore no-control-regex
  const end = output.slice(-SUMMARY_LENGTH).replace(/\x1b\[[\d;]*m/g, "");
  if (!VERDICT.test(end)) return undefined;
  const summary = end.split(/\r?\n/).findLast((line) => FAILED.test(line) || PASSED.test(line));
  return summary === undefined ? undefined : FAILED.test(summary) ? "failed" : "passed";
}

/** Whether a runner failed before it came to any test. */
export function neverStarted(output: string): boolean {
  return NEVER_STARTED.test(output.slice(0, SUMMARY_LENGTH));
}

const GAVE_UP = anyOf(
  "m",
  /^\s*(?:error|ERROR|fatal|FAILED|FAIL|npm (?:ERR!|error))\b|^E {3}|\*\*\* .*Error \d|\bELIFECYCLE\b/,
  /\b[1-9]\d* (?:errors?|fail|failed|failures?)\b|\berror TS\d|(?:exited with|exit) code:? [1-9]/,
);

/** Whether the output of a check, such as a test run or a linter, says that it failed. */
export function reportsFailure(output: string): boolean {
  const summary = summaryIn(output);
  if (summary) return summary === "failed";
  const lastLines = printable(output.slice(-SUMMARY_LENGTH)).trimEnd().split("\n").slice(
    -LAST_LINES,
  );
  return neverStarted(output) || GAVE_UP.test(lastLines.join("\n"));
}
