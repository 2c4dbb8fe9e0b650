import assert from "node:assert/strict";
import { stepsOfCall } from "../../../../lib/learn/themes/method/steps.ts";

Deno.test("a call's steps leave out its arguments and whatever only reads", () => {
  const calls = [
    { kind: "shell", tool: "Bash", input: "cd app && gh pr view 12 | jq .title; git push -u" },
    { kind: "edit", tool: "Edit", input: "/app/CHANGELOG.md" },
    { kind: "skill", tool: "deploy", input: "" },
    { kind: "mcp", tool: "mcp__tracker__close", input: "{}" },
    { kind: "other", tool: "Read", input: "" },
  ] as const;

  assert.deepEqual(calls.flatMap(stepsOfCall), [
    "gh pr view",
    "git push",
    "edit:CHANGELOG.md",
    "skill:deploy",
    "mcp__tracker__close",
  ]);
});
