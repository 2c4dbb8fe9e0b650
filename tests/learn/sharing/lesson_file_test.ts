import assert from "node:assert/strict";
import { checkLessonFiles } from "../../../lib/learn/sharing/check.ts";
import { placeOf } from "../../../lib/learn/sharing/problem.ts";
import { scratchWorkspace } from "../lessons/scratch_workspace.ts";

const FILE = ".claude/lessons/pnpm.md";
const CLEAN = `---
tier: guard
commands:
  - npm test
errors:
  - "fatal: script: not found"
keywords:
  - run
  - tests
paths:
  - "*.json"
why: "Note: npm has no lock file here"
must-fire:
  - command: npm test
must-not-fire:
  - command: "git commit -m 'fix: npm test'"
---

Use pnpm test.
It is faster.
`;

function utf16(text: string): Uint8Array {
  return new Uint8Array(
    Uint16Array.from(`\uFEFF${text}`.split(""), (unit) => unit.charCodeAt(0)).buffer,
  );
}

Deno.test("a file typed or saved another way gives the same lesson", async (t) => {
  const typed: Record<string, string | Uint8Array> = {
    "CRLF": CLEAN.replaceAll("\n", "\r\n"),
    "a BOM": `\uFEFF${CLEAN}`,
    "UTF-16": utf16(CLEAN),
    "blank lines and spaces": `\n\n${CLEAN.replace(/(?<=[-:d"])\n/g, "  \n")}\n\n`,
    "doubled dashes": `---\n${CLEAN}`,
    "tabs": CLEAN.replace("  - run", "\t- run").replace("tier: ", "tier:\t"),
    "another case": CLEAN.replace(/^[\w-]+:|guard|command:/gm, (word) => word.toUpperCase()),
    "other spellings": CLEAN.replace("commands", "command").replace("must-not-fire", "mustNotFire"),
    "single values": CLEAN.replace(/^(commands|errors|paths):\n {2}-/gm, "$1:"),
    "no quotes": CLEAN.replaceAll('"', ""),
    "single values with no quotes": CLEAN.replace(/^(errors|paths):\n {2}-/gm, "$1:").replaceAll(
      '"',
      "",
    ),
    "commas": CLEAN.replace("\n  - run\n  - tests", " run, tests"),
    "brackets": CLEAN.replace("\n  - run\n  - tests", " [tests, run]").replace(
      "command: npm test",
      "{ command: npm test }",
    ),
    "bare examples": CLEAN.replaceAll("- command: ", "- ").replaceAll('"', ""),
    "comments": CLEAN.replace("guard", "guard # stop: once\n# More: later").replace(
      "errors:",
      "errors: # see: logs",
    ),
    "block text": CLEAN.replace(/why: "(.*)"/, "why: >\n  $1"),
  };
  using scratch = scratchWorkspace();
  const read = (content: string | Uint8Array): unknown => {
    scratch.write(FILE, content);
    const { files, problems } = checkLessonFiles(scratch.here.root);
    assert.deepEqual(problems, []);
    return files.map(({ id, draft, examples }) => [id, draft, examples.map(({ probe }) => probe)]);
  };
  const clean = read(CLEAN);
  assert.match(JSON.stringify(clean), /"errors":\["fatal: script: not found"\]/);

  for (const [name, content] of Object.entries(typed)) {
    await t.step(name, () => assert.deepEqual(read(content), clean));
  }
});

