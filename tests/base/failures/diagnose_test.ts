import assert from "node:assert/strict";
import * as fc from "fast-check";
import type { Cause } from "../../../lib/base/failures/causes.ts";
import { diagnose } from "../../../lib/base/failures/diagnose.ts";
import type { Failure } from "../../../lib/base/failures/failure.ts";
import { fails, indexed, type Step, stopped, works } from "../../learn/mining/story.ts";
import { seeded } from "../../support/property.ts";

function failureOf(input: string, error: string): Failure {
  const failure = diagnose({ kind: "shell", tool: "Bash", input }, error);
  assert(failure);
  return failure;
}

const READINGS: [name: string, error: string, cause: Cause, errorClass: string][] = [
  [
    "zsh lacks a program",
    "(eval):1: command not found: tool",
    "missing",
    "tool: command not found",
  ],
  ["dash lacks a program", "sh: 1: tool: not found", "missing", "tool: command not found"],
  [
    "a script lacks a program",
    "run.sh: line 3: jq: command not found",
    "environment",
    "jq: command not found",
  ],
  [
    "a warning comes first",
    "warning: unknown option 'x'\nerror: no licence",
    "other",
    "error: no licence",
  ],
  ["a heading comes first", "Errors:\n\n  The cart is empty", "other", "The cart is empty"],
  [
    "usage comes first",
    "usage: tool [-h]\ntool: error: pick one",
    "usage",
    "tool: error: pick one",
  ],
  [
    "a traceback follows a log",
    'cache not warm\nTraceback (most recent call last):\n  File "a.py", line 1\nKeyError: 7',
    "code",
    "KeyError: <n>",
  ],
  ["a test's log quotes another error", "error: unknown option\n2 failed", "test", "<n> failed"],
  ["the error is in colour", "\x1b[31merror\x1b[0m: File exists", "state", "error: File exists"],
  ["nothing is printed", "", "silent", ""],
];

for (const [name, error, cause, errorClass] of READINGS) {
  Deno.test(`the cause and the decisive line are found when ${name}`, () => {
    const failure = failureOf("tool", error);

    assert.deepEqual([failure.cause, failure.errorClass], [cause, errorClass]);
  });
}

const CULPRITS: [command: string, error: string, key: string][] = [
  ["cd web && npm test", "bash: line 1: cd: web: No such file or directory", "cd"],
  ["cd web && npm test && echo ok", "1 failing", "npm test"],
  ["git add . && git commit -m x && git push", "nothing to commit", "git commit"],
  ["mkdir out && make all", "mkdir: out: File exists", "mkdir"],
  ["CI=1 time uv run pytest -x > log", "1 failed", "pytest"],
  ["cat a.json | jq .x", "jq: error: syntax error", "jq"],
  ["timeout 5 make all", "zsh: command not found: timeout", "timeout"],
];

for (const [command, error, key] of CULPRITS) {
  Deno.test(`"${error}" from \`${command}\` is laid to ${key}`, () => {
    assert.equal(failureOf(command, error).key, key);
  });
}

/** An error with a gap, and two things to fill it with. */
type Pair = [error: string, first: string, second: string];

function signaturesOf([error, ...values]: Pair): string[] {
  return values.map((value) => failureOf("tool", error.replace("%", value)).signature);
}

const SAME: Record<string, Pair> = {
  "paths": ["error: cannot read %", "/home/a/x.ts", "y.json"],
  "line numbers": ["bash: line %: ./x: Permission denied", "1", "27"],
  "hashes": ["fatal: bad object %", "4f2a91c", "b07e3d55aa"],
  "UUIDs": ["error: no job %", crypto.randomUUID(), crypto.randomUUID()],
  "addresses": ["error: % said no", "https://a.test/x?y=1", "http://localhost:80"],
  "durations": ["error: gave up after %", "30s", "1.5ms"],
  "quoted branches": ["error: branch '%' not found", "cart", "feat/tax"],
  "pushed branches": ["! [rejected] % (fetch first)", "main -> main", "a/b -> a/b"],
  "patterns": ["zsh: no matches found: --include=%", "*.ts", "*.heex"],
};

for (const [name, pair] of Object.entries(SAME)) {
  Deno.test(`errors that differ only in their ${name} have one signature`, () => {
    assert.equal(...signaturesOf(pair) as [string, string]);
  });
}

const DIFFERENT: Record<string, Pair> = {
  "modules": ["No module named '%'", "shop.cart", "google.auth"],
  "scoped packages": ["Error: Cannot find module '%'", "@shop/cart", "@babel/core"],
  "flags": ["error: unknown option '%'", "--http2", "--http3"],
  "scripts": ['npm error Missing script: "%"', "lint", "test"],
  "diagnostics": ["a.ts(1,1): error %: No.", "TS2304", "TS2322"],
  "messages under one heading": [
    "npm error code E1\nnpm error\nnpm error %",
    "No lock",
    "No space",
  ],
};

for (const [name, pair] of Object.entries(DIFFERENT)) {
  Deno.test(`errors about different ${name} have different signatures`, () => {
    assert.notEqual(...signaturesOf(pair) as [string, string]);
  });
}

const OUTCOMES: [name: string, call: Step, outcome: string][] = [
  ["a search with no match", fails("cd src && grep -r cart .", ""), "unclear"],
  ["a search with a bad pattern", fails("grep -E '(' a", "grep: Unmatched (", 2), "failed"],
  ["a call that was killed", fails("npm test", "", 137), "unfinished"],
  ["a call that a hook blocked", stopped("npm test", "PreToolUse:Bash hook error: no"), "refused"],
  ["a missing program behind a pipe", works("rg x | head", "sh: 1: rg: not found"), "failed"],
  ["a bad flag behind a pipe", works("git log --x | head", "error: unknown option --x"), "failed"],
  ["a log that quotes an error", works("cat log | tail", "sh: 1: rg: not found"), "unclear"],
  ["a match that quotes an error", works("grep -n x a | head", "a:3:bad option -n"), "ok"],
  ["failing tests behind a pipe", works("npm test | tail", "2 failed"), "unclear"],
  ["good news behind a pipe", works("npm test | tail", "9 passed, 0 failed"), "ok"],
];

for (const [name, call, outcome] of OUTCOMES) {
  Deno.test(`${name} is indexed as ${outcome}`, () => {
    assert.equal(indexed(call)[0]?.outcome, outcome);
  });
}

Deno.test("the decisive line is found at either end of a long output", () => {
  const log = "compiling a module\n".repeat(5000);

  for (const output of [`error: no licence\n${log}`, `${log}error: no licence`]) {
    assert.equal(failureOf("tool", output).line, "error: no licence");
  }
});

Deno.test("any output gives a class that is one short line", async () => {
  const output = fc.string({ unit: "binary", size: "large" });

  await fc.assert(
    fc.property(output, (text) => /^[^\n]{0,160}$/.test(failureOf("tool", text).errorClass)),
    seeded(100),
  );
});
