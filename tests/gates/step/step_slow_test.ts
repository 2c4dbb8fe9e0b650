import assert from "node:assert/strict";
import { unverifiedSteps } from "../../../lib/gates/step/decide.ts";
import { payloads } from "../../support/payloads.ts";
import { gated } from "../repository_support.ts";

const table = (...statuses: string[]) =>
  "| Step | Task | Status |\n|---|---|---|\n" +
  statuses.map((status, index) => `| 00${index + 1} | Task ${index + 1} | ${status} |\n`).join("");

async function withLog(name = "execution-log.md") {
  const box = await gated({ "gates.step": "block" });
  const file_path = box.write(name, table("complete", "in_progress", "pending"));
  const attempt = (tool: string, input: object) =>
    payloads(box).beforeTool(tool, { file_path, ...input });
  return {
    ...box,
    attempt,
    edit: (old_string: string, new_string: string) =>
      box.judge(attempt("Edit", { old_string, new_string })),
  };
}

Deno.test("an edit of the status word alone is denied until the step has its marker", async () => {
  await using box = await withLog();

  const answer = await box.edit("in_progress", "complete");
  assert.equal(answer?.deny, true);
  assert.match(answer.text!, /^Step 002 [^]*<validation command> && touch \.verified\/step-002$/);
  box.write(".verified/step-002");
  assert.equal(await box.edit("in_progress", "complete"), undefined);
});

Deno.test("a whole new log is denied for its one unmarked step", async () => {
  await using box = await withLog("plan/execution-log.md");
  box.write("plan/.verified/step-002");
  box.write(".verified/step-003");

  const content = table("complete", "complete", "complete");
  const answer = await box.judge(box.attempt("Write", { content }));
  assert.deepEqual(answer?.text?.match(/\d{3}/g), ["003", "003"]);
});

Deno.test("another file, an unfinished step, malformed JSON and an unreadable log are allowed", async () => {
  await using other = await withLog("plan.md");
  assert.equal(await other.edit("in_progress", "complete"), undefined);

  await using box = await withLog();
  assert.equal(await box.edit("pending", "in_progress"), undefined);
  const write = box.attempt("Write", { content: table("complete", "complete") });
  assert.equal((await box.hook(write)).decision, "deny");
  assert.equal((await box.hook(JSON.stringify(write).slice(0, -1))).decision, undefined);
  box.write("execution-log.md", new Uint8Array([0, 255]));
  const again = box.attempt("Write", { content: table("complete", "complete") });
  assert.equal((await box.hook(again)).decision, undefined);
});

Deno.test("steps are read as people write them, and examples are no steps", () => {
  const marked = (text: string) => unverifiedSteps("", text, []).join();
  for (
    const row of [
      "| 7 | x | complete |",
      "007 | x | Complete",
      "| **Step 7** | a \\| b | ✅ `COMPLETED` |\r\n",
      "|[step-007](7.md)|complete|",
    ]
  ) assert.equal(marked(row), "007", row);
  for (
    const text of [
      "| 7 | x | incomplete |",
      "| 7 | complete the form | not complete |",
      "| 7 | x | ~~complete~~ |",
      "| 2026-01-07 | x | complete |",
      "7. complete",
      "```md\n| 7 | x | complete |\n```",
      "<!--\n| 7 | x | complete |\n-->",
      "| Step | Review | Status |\n|-|-|-|\n| 7 | complete | pending |",
    ]
  ) assert.equal(marked(text), "", text);
});

Deno.test("replacements are made as the host makes them, or judged alone with no file to hand", () => {
  const before = table("pending", "pending").replaceAll("\n", "\r\n");
  const steps = (text: string | undefined, from: string, to: string, everywhere = false) =>
    unverifiedSteps(text, [{ from, to, everywhere }], []);

  assert.deepEqual(steps(before, "pending", "complete", true), ["001", "002"]);
  assert.deepEqual(steps(before, "pending |\n| 002", "complete |\n| 002"), ["001"]);
  assert.deepEqual(steps(before, "absent", "| 3 | complete |"), []);
  assert.deepEqual(steps(undefined, "| 3 | pending |", "| 3 | complete |"), ["003"]);
  assert.deepEqual(steps(undefined, "| 3 | a | complete |", "| 3 | b | complete |"), []);
  assert.deepEqual(unverifiedSteps("", "| 3 | complete |", ["step-3"]), []);
});