Deno.test("a file that cannot be taken at its word is named with its line", () => {
  const broken: [string | Uint8Array, number | null, RegExp][] = [
    ["", 1, /does not start with frontmatter/],
    ["---\ncommand: make\nUse make", 1, /never ends/],
    ["---\ncommand:make\n---\nx", 2, /space after the colon/],
    [CLEAN.replace("commands", "comands"), 3, /Unknown key "comands".*Did you mean "commands"/],
    [CLEAN.replace("keywords", "Error"), 7, /on line 5 already/],
    [CLEAN.replace("guard", "gaurd"), 2, /cannot be "gaurd"/],
    [CLEAN.replace("guard", "note"), 2, /cannot be a note.*CLAUDE\.md/],
    ["---\ntier: reminder\n---\nx", 2, /no trigger/],
    ["---\nerror: no\ntier: guard\n---\nx", 3, /known before a call/],
    [CLEAN.replace("- npm test", "- npm ci && npm test"), 4, /not one plain command/],
    ["---\ncommands: [a, b\n---\nx", 2, /not valid YAML/],
    ["---\ncommand: make\n---\n\n", 4, /text is empty/],
    [`---\ncommand: make\n---\n${"x".repeat(2001)}`, 4, /limit is 2000/],
    ["---\ncommand: make\nid: ../../x\n---\nx", 3, /not ten hexadecimal/],
    ["---\ncommand: make\ndate: 01/02/2026\n---\nx", 3, /date cannot be/],
    [
      CLEAN.replace("command: npm test", "command: npm ci"),
      14,
      /must fire on the command "npm ci"/,
    ],
    [CLEAN.replace(/"git commit.*/, "npm test -u"), 16, /must not fire/],
    [Uint8Array.of(45, 45, 45, 10, 233, 10), 2, /not UTF-8 text/],
    ["x".repeat(40_000), null, /limit is 32768/],
  ];
  using scratch = scratchWorkspace();

  for (const [content, line, message] of broken) {
    scratch.write(FILE, content);
    const { problems } = checkLessonFiles(scratch.here.root);
    assert.match(problems.map((each) => `${each.message} ${each.nextStep}`).join(), message);
    assert.deepEqual(problems.map(placeOf), [line === null ? FILE : `${FILE}:${line}`]);
  }
});

Deno.test("a lesson under a wrong name or in a wrong place is named, and other files are not", () => {
  using scratch = scratchWorkspace();
  const misnamed = [
    ".Claude/lessons/a.md",
    ".claude/a.md",
    ".claude/lesson/a.md",
    ".claude/lessons/.a.md",
    ".claude/lessons/a",
    ".claude/lessons/a.markdown",
    ".claude/lessons/a.md.txt",
    ".claude/lessons/team/a.md",
    "packages/web/.claude/lessons/a.md",
  ];
  const fine = [
    ".claude/lessons/LOUD.MD",
    ".claude/lessons/a.md~",
    ".claude/worktrees/w/.claude/lessons/a.md",
  ];
  for (const path of [...misnamed, ...fine]) scratch.write(path, CLEAN);
  for (
    const path of [
      ".claude/lessons/README.md",
      ".claude/lessons/.gitkeep",
      ".claude/sessions/a.md",
      "lessons/1.md",
    ]
  ) {
    scratch.write(path, "---\ntitle: Something else\n---\n");
  }

  const { files, problems } = checkLessonFiles(scratch.here.root);

  // Where letter case makes no other folder, the first of them is simply a lesson.
  const named = problems.map(({ file }) => file).filter((file) => file !== misnamed[0]);
  assert.deepEqual(named, misnamed.slice(1));
  assert(files.some(({ file }) => file === fine[0]));
});

Deno.test("a cloned file gets no secret or escape through, and no link out of the checkout", () => {
  using scratch = scratchWorkspace();
  scratch.write(
    FILE,
    '---\ncommand: make\nwhy: "\\e[2Jhidden"\n---\nUse \x1b[31mAPI_KEY=abc123def\u202e',
  );
  scratch.write("../outside.md", CLEAN);
  Deno.symlinkSync(
    `${scratch.userHome}/outside.md`,
    `${scratch.here.root}/.claude/lessons/link.md`,
  );
  scratch.write(".claude/lessons/key.md", "---\ncommand: make\ntier: TOKEN=abc123def\n---\nx");

  const { files, problems } = checkLessonFiles(scratch.here.root);

  assert.deepEqual(files.map(({ draft }) => [draft.text, draft.why]), [[
    "Use API_KEY=[secret]",
    "hidden",
  ]]);
  assert.deepEqual(problems.map(({ message }) => message), [
    '"tier" cannot be "TOKEN=[secret]"',
    ".claude/lessons/link.md leads out of the checkout",
  ]);
});

Deno.test("a copied file with the same id is named, and the first still counts", () => {
  using scratch = scratchWorkspace();
  for (const name of ["a", "b"]) {
    scratch.write(`.claude/lessons/${name}.md`, "---\ncommand: make\nid: 0000000001\n---\nx");
  }

  const { files, problems } = checkLessonFiles(scratch.here.root);

  assert.deepEqual(files.map(({ id }) => id), ["0000000001"]);
  assert.deepEqual(problems.map(placeOf), [".claude/lessons/b.md:3"]);
});
