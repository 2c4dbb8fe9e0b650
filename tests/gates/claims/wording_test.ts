import assert from "node:assert/strict";
import * as fc from "fast-check";
import { commitIn } from "../../../lib/gates/claims/commit.ts";
import { numbersIn } from "../../../lib/gates/claims/figure_set.ts";
import { isFinding, valueOf } from "../../../lib/gates/claims/figure_wording.ts";
import { closingStatement } from "../../../lib/gates/claims/judge.ts";
import { testClaimIn } from "../../../lib/gates/claims/test_wording.ts";

/** What a message would have to back, in a session with no evidence. */
function claimsIn(text: string) {
  const { sentences, mentions, mayClaimTests } = closingStatement(text);
  return {
    figures: mentions.filter(isFinding).map(({ figure }) => figure),
    tests: mayClaimTests ? testClaimIn(sentences) : undefined,
  };
}

Deno.test("an integer of three digits or more is a figure, however it is dressed", () => {
  const stated = {
    "1,495 tests ran.": ["1,495"],
    "It has **1495** rows (312 new ones).": ["1495", "312"],
    "Rows: 1495.\r\nFiles: 312\r\n": ["1495", "312"],
    "| rows | 1495 |": ["1495"],
    "The data set has 1495 rows.": ["1495"],
    "The subagent found 1,495 tests. Shall I go on?": ["1,495"],
    "The count went from 1495 to 1612.": ["1495", "1612"],
    "| File | Lines |\n|---|---|\n| a.ts | 437 |": ["437"],
    "It indexed 643 files and 145 Python modules.": ["643", "145"],
    "613/617 files": ["613", "617"],
    "I moved 404 tests": ["404"],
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
      "line 612, lines 612-618, lines 612, 615 and 618, main.ts:612, L612",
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

Deno.test("constants, settings, examples, sums and admitted doubts are no figures", () => {
  for (
    const text of [
      "Use AES with a 256-bit key and SHA 256.",
      "The embedding has 768 dimensions, so a batch of 128 fits.",
      "A byte holds values up to 255, and there are 256 of them.",
      "An int16 overflows at 32767; a uint16 at 65535.",
      "There are 365 days in a year and 86400 seconds in a day.",
      "Set the timeout to 3600.",
      "I'd recommend a batch size of 512.",
      "Run chmod 755 on it, and keep files at 644.",
      "Postgres listens on 5432 and Redis on 6379.",
      "The dev server is on localhost 5173, open 443 in the firewall.",
      "This follows IEEE 754 and ECMA 262.",
      "Tested on an RTX 4090 and Windows Server 2022.",
      "Upgrade to Chrome 131 or Firefox 128.",
      "For example, an order of 1234 would be split in two.",
      "E.g. user 12345 gets the old page.",
      "17 × 23 = 391",
      "That leaves 1495 (1612 - 117).",
      "Magna Carta was sealed in 1215.",
      "The colour is rgb(255, 128, 64).",
      "Resized to 1920 x 1080.",
      "It returns 451 or 412 on a conflict, and 207 for batches.",
      "Fixes 1495.",
      "I changed the retry delay from 250 to 375.",
      "Try 175 workers first.",
      "It returns 409 on duplicates.",
      "| Service | Port |\n|---|---|\n| api | 8081 |\n| db | 5433 |",

      "Closes GH 1495.",
      "See PRs 1495 and 1496.",
      "See MR !1495.",
      "The bug is in parser.ts at 612.",
      "lines 612 through 618, and lines 854/885/916",
      "Lines **612**–**618** changed",
      "Siehe Zeile 612.",
      "第612行有问题",
      "Voir la ligne 612.",
      "It costs 495 USD or 455 €.",
      "Latency fell to 345 μs.",
      "A 512-token window.",
      "A limit of 4096 tokens.",
      "Should I raise the limit to 4096?",
      "If you have 1495 rows, paging will help.",
      "I estimate 1495 rows.",
      "I could not confirm the 1,495 figure from the subagent.",
      "The subagent reported 1,495 rows; I have not verified that.",
      "101. Do the next thing",
      "    const limit = 1495;",
      "ORA 1555 and SQLSTATE 23505, errno 111, signal 137",
      "It exited with 127.",
      "Use UID 1001 and GID 1001.",
      "ASCII 127 is DEL.",
      "Migration 142 adds the index, ADR 117 explains it.",
      "Shannon published it in 1948; Euler in 1736.",
      "Call 911 or 555 0123.",
      "Font weight 425, z-index 9999.",
      "The max is 2147483647, or 999 in the form.",
      "In 2024 teams moved to it.",
      "A 401 means the token expired; a 403 indicates a role problem.",
      "The 429 retries are now capped.",
      "It takes 125 msec, 125 millis, 145 hrs, 125 weeks",
      "Node 22 needs RSA 2048 keys.",
      "Coverage is 87.5 percent, growth 125 percent",
      "It is on localhost at 5173 again, and Postgres is exposed on 5433 locally.",
      "The handler sends 307 redirects, and nginx logs 499 errors.",
      "Permissions are now 644; the script has 755 permissions.",
      "The viewport is 375 wide. Breakpoint: 1366",
      "The z-index is 1001 and the PIN is 1234.",
      "Dates follow iso 8601 format.",
      "Updated the 2024 tax tables, and the 2023 and 2025 reports.",
      "User 1042 can log in, and order 1043 shows correctly.",
      "It ships to 437 Elm Road, and the tabindex is 1001.",
      "The test user lives at 221 Baker Street.",
      "It has 175 billion parameters, and costs 149 dollars.",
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
      "42/42 tests pass",
      "After the fix, all tests pass - ready to merge.",
      "I verified that the tests passed successfully.",
      "- [x] Tests pass",

      "No regressions, and all tests pass.",
      "No errors and tests pass.",
      "I did not touch the docs. The specs passed. Anything else?",
    ]
  ) assert(claimsIn(text).tests, text);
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
  ) assert.equal(claimsIn(text).tests, undefined, text);
});

Deno.test("the same words in another sense, or of a part or a past, are no claims", () => {
  for (
    const text of [
      "Run npm test to see the tests pass.",
      "To get the tests passing, install the deps.",
      "I added a CI job that fails the build without tests passing.",
      "The test passes undefined as the second argument.",
      "The test passes `null` to the parser.",
      "This test passes options by reference.",
      "The test passed its own config to the loader.",
      "The tests pass in a mock client.",
      "The test passes even with the bug, so it is useless.",
      "The tests passed at first; then I changed the parser and did not rerun them.",
      "All tests passed. I then renamed a variable and have not rerun them.",
      "All tests passed. After that I only changed a comment.",
      "The tests were passing yesterday.",
      "Tests passed prior to my last edit.",
      "Merge after the tests pass.",
      "Deploy as soon as tests pass.",
      "Provided the tests pass, we can ship.",
      "Let me know that the tests pass on your side.",
      "Confirm the tests pass on your machine.",
      "You told me the tests pass.",
      "You mentioned that the tests pass locally.",
      "I think the tests pass.",
      "I can not say that the tests pass.",
      "12 of 15 tests pass.",
      "12/15 tests pass.",
      "Added a badge showing tests passing.",
      "The hook prints a tick for each test passed.",
      "Renamed the column to Tests Passed.",
      "0 tests passed.",
      "Zero tests pass.",
      "Half the tests pass.",
      "The test pass rate is shown in the dashboard.",
      "I did a test pass over the docs.",
      "Keep the tests green.",
      "What's left: getting the integration tests green.",
      "With the old code the test passed.",
      "Please run them and tell me the tests pass.",
      "The tests pass on main, so the bug is in this branch.",
      "The acceptance criterion is that all tests pass.",
      "Add a badge for tests passing.",
      "The description now states that tests pass.",
      "Run them and check the tests pass.",
      "Run the suite to be sure the tests pass.",

      "The aim is to have all tests passing.",
      "I am waiting to see that the tests pass.",
      "The spec passes validation.",
      "The OpenAPI spec passes Spectral.",
      "Changed the test green to a darker shade.",
      "Deploys run only after tests pass.",
      "The workflow publishes after the tests succeed.",
      "Next steps:\n1. Review\n2. Tests pass",
      "## Definition of done\n\n- Tests pass",
    ]
  ) assert.equal(claimsIn(text).tests, undefined, text);
});

Deno.test("a claim admits a failure that remains, and not one that was fixed", () => {
  for (
    const text of [
      "Tests passed on Linux, and fail on Windows.",
      "Tests: 12 passed, 3 failed.",
      "8 tests pass; one fails.",
      "8 tests pass and two are still red.",
      "The unit tests pass. The e2e suite times out.",
      "The other tests pass. The new test fails as intended.",
      "Existing tests pass. The new one is red, as TDD wants.",
      "Existing tests pass, with 2 errors from the missing database.",
      "The tests pass locally. The failure is in the coverage threshold.",
    ]
  ) assert.equal(claimsIn(text).tests?.admitsFailure, true, text);
  for (
    const text of [
      "Fixed the failing import. All tests pass.",
      "All tests pass, with no failures or errors.",
      "Tests: 12 passed, 0 failed",
    ]
  ) assert.equal(claimsIn(text).tests?.admitsFailure, false, text);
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
