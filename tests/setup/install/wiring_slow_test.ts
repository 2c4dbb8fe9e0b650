import assert from "node:assert/strict";
import { join } from "node:path";
import { hookCommand } from "../../../lib/host/hook_command.ts";
import { markedHook, shellWord, WIRING } from "../../../lib/host/wiring.ts";
import { scratchFolder } from "../../base/files/scratch_folder.ts";
import { bash, runHost } from "../../support/host/mod.ts";
import { run } from "../../support/process.ts";
import { sandbox } from "../../support/sandbox.ts";
import { put, settingsOf } from "./support.ts";

const TOOLS = [
  "Bash",
  "BashOutput",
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
  const after = "Bash Skill mcp__db__query Edit MultiEdit Write NotebookEdit";
  assert.equal(toolsOf("PreToolUse"), "Bash Skill mcp__db__query");
  assert.deepEqual([toolsOf("PostToolUse"), toolsOf("PostToolUseFailure")], [after, after]);
});

Deno.test("a command is known as ours wherever it points", () => {
  const places = { state: "/moved/state", app: "/moved/app", release: "0.0.1-00000000" };
  assert.equal(markedHook(hookCommand("session", places)), "session");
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

Deno.test("a Windows path reaches Deno intact through bash", async () => {
  using root = scratchFolder();
  // Here such a path is one odd relative name, so the app is put where `cd` will have led.
  const [state, app] = ["state", "app"].map((name) => `C:\\Users\\A B\\.claude\\${name}`);
  const release = join(root.path, state!, app!, "r");
  Deno.mkdirSync(release, { recursive: true });
  Deno.writeTextFileSync(join(release, "call.js"), "");
  const echo = '#!/bin/sh\nprintf "%s\\n" "$PWD" "$@"\n';
  Deno.writeTextFileSync(join(release, "deno"), echo, { mode: 0o755 });

  const command = hookCommand("call", { state: state!, app: app!, release: "r" });
  const { stdout } = await run("/bin/bash", ["-c", command], { cwd: root.path });

  const lines = stdout.trim().split("\n");
  assert.deepEqual([lines[0], lines.at(-1)], [join(root.path, state!), `${app}/r/call.js`]);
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
