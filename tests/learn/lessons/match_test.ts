import assert from "node:assert/strict";
import type { Triggers } from "../../../lib/learn/lessons/lesson.ts";
import { match } from "../../../lib/learn/lessons/match.ts";
import { matchInputOf } from "../../../lib/learn/lessons/try_probe.ts";
import type { Probe } from "../../../lib/learn/triggers/probe.ts";
import { scratchWorkspace } from "./scratch_workspace.ts";

interface Case {
  text?: string;
  triggers: Triggers;
  by: keyof Probe | Probe;
  fires: string[];
  quiet: string[];
}

const CASES: Record<string, Case> = {
  "a command matches behind a program that is not known, as another hook may put there": {
    triggers: { commands: ["make lint", "jest"], fixes: ["inbox make lint"] },
    by: "command",
    fires: [
      "rtk make lint",
      "cd a && /opt/bin/squeeze make lint | tail",
      "rtk proxy make lint",
      "vault run --env dev -- jest",
      "rtk npx jest",
    ],
    quiet: [
      "rtk make build",
      "man make lint",
      "git make lint",
      "asdf install jest",
      "inbox make lint",
    ],
  },
  "an ellipsis in a word stands for any text": {
    triggers: { commands: ["gh api …/pull/…/files"] },
    by: "command",
    fires: ["gh api repos/a/b/pull/1/files", "gh api --paginate 'x/pull/22/files'"],
    quiet: ["gh api repos/a/b/pulls/1/files", "gh api x/pull/files", "gh api x/pull/1/files/2"],
  },
  "a command matches in command position only": {
    triggers: { commands: ["npm test"] },
    by: "command",
    fires: [
      "npm test",
      "cd a && CI=1 npm test -- -u",
      "time /usr/bin/npm 'test' | tail",
      "echo $(npm test)",
      'bash -c "npm test"',
    ],
    quiet: [
      "echo npm test",
      "pnpm test",
      "npm run build # npm test",
      'git commit -m "npm test"',
      "cat <<E\nnpm test\nE",
    ],
  },
  "a flag matches inside a cluster and before a value": {
    triggers: { commands: ["rm -r", "git push --force-with-lease"] },
    by: "command",
    fires: ["rm -rf build", "git push origin --force-with-lease=main"],
    quiet: ["rm -f build", "git push --force"],
  },
  "the working form in a lesson's text does not match": {
    text: "Build with `make -j4 MODE=fast`, never `make -k`",
    triggers: { commands: ["make"] },
    by: "command",
    fires: ["make", "make -j4", "make -k"],
    quiet: ["make -j4 MODE=fast", "make MODE=fast all -j4", "echo make"],
  },
  "a working form may be a wrapper, a variable or an earlier step": {
    triggers: {
      commands: ["pytest"],
      fixes: ["uv run pytest", "TZ=UTC pytest", "make db && pytest"],
    },
    by: "command",
    fires: ["pytest -x", "pytest && make db"],
    quiet: ["uv run pytest -x", "TZ=UTC pytest", "make db; pytest tests"],
  },
  "a mined command matches only as it was launched": {
    triggers: { commands: ["python"], exact: true },
    by: "command",
    fires: ["python app.py", "time python app.py"],
    quiet: [".venv/bin/python app.py", "uv run python app.py", "python3 app.py"],
  },
  "an error matches in any letter case": {
    triggers: { errors: ["Address already in use"] },
    by: "error",
    fires: ["listen: ADDRESS ALREADY IN USE :3000"],
    quiet: ["address not available"],
  },
  "a signature matches whatever the paths and numbers": {
    triggers: {
      signatures: [{ key: "git push", errorClass: "fatal: cannot lock <path> after <n> tries" }],
    },
    by: { command: "git push origin" },
    fires: ["fatal: cannot lock refs/heads/a after 3 tries"],
    quiet: ["fatal: cannot reach the remote"],
  },
  "keywords count together, as whole words": {
    triggers: { keywords: ["Deploy", "staging"] },
    by: "prompt",
    fires: ["Staging: deploy it, please"],
    quiet: ["deploy it", "redeploy staging"],
  },
  "a keyword needs no spaces in a script that has none": {
    triggers: { keywords: ["部署"] },
    by: "prompt",
    fires: ["请部署服务"],
    quiet: ["请测试服务"],
  },
  "a path is a glob, a name in any folder, or a folder": {
    triggers: { paths: ["db/*.sql", "*.proto", "vendor/", "app/(auth)/**"] },
    by: "path",
    fires: ["db/a.sql", ".hidden/x/b.proto", "vendor/a/b.c", "app/(auth)/page.tsx"],
    quiet: ["db/old/a.sql", "src/vendors.ts", "app/auth/page.tsx"],
  },
  "a tool is named in any case, or by its server": {
    triggers: { tools: ["mcp__github", "Release", "linear"] },
    by: "tool",
    fires: ["mcp__github__create_issue", "release", "plugin:release", "mcp__linear__search"],
    quiet: ["mcp__gitlab__create_issue", "release-notes"],
  },
};

