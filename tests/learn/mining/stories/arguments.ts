/** Fixes that lie inside an argument, errors that a pipe hides, and what only looks like either. */

import { fails, type Story, works } from "../story.ts";

const NOT_FOUND = "gh: Not Found (HTTP 404)";
const ENV_NOISE =
  "/home/me/.claude/shell-snapshots/snapshot-bash-1-a.sh: line 9: alias: --: not found";
const REJECTED = [
  " ! [rejected]        main -> main (fetch first)",
  "hint: Updates were rejected because the remote contains work that you do not have. Use",
  "hint: 'git pull' before pushing again.",
];
const query = (fields: string) =>
  `gh api graphql -f query='{ repository(owner: "acme", name: "shop") { issues(first: 20) { nodes { ${fields} } } } }'`;

/** `command` is the trigger. */
export const ARGUMENTS: (Story & { command: string })[] = [
  {
    name: "an address has a wrong segment",
    calls: [
      fails("gh api repos/acme/shop/pull/41/files", NOT_FOUND),
      works("gh api repos/acme/shop/pulls/41/files"),
    ],
    command: "gh api …pull…",
    lesson:
      '`gh api …pull…` fails with "Not Found (HTTP <n>)". Use `gh api repos/acme/shop/pulls/…/files` instead.',
  },
  {
    name: "an address lacks a segment",
    calls: [
      fails("gh api repos/acme/shop/pulls/comments/907/replies -f body=Done", NOT_FOUND),
      works("gh api repos/acme/shop/pulls/41/comments/907/replies -f body=Done"),
    ],
    command: "gh api …pulls/comments…",
    lesson:
      '`gh api …pulls/comments…` fails with "Not Found (HTTP <n>)". Use `gh api repos/acme/shop/pulls/…/comments/…/replies` instead.',
  },
  {
    name: "curl asks for an old version of an API",
    calls: [
      fails(
        "curl -fsS http://localhost:8080/api/v1/orders",
        "curl: (22) The requested URL returned error: 404",
        22,
      ),
      works("curl -fsS http://localhost:8080/api/v2/orders"),
    ],
    command: "curl …v1…",
    lesson:
      '`curl …v1…` fails with "(<n>) The requested URL returned error: <n>". Use `curl -fsS http://localhost:…/api/v2/orders` instead.',
  },
  {
    name: "the shell garbles an operator of a jq filter",
    calls: [
      fails(
        `gh run list --json name --jq '.[] | select(.name != "CI")'`,
        "failed to parse jq expression (line 1, column 20)",
      ),
      works(`gh run list --json name --jq '.[] | select(.name == "CI" | not)'`),
    ],
    command: "gh run list '…!=…'",
    lesson:
      "`gh run list '…!=…'` fails with \"failed to parse jq expression (line <n>, column <n>)\". Use `gh run list --jq '.[] | select(.name == \"CI\" | not)'` instead.",
  },
  {
    name: "a long query asks for a field that does not exist",
    calls: [
      fails(query("title votes"), "gh: GraphQL: Field 'votes' doesn't exist on type 'Issue'"),
      works(query("number title")),
    ],
    command: "gh api graphql …votes…",
    lesson:
      "`gh api graphql …votes…` fails with \"GraphQL: Field 'votes' doesn't exist on type 'Issue'\". Leave out `votes`.",
  },
  {
    name: "a number has to be passed with another flag",
    calls: [
      fails("gh api repos/acme/shop/issues -f title=Cart -f milestone=3", [
        "gh: Invalid request.",
        `For 'properties/milestone', "3" is not a number. (HTTP 422)`,
      ]),
      works("gh api repos/acme/shop/issues -f 'title=The cart' -F milestone=3"),
    ],
    command: "gh api -f milestone=…",
    lesson:
      '`gh api -f milestone=…` fails with "Invalid request". Use `gh api -F milestone=…` instead.',
  },
  {
    name: "zsh expands one path of many, in a call that goes on to other work",
    calls: [
      fails(
        "git add a.ts app/[id]/page.tsx && git commit -m Cart",
        "(eval):1: no matches found: app/[id]/page.tsx",
      ),
      works("git add a.ts b.ts 'app/[id]/page.tsx' && git commit -m Cart"),
    ],
    command: "git add …[…",
    lesson:
      "`git add` fails with \"no matches found: <path>\". Quote the argument, as in `git add 'app/[id]/page.tsx'`.",
  },
  {
    name: "a pipe hides that zsh found no match",
    calls: [
      works("grep -rn total --include=*.py . | head", "(eval):1: no matches found: --include=*.py"),
      works("grep -rn total --include='*.py' . | head", "cart.py:3:total = 0"),
    ],
    command: "grep --include=…*…",
    lesson:
      "`grep` fails with \"no matches found: --include=<path>\". Quote the argument, as in `grep --include='*.py'`.",
  },
  {
    name: "a pipe hides an unknown subcommand",
    calls: [
      works(
        "trim bun test 2>&1 | tail",
        "error: unrecognized subcommand 'bun'\n\nUsage: trim <COMMAND>",
      ),
      works("bun test 2>&1 | tail", "12 pass"),
    ],
    command: "trim bun",
    lesson:
      "`trim bun` fails with \"unrecognized subcommand 'bun'\". Leave out `trim`, as in `bun test`.",
  },
  {
    name: "one launcher gives way to another",
    calls: [
      works("trim eslint . 2>&1 | tail", "error: unrecognized subcommand 'eslint'"),
      works("npx eslint . 2>&1 | tail", "No problems"),
    ],
    command: "trim eslint",
    lesson:
      "`trim eslint` fails with \"unrecognized subcommand 'eslint'\". Write `npx` in place of `trim`, as in `npx eslint`.",
  },
  {
    name: "a pipe hides a missing script",
    calls: [
      works("npm run tests 2>&1 | tail", 'npm error Missing script: "tests"'),
      works("npm run test 2>&1 | tail", "12 passing"),
    ],
    command: "npm run tests",
    lesson: "`npm run tests` fails with \"Missing script: 'tests'\". Use `npm run test` instead.",
  },
  {
    name: "the shell's start-up complains before every error",
    calls: [
      fails("gh pr diff 7 --stat", [ENV_NOISE, "unknown flag: --stat"]),
      works("gh pr diff 7", ENV_NOISE),
    ],
    command: "gh pr diff --stat",
    lesson: '`gh pr diff --stat` fails with "unknown flag: --stat". Leave out `--stat`.',
  },
];

