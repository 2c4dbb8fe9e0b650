/** A small made-up history, for trying compound on a machine that has none. */

import { DAY_MS } from "../../base/limits.ts";
import {
  saveTranscript,
  type ScriptedCall,
  writeTranscript,
} from "../../host/transcript_writer.ts";

const SHOP = "/sample/shop";
const REPORTS = "/sample/reports";

const ok = (command: string, output = ""): ScriptedCall => ({ command, output });
const fails = (command: string, code: number, output: string) => ({ command, code, output });

const NPM_TEST = fails(
  "npm test",
  1,
  'npm error code EUNSUPPORTEDPROTOCOL\nnpm error Unsupported URL Type "workspace:": workspace:*',
);
const PNPM_TEST = ok("pnpm test", "Tests  42 passed (42)");
const DOCKER = fails(
  "docker ps",
  1,
  "Cannot connect to the Docker daemon at unix:///var/run/docker.sock.",
);

function firstPush(branch: string): ScriptedCall[] {
  const push = `git push --set-upstream origin ${branch}`;
  const error =
    `fatal: The current branch ${branch} has no upstream branch.\nSet one with\n\n    ${push}`;
  return [fails("git push", 128, error), ok(push, `branch '${branch}' set up to track.`)];
}

function python(script: string): ScriptedCall[] {
  return [
    fails(`python ${script}`, 127, "/bin/bash: line 1: python: command not found"),
    ok(`python3 ${script}`, "Done."),
  ];
}

function answerReview(number: number, file: string): ScriptedCall[] {
  return [
    ok(`gh pr view ${number} --json reviews`),
    ok(`gh api repos/acme/shop/pulls/${number}/comments`),
    { edit: file },
    PNPM_TEST,
    ok('git commit -am "Address the review" && git push'),
    ok(`gh pr comment ${number} --body "All addressed."`),
  ];
}

function release(version: string): ScriptedCall[] {
  return [
    { edit: "CHANGELOG.md" },
    ok(`pnpm version ${version}`),
    ok("git push --follow-tags"),
    ok(`gh release create v${version} --notes-from-tag`),
  ];
}

/** A text among the steps is a prompt. */
const SESSIONS: readonly { daysAgo: number; cwd: string; steps: (ScriptedCall | string)[] }[] = [
  {
    daysAgo: 13,
    cwd: SHOP,
    steps: [
      "The cart total is wrong once an item is removed",
      ok("git status"),
      { edit: "src/cart.ts" },
      NPM_TEST,
      ok("cat package.json"),
      PNPM_TEST,
      "no, never use floats for money, use integer cents",
      { edit: "src/cart.ts" },
      ok("git push"),
    ],
  },
  {
    daysAgo: 12,
    cwd: SHOP,
    steps: [
      "address the review comments on PR 41",
      ...answerReview(41, "src/cart.ts"),
      "cut a patch release and update the changelog",
      ...release("1.4.1"),
    ],
  },
  {
    daysAgo: 11,
    cwd: REPORTS,
    steps: [
      "Build the monthly report",
      ...python("build_report.py"),
      fails("pytest", 1, "FAILED tests/test_totals.py::test_rounding\n1 failed, 17 passed"),
      { edit: "totals.py" },
      ok("pytest", "18 passed"),
      ok("git push"),
    ],
  },
  {
    daysAgo: 8,
    cwd: `${SHOP}/.claude/worktrees/coupons`,
    steps: [
      "Add percentage coupons",
      { edit: "src/coupons.ts" },
      NPM_TEST,
      PNPM_TEST,
      "don't use floats for money! integer cents",
      { edit: "src/coupons.ts" },
      DOCKER,
      ...firstPush("coupons"),
      ok("git push"),
    ],
  },
  {
    daysAgo: 7,
    cwd: SHOP,
    steps: [
      "there are review comments on the PR, please address them",
      ...answerReview(44, "src/coupons.ts"),
      "time to cut a release, with the changelog",
      ...release("1.5.0"),
    ],
  },
  {
    daysAgo: 5,
    cwd: REPORTS,
    steps: [
      "Rebuild the docs, then add a CSV export",
      fails("make docs", 2, "ModuleNotFoundError: No module named 'sphinx'"),
      ok("ls -a"),
      ok("source .venv/bin/activate && make docs", "build succeeded."),
      {
        command: "pip install pandas",
        refusal: "add dependencies with uv add, so that they are locked",
      },
      ok("uv add pandas"),
    ],
  },
  {
    daysAgo: 4,
    cwd: SHOP,
    steps: ["address the review comments", ...answerReview(47, "src/search.ts")],
  },
  {
    daysAgo: 3,
    cwd: SHOP,
    steps: [
      "Checkout fails for guests",
      ...python("scripts/seed.py"),
      DOCKER,
      { edit: "src/checkout.ts" },
      "that is a float again. Money is always integer cents",
      { edit: "src/checkout.ts" },
      NPM_TEST,
      PNPM_TEST,
      ...firstPush("fix-checkout"),
    ],
  },
  {
    daysAgo: 2,
    cwd: SHOP,
    steps: [
      "read the new review comments and address each one",
      ...answerReview(52, "src/checkout.ts"),
      "update the changelog and cut a release",
      ...release("1.5.1"),
    ],
  },
];

/** Writes the sample into an empty host directory. It ends two days ago. */
export function writeSample(host: string): void {
  for (const [index, { daysAgo, cwd, steps }] of SESSIONS.entries()) {
    const session = `sample-${index + 1}`;
    const origin = { session, agent: "", cwd, at: Date.now() - daysAgo * DAY_MS };
    saveTranscript(host, origin, writeTranscript(origin, steps));
  }
}