for (const [name, { text = "A lesson", triggers, by, fires, quiet }] of Object.entries(CASES)) {
  Deno.test(name, () => {
    using scratch = scratchWorkspace();
    scratch.add(text, { triggers });

    const probe = (value: string): Probe =>
      typeof by === "string" ? { [by]: value } : { ...by, error: value };
    const fired = [...fires, ...quiet].filter((value) => scratch.fired(probe(value)).length > 0);
    assert.deepEqual(fired, fires);
  });
}

Deno.test("the more specific trigger comes first, and another project's lesson not at all", () => {
  using scratch = scratchWorkspace();
  scratch.add("tool", { triggers: { tools: ["Bash"] } });
  scratch.add("error", { triggers: { errors: ["missing script"] }, scope: "global" });
  scratch.add("program", { triggers: { commands: ["npm"] } });
  scratch.add("subcommand", { triggers: { commands: ["npm test"] } });
  scratch.repository("other").add("foreign", { triggers: { commands: ["npm test"] } });

  const fired = scratch.fired({ command: "npm test", error: "Missing script: test" });
  assert.deepEqual(fired, ["error", "subcommand", "program", "tool"]);
});

Deno.test("a call that only inspects, or is compound's own, is never stopped", () => {
  const stops = (command: string): boolean =>
    match({ commands: ["git", "compound"] }, { ...matchInputOf({ command }), stopping: true }) !==
      undefined;

  assert.deepEqual(["git push", "git status", "git log -1", "compound lesson list"].filter(stops), [
    "git push",
  ]);
});

Deno.test("a mined trigger lets through a call that may have its fix in other words", () => {
  const matches = (command: string, fix: string, input: string) =>
    !!match({ commands: [command], fixes: [fix], exact: true }, {
      call: { kind: "shell", tool: "Bash", input },
    });
  const push = ["git push", "git push --set-upstream origin <branch>"] as const;

  assert(matches(...push, "git push") && matches(...push, "git push --tags"));
  assert(!matches(...push, "git push -u origin topic"));
  assert(
    !matches("make", "make ARCH=arm64", "make ARCH=x86") &&
      matches("make", "make ARCH=arm64", "make -j4"),
  );
  assert(!matches("make", "CC=clang make", "export CC=clang; make"));
  assert(!matches("make", "export CC=clang && make", "CC=clang make"));
  assert(matches("make", "export CC=clang && make", "export V=1; make"));
});

Deno.test("each of thousands of commands in one line is held against the working form", () => {
  const triggers = { commands: ["npm test"], fixes: ["CI=1 npm test"] };
  const matches = (command: string) => match(triggers, matchInputOf({ command })) !== undefined;
  const fixed = "CI=1 npm test && ".repeat(10_000);

  assert.deepEqual([`${fixed}ls`, `${fixed}npm test`].map(matches), [false, true]);
  assert(!matches(`export CI=1 && ${"npm test && ".repeat(10_000)}ls`));
});
