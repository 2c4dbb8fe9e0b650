import assert from "node:assert/strict";
import { join } from "node:path";
import { HOOK_SCRIPT, hookCommand, hookScript } from "../../../lib/host/hook_command.ts";
import { statusLineScript } from "../../../lib/host/status_line_script.ts";
import { shellWord, WIRING } from "../../../lib/host/wiring.ts";
import { scratchFolder } from "../../base/files/scratch_folder.ts";
import { bash, runHost } from "../../support/host/mod.ts";
import { run } from "../../support/process.ts";
import { sandbox } from "../../support/sandbox.ts";
import { POSIX_SHELLS } from "../../support/wired.ts";
import { put, settingsOf } from "./support.ts";

const TOOLS = [
  "Bash",
  "BashOutput",
  "PowerShell",
  "Skill",
  "mcp__db__query",
  "Edit",
  "MultiEdit",
  "Write",
  "NotebookEdit",
  "TodoWrite",
  "Read",
];

function toolsOf(event: string): string {
  const { matcher } = WIRING.find((wire) => wire.event === event)!;
  return TOOLS.filter((tool) => new RegExp(matcher!).test(tool)).join(" ");
}

Deno.test("a hook is started only for the tools that it has work for", () => {
  for (const event of ["PreToolUse", "PostToolUse", "PostToolUseFailure"]) {
    assert.equal(
      toolsOf(event),
      "Bash PowerShell Skill mcp__db__query Edit MultiEdit Write NotebookEdit",
    );
  }
});

for (const shell of ["sh", "bash"]) {
  Deno.test(`a word reaches a program intact through ${shell}`, async () => {
    for (
      const word of ["", "~", "a b", "it's", '"$HOME"', "`id` $(id)", "a\nb", "*", "#", "é,ü!"]
    ) {
      const { stdout } = await run(`/bin/${shell}`, ["-c", `printf '[%s]' ${shellWord(word)}`]);
      assert.equal(stdout, `[${word}]`);
    }
  });
}

/** An install whose Deno prints its working directory and its arguments. */
function fakeInstall(host: string, script = hookScript({ release: "r" })) {
  const [state, app] = [`${host}/compound/state`, `${host}/compound/app`];
  Deno.mkdirSync(state, { recursive: true });
  put(join(app, HOOK_SCRIPT), script);
  put(join(app, "r", "call.js"), "");
  put(join(app, "r", "deno"), '#!/bin/sh\nprintf "%s\\n" "$PWD" "$@"\n', 0o755);
  return { state, app };
}

Deno.test("a relative CLAUDE_CONFIG_DIR reaches Deno, from a hook and from the status line", async () => {
  using root = scratchFolder();
  const cwd = Deno.realPathSync(root.path);
  const { state } = fakeInstall(join(cwd, "my profile"));
  const env = { CLAUDE_CONFIG_DIR: "my profile", HOME: cwd, CDPATH: cwd };
  const lines = [hookCommand({ hook: "call" }), `_d=$CLAUDE_CONFIG_DIR\n${statusLineScript("r")}`];

  for (const [shell, ...flags] of POSIX_SHELLS) {
    for (const line of lines) {
      const { stdout } = await run(shell, [...flags, "-c", line], { env, cwd, stdin: "{}" });
      assert.deepEqual(stdout.split("\n").slice(0, 2), [state, "run"]);
    }
  }
});

Deno.test("a script that was given CRLF line ends blocks no call", async () => {
  using root = scratchFolder();
  fakeInstall(join(root.path, ".claude"), hookScript({ release: "r" }).replaceAll("\n", "\r\n"));

  for (const [shell, ...flags] of POSIX_SHELLS) {
    const options = { env: { HOME: root.path }, stdin: "{}" };
    const ran = await run(shell, [...flags, "-c", hookCommand({ hook: "call" })], options);
    assert.deepEqual([ran.code, ran.stdout, ran.stderr], [0, "", ""]);
  }
});

Deno.test("a Windows path reaches Deno intact through bash", async () => {
  using root = scratchFolder();
  // Here such a path is one odd name.
  const host = join(root.path, "C:\\Users\\A B\\.claude");
  const { state, app } = fakeInstall(host);

  const env = { CLAUDE_CONFIG_DIR: host, HOME: root.path };
  const { stdout } = await run("/bin/bash", ["-c", hookCommand({ hook: "call" })], {
    env,
    stdin: "{}",
  });

  const lines = stdout.trim().split("\n");
  assert.deepEqual([lines[0], lines.at(-1)], [state, `${app}/r/call.js`]);
});

Deno.test("the host starts the session hook for a commit however it is spelled, and not for other calls", async () => {
  await using box = await sandbox();
  const { matcher, if: rule } = WIRING.find((wire) => wire.if)!;
  const seen = join(box.root, "seen");
  const hooks = [
    { type: "command", if: rule, command: `cat >> ${shellWord(seen)}` },
    { type: "command", command: "exit 2" },
  ];
  put(settingsOf(box), JSON.stringify({ hooks: { PreToolUse: [{ matcher, hooks }] } }));
  const commits = [
    "git commit",
    "git -C . -c user.name=a commit -am x",
    "cd a && git add -A && A=1 /usr/bin/git commit -m x",
    "bash -c 'git commit -m x'",
    "git commit -F - <<'EOF'\nFix\nEOF",
  ];
  const others = ["git status", "ls .git/hooks/pre-commit", "npm test 2>&1 | tail -5"];

  await runHost(box, [...commits, ...others].map(bash));

  const payloads = Deno.readTextFileSync(seen).trim().split("\n").map((line) => JSON.parse(line));
  assert.deepEqual(payloads.map(({ tool_input }) => tool_input.command), commits);
});
