import assert from "node:assert/strict";
import * as fc from "fast-check";
import { commitIn } from "../../lib/gates/claims/commit.ts";
import { numbersIn } from "../../lib/gates/claims/figure_set.ts";
import { claimsIn, valueOf } from "../../lib/gates/claims/wording.ts";

Deno.test("an integer of three digits or more is a figure, however it is dressed", () => {
  const stated = {
    "1,495 tests ran.": ["1,495"],
    "It has **1495** rows (312 new).": ["1495", "312"],
    "Rows: 1495.\r\nFiles: 312\r\n": ["1495", "312"],
    "| rows | 1495 |": ["1495"],
    "613/617 done": ["613", "617"],
    "I moved 2024 files and 404 tests": ["2024", "404"],
    "Es gibt 1495 Zeilen, 共312个": ["1495", "312"],
    "It's 1,234,567 rows, that's all": ["1,234,567"],
  };
  for (const [text, figures] of Object.entries(stated)) {
    assert.deepEqual(claimsIn(text).figures, figures, text);
  }
});

Deno.test("code, dates, versions, names, sizes, estimates and round numbers are no figures", () => {
  for (
    const text of [
      "`limit = 1495` and\n```\n1495\n```",
      "An open fence:\n```\n1495",
      'It says "1495 rows"\n> 1495 rows',
      "On 2026-03-14, March 14, 2026, 14/03/2026, in 2019, at 10:45:123",
      "Version 2.1.358, v358, release 358, 3.14159",
      "#1495, issue 1495, PR 1495, ABC-1495, https://example.com/1495",
      "line 412, lines 412-418, lines 412, 415 and 418, main.ts:412, L412",
      "512 MB, 512MB, 345 ms, 125%, 1024x768, 1024×768, $495",
      "100 files, 120 files, 1,500 rows, 25000 rows, 99 rows",
      "about 1495 rows, ~1495 rows, 1495+ rows",
      "port 8081, exit code 137, a 404 page, it returns 401 now, 503 errors",
      "commit 1495abc, SHA-256, step 007, 1234567890123",
      "1 495 rows, 1.495 Zeilen",
      "Fix it\n\nReviewed-on: 1495",
    ]
  ) assert.deepEqual(claimsIn(text).figures, [], text);
});

Deno.test("a message that repeats what was printed states no other figure", () => {
  const pieces = fc.constantFrom(..."0 1 495 12 7 , . - / : x rows".split(" "), " ", "\n");
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 14 }), (parts) => {
      const text = parts.join("");
      return claimsIn(text).figures.every((figure) => numbersIn(text).includes(valueOf(figure)));
    }),
    { seed: 6, numRuns: 3000 },
  );
});

Deno.test("saying that tests pass is a claim", () => {
  for (
    const text of [
      "All tests pass.",
      "✅ **All 12 tests are now passing**",
      "The test suite is green.",
      "Tests: 12 passed",
      "No regressions, and all tests pass.",
      "No errors and tests pass.",
      "I did not touch the docs. The specs passed. Anything else?",
    ]
  ) assert(claimsIn(text).testsPass, text);
});

Deno.test("questions, quotes, denials, conditions and plans are no claims", () => {
  for (
    const text of [
      "Do all tests pass?",
      'You wrote "all tests pass".',
      "You wrote ‘all tests pass’.",
      "> All tests pass",
      "It prints `all tests passed`.",
      "Tests were not run.",
      "I haven’t checked that the tests pass.",
      "The tests do not pass.",
      "Not all tests pass.",
      "No tests passed.",
      "None of the tests pass.",
      "If the tests pass, merge it.",
      "The tests should pass.",
      "Please make sure that lint is clean and the tests pass.",
      "- [ ] Tests pass",
      "The subagent reports that all tests pass.",
      "The test passes a null to the parser.",
    ]
  ) assert.equal(claimsIn(text).testsPass, undefined, text);
});

Deno.test("a commit's message is found in each way of giving one", () => {
  for (
    const command of [
      "git commit -m 'One' -m Two",
      'git add . && A=1 git -C "my repo" -c a=b commit -qam One --message=Two',
      "git commit -mOne --message Two -- -m",
      `git commit -m "$(cat <<'EOF'\nOne\n\nTwo\nEOF\n)"`,
      "git commit -F - <<'EOF'\nOne\n\nTwo\nEOF",
      "cat > a <<EOF\nOther\nEOF\ngit commit --file=- <<EOF\nOne\n\nTwo\nEOF",
      "cat <<EOF | git commit -F -\nOne\n\nTwo\nEOF",
      "git commit -F /dev/stdin <<< $'One\\n\\nTwo'",
      `bash -c 'git commit -m One -m Two'`,
    ]
  ) assert.equal(commitIn(command)?.message.trim(), "One\n\nTwo", command);
  assert.equal(
    commitIn('git commit -m "Add $(head -n 495 a | wc -l) rows"')?.message,
    "Add … rows",
  );
});

Deno.test("what only mentions a commit, or has no message, is none", () => {
  for (
    const command of [
      "echo git commit -m 1495",
      "cat <<EOF\ngit commit -m 1495\nEOF",
      "git log -m --grep commit",
      "git commit --dry-run -m 1495",
      "git commit --amend --no-edit",
      "git commit -F message.txt",
    ]
  ) assert.equal(commitIn(command), undefined, command);
});
