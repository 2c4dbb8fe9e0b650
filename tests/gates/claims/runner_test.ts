import assert from "node:assert/strict";
import { summaryIn } from "../../../lib/base/failures/runner_output.ts";

/** The end of a passing run, and of a failing one. */
const SUMMARIES = {
  ava: ["  1 test passed", "  1 test failed"],
  cargo: ["test result: ok. 1 passed; 0 failed", "test result: FAILED. 0 passed; 1 failed"],
  ctest: ["100% tests passed, 0 tests failed out of 1", "0% tests passed, 1 tests failed out of 1"],
  deno: ["ok | 1 passed | 0 failed (14ms)", "FAILED | 0 passed | 1 failed (15ms)"],
  dotnet: ["Passed!  - Failed:     0, Passed:     2", "Failed!  - Failed:     1, Passed:     1"],
  exunit: ["2 tests, 0 failures", "1 doctest, 2 tests, 1 failure"],
  go: ["ok  \tacme/a\t0.01s", "FAIL\tacme/a\t0.01s\nFAIL"],
  jest: ["Tests:       2 passed, 2 total", "Tests:       1 failed, 1 passed, 2 total"],
  maven: ["[INFO] Tests run: 2, Failures: 0", "[ERROR] Tests run: 2, Failures: 0, Errors: 1"],
  mocha: ["  2 passing (9ms)", "  1 passing (9ms)\n  1 failing"],
  node: ["# pass 2\n# fail 0", "ℹ pass 1\nℹ fail 1"],
  phpunit: ["OK (2 tests, 2 assertions)", "Tests: 2, Assertions: 2, Failures: 1."],
  pytest: ["1 passed, 1 xfailed in 1.28s", "===== 1 failed, 1 xfailed in 1.01s ====="],
  rspec: ["2 examples, 0 failures, 1 pending", "2 examples, 1 failure"],
  unittest: ["OK (expected failures=1)", "FAILED (failures=1, expected failures=1)"],
  vitest: ["      Tests  2 passed (2)", "      Tests  1 failed | 1 passed (2)"],
};
const NOISE = [
  "FAILED to connect: 2 failures",
  "  ✔ retries after 3 failed attempts",
  "cleanup: 2 failed connections closed",
  "2 failed logins",
  "WARN upload: 3 failed, retrying",
].join("\n");

Deno.test("a runner's summary is read, whatever is logged around it", () => {
  for (const [runner, ends] of Object.entries(SUMMARIES)) {
    const results = ends.map((end) => summaryIn(`${NOISE}\n${end}\r\n${NOISE}`));
    assert.deepEqual(results, ["passed", "failed"], runner);
  }
});

Deno.test("a log or a test's name that speaks of failure is no summary", () => {
  assert.equal(summaryIn(NOISE), undefined);
});
