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

const SESSIONS: readonly { daysAgo: number; cwd: string; steps: ScriptedCall[] }[] = [
  {
    daysAgo: 13,
    cwd: SHOP,
    steps: [
      ok("git status"),
      { edit: "src/cart.ts" },
      NPM_TEST,
      ok("cat package.json"),
      PNPM_TEST,
      ok("git push"),
    ],
  },
  {
    daysAgo: 11,
    cwd: REPORTS,
    steps: [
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
      { edit: "src/coupons.ts" },
      NPM_TEST,
      PNPM_TEST,
      DOCKER,
      ...firstPush("coupons"),
      ok("git push"),
    ],
  },
  {
    daysAgo: 5,
    cwd: REPORTS,
    steps: [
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
    daysAgo: 2,
    cwd: SHOP,
    steps: [
      ...python("scripts/seed.py"),
      DOCKER,
      NPM_TEST,
      PNPM_TEST,
      ...firstPush("fix-checkout"),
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