export const NOT_ARGUMENTS: Story[] = [
  {
    name: "only a number in an address was wrong",
    calls: [
      fails("gh api repos/acme/shop/pulls/14", NOT_FOUND),
      works("gh api repos/acme/shop/pulls/41"),
    ],
  },
  {
    name: "a file in an address was guessed",
    calls: [
      fails("gh api repos/acme/shop/contents/src/cart.ts", NOT_FOUND),
      works("gh api repos/acme/shop/contents/lib/cart.ts"),
    ],
  },
  {
    name: "the next request asks something else",
    calls: [
      fails("gh api repos/acme/shop/branches/main/protection", NOT_FOUND),
      works("gh api user/orgs"),
    ],
  },
  {
    name: "a request was throttled",
    calls: [
      fails("gh api repos/acme/shop/issues", "gh: Slow down (HTTP 429)"),
      works("gh api repos/acme/shop/pulls"),
    ],
  },
  {
    name: "a glob matched no file, and another did",
    calls: [
      fails("wc -l docs/*.rst", "(eval):1: no matches found: docs/*.rst"),
      works("wc -l docs/*.md"),
    ],
  },
  {
    name: "a log that is being read tells of an unknown subcommand",
    calls: [
      works("git log | head", "Mend the error: unknown command 'log'"),
      works("git log --oneline | head"),
    ],
  },
  ...Object.entries({
    "": REJECTED,
    ", and only its hints are left": REJECTED.slice(1),
    ", after the shell's start-up complained": [ENV_NOISE, ...REJECTED],
  }).map(([circumstance, error]) => ({
    name: `a push is rejected with the advice to pull${circumstance}`,
    calls: [fails("git push", error), works("git pull --rebase"), works("git push")],
  })),
];
