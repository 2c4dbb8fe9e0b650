import assert from "node:assert/strict";
import { digestOfJson, sha256 } from "../../../lib/base/files/digest.ts";
import type { Observation } from "../../../lib/skills/eval/run/record.ts";
import { judgeObservation } from "../../../lib/skills/eval/score/judge.ts";
import type { Expectation } from "../../../lib/skills/eval/suite.ts";
import { observation } from "./score_support.ts";

const SEEN = observation({
  stdout: "Total: 42",
  stdout_found: ["42"],
  skills: ["totals"],
  commands_found: ["make"],
  artifacts: [
    {
      path: "a.json",
      kind: "file",
      sha256: sha256("a"),
      json_digest: digestOfJson({ x: 1, y: [] }),
    },
    { path: "prose.json", kind: "file", sha256: sha256("prose"), found: ["total"] },
    { path: "link.json", kind: "symlink" },
  ],
});

function judged(live: boolean, expectations: Expectation[], more: Partial<Observation> = {}) {
  return judgeObservation({ expectations }, { ...SEEN, ...more }, { skill: "totals", live });
}

Deno.test("each kind passes and fails on what was seen, as far as the host can show it", () => {
  const kinds: [met: Expectation, unmet: Expectation, live: string][] = [
    [
      { kind: "json_equals", path: "a.json", value: { y: [], x: 1 } },
      { kind: "json_equals", path: "a.json", value: { y: [], x: true } },
      "objective",
    ],
    [
      { kind: "file_sha256", path: "a.json", value: sha256("a") },
      { kind: "file_sha256", path: "a.json", value: sha256("b") },
      "objective",
    ],
    [
      { kind: "file_contains", path: "prose.json", value: "total" },
      { kind: "file_contains", path: "prose.json", value: "sum" },
      "objective",
    ],
    [{ kind: "command_run", value: "make" }, { kind: "command_run", value: "rm" }, "objective"],
    [
      { kind: "command_not_run", value: "rm" },
      { kind: "command_not_run", value: "make" },
      "objective",
    ],
    [{ kind: "file_exists", path: "a.json" }, { kind: "file_exists", path: "b" }, "objective"],
    [
      { kind: "file_not_exists", path: "b" },
      { kind: "file_not_exists", path: "link.json" },
      "objective",
    ],
    [
      { kind: "selected_skill", value: "totals" },
      { kind: "selected_skill", value: null },
      "objective",
    ],
    [
      { kind: "stdout_contains", value: "42" },
      { kind: "stdout_contains", value: "7" },
      "indicative",
    ],
    [
      { kind: "stdout_not_contains", value: "7" },
      { kind: "stdout_not_contains", value: "42" },
      "indicative",
    ],
    [
      { kind: "stdout_equals", value: "Total: 42" },
      { kind: "stdout_equals", value: "Total: 42\n" },
      "unobservable",
    ],
    [{ kind: "exit_code", value: 0 }, { kind: "exit_code", value: 1 }, "unobservable"],
  ];
  for (const [met, unmet, evidence] of kinds) {
    const statuses = (live: boolean) => [met, unmet].map((one) => judged(live, [one]).status);
    const counts = evidence === "objective";
    assert.deepEqual(statuses(false), ["passed", "failed"], met.kind);
    assert.deepEqual(statuses(true), counts ? statuses(false) : ["not_run", "not_run"], met.kind);
    assert.equal(judged(true, [met]).checks[0]!.evidence, evidence);
  }
});

Deno.test("a file that is absent, a link or not JSON fails, even where null is expected", () => {
  const results = ["gone.json", "link.json", "prose.json"].map((path) => {
    const { status, reason } = judged(true, [{ kind: "json_equals", path, value: null }]);
    return `${status}: ${reason}`;
  });
  assert.deepEqual(results, [
    "failed: gone.json does not exist",
    "failed: link.json is not a regular file",
    "failed: prose.json is not JSON",
  ]);
});

Deno.test("an indicative check never counts, and an unobservable one yields only to a failure", () => {
  const passing: Expectation = { kind: "file_exists", path: "a.json" };
  const failing: Expectation = { kind: "file_exists", path: "b" };
  const unobservable: Expectation = { kind: "exit_code", value: 0 };

  assert.equal(judged(true, [passing, { kind: "stdout_contains", value: "7" }]).status, "passed");
  assert.equal(judged(true, [passing, unobservable]).status, "not_run");
  assert.equal(judged(true, [unobservable, failing]).status, "failed");
});

Deno.test("a validator passes with 0, and is not run unless it was allowed", () => {
  const validator: Expectation = { kind: "validator", path: "v", args: [], timeout_seconds: 1 };
  const statuses = [0, 3, null].map((exit_code) =>
    judged(true, [validator], {
      validators: [{ expectation: 0, path: "v", exit_code, output: "" }],
    })
      .status
  );
  assert.deepEqual(statuses, ["passed", "failed", "not_run"]);
});

Deno.test("a skill is not blamed when one of the host's own fires, or when calls are hidden", () => {
  const none: Expectation[] = [{ kind: "selected_skill", value: null }];

  assert.equal(judged(true, none, { skills: ["simplify"] }).status, "passed");
  assert.equal(judged(true, none, { skills: ["simplify", "totals"] }).status, "failed");
  assert.equal(judged(true, none, { skills: null }).status, "not_run");
});

Deno.test("a live case that expects a neighbour, which is never listed, asks only to stay out", () => {
  const statusOf = (value: string, skills: string[], live = true) =>
    judged(live, [{ kind: "selected_skill", value }], { skills }).status;

  assert.equal(statusOf("charts", []), "passed");
  assert.equal(statusOf("charts", ["totals"]), "failed");
  assert.equal(statusOf("charts", [], false), "failed");
  for (const live of [true, false]) {
    assert.equal(statusOf("pack:totals", ["totals"], live), "passed");
  }
});
