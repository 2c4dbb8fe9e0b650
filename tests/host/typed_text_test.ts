import assert from "node:assert/strict";
import { MAX_TYPED_LENGTH, readTypedText } from "../../lib/host/typed_text.ts";

Deno.test("what a person typed is kept as it is", () => {
  for (
    const text of [
      "yes",
      "run `pnpm test --filter api` and fix what fails",
      "look at https://example.com/issues/12?tab=all",
      "/etc/hosts has the wrong name in it",
      "<Button> should be blue",
      "two things:\n1. rename load() to read()\n2. update src/app.ts",
      "請更新翻譯檔案 [zh]，\n然後執行測試",
      "ช่วยแก้คำแปลให้หน่อย",
    ]
  ) assert.deepEqual(readTypedText(text), { text });
});

Deno.test("a line that was ended with a backslash and Enter reads like any other", () => {
  const lines = ["When you are done:", "- lint", "- 執行測試", "- commit"];
  for (const ending of ["\\\n", "\\\r\n"]) {
    assert.deepEqual(readTypedText(lines.join(ending)), { text: lines.join("\n") });
  }
  const pasted = "why does this fail\ncurl \\\n  -H x:1 \\\n  --data a=b";
  assert.deepEqual(readTypedText(pasted), { text: "why does this fail" });
});

Deno.test("what the host, an agent or a button wrote is no prompt", () => {
  for (
    const text of [
      " \n",
      "<task-notification>\n<summary>Agent finished</summary>",
      '<teammate-message teammate_id="lead">start on the parser</teammate-message>',
      "<command-name>/clear</command-name>\n<command-message>clear</command-message>",
      "<local-command-stdout>Bye</local-command-stdout>",
      "<bash-input>ls</bash-input>",
      "<system-reminder>The date has changed</system-reminder>",
      "[Request interrupted by user]",
      "Stop hook feedback:\nRun the tests",
      "This session is being continued from a previous conversation.",
      "Implement the following plan:\n\n# Plan",
      "The user wants to clarify these questions.",
    ]
  ) assert.equal(readTypedText(text), undefined, text);
});

Deno.test("a record's fields can show that no person wrote it", () => {
  for (
    const fields of [
      { isMeta: true },
      { isCompactSummary: true },
      { isSidechain: true },
      { origin: { kind: "task-notification" } },
      { commandMode: "task-notification" },
    ]
  ) assert.equal(readTypedText("run the tests", fields), undefined);
  assert.ok(readTypedText("run the tests", { origin: { kind: "human" }, commandMode: "prompt" }));
});

Deno.test("a slash command is a call of a skill, in a transcript as in a hook", () => {
  const wrapped =
    "<command-message>ops:ship</command-message>\n<command-name>/ops:ship</command-name>";
  const call = { skill: "ops:ship", text: "to staging" };

  assert.deepEqual(readTypedText(`${wrapped}\n<command-args>to staging</command-args>`), call);
  assert.deepEqual(readTypedText("/ops:ship to staging"), call);
  assert.deepEqual(readTypedText(wrapped), { skill: "ops:ship", text: "" });
});

const PASTES: Record<string, string> = {
  "an editor's context": "<ide_selection>The user selected lines 1 to 9</ide_selection>",
  "an image": "[Image #1]",
  "a code fence": "```\nthese words are in a fence\n```",
  "a log": "12:00:01 starting up\n12:00:02 no route\nretrying in a while\n12:00:09 gave up",
  "JSON": '{\n  "user": "ann",\n  "roles": [\n    "admin"\n  ]\n}',
  "a cookie": "Cookie: sid=abc123; theme=dark",
  "a stack trace": "    at load (app.js:10:3)\n    at main (app.js:2:1)",
  "a key": "-----BEGIN PRIVATE KEY-----\nabc\n-----END PRIVATE KEY-----",
  "encoded data": "QUJD".repeat(40),
  "a megabyte of log": "12:00:01 the worker is waiting for a job\n".repeat(25_000),
  "a megabyte in a fence": `\`\`\`\n${"plain words in a fence\n".repeat(45_000)}\`\`\``,
  "a megabyte on one line": '{"id":1,"tags":["a b"]},'.repeat(42_000),
};

for (const [name, paste] of Object.entries(PASTES)) {
  Deno.test(`${name} is left out, and the words around it stay`, () => {
    const typed = readTypedText(`this broke\n${paste}\ncan you fix it?`);

    assert.deepEqual(typed, { text: "this broke\ncan you fix it?" });
    assert.equal(readTypedText(paste), undefined);
  });
}

Deno.test("a paste that begins in the middle of a line is cut off there", () => {
  assert.equal(readTypedText('why do I get this: {"error": "denied"}')?.text, "why do I get this:");
});

Deno.test("long prose is cut short, and never inside a word that may be a secret", () => {
  const prose = "word ".repeat(MAX_TYPED_LENGTH / 5 - 2);

  assert.equal(readTypedText(`${prose}key-0123456789abcdef and more`)?.text, prose.trim());
  assert.equal(readTypedText("字".repeat(1_000_000))?.text.length, MAX_TYPED_LENGTH);
});
