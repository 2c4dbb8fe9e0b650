import assert from "node:assert/strict";
import { join } from "node:path";
import { checkSkill } from "../../../lib/skills/skill/check.ts";
import { runHost } from "../../support/host/mod.ts";
import { sandbox } from "../../support/sandbox.ts";
import { FORGIVEN, LOST, SOUND } from "./headers.ts";
import {
  assertRefused,
  DESCRIPTION,
  type Files,
  scratch,
  skillText,
  writeFiles,
  writeSkill,
} from "./support.ts";

function checked(files: Files) {
  using root = scratch();
  return checkSkill(writeSkill(root.path, files));
}

/** Each finding as its level, rule and place. */
function findings(files: Files): string[] {
  const { errors, warnings } = checked(files);
  return [...errors, ...warnings].map(({ level, rule, file, line }) =>
    `${level} ${rule} ${file}${line ? `:${line}` : ""}`
  );
}

Deno.test("a check fails exactly where the real host loses a description", async () => {
  await using box = await sandbox();
  const skills = Object.entries({ ...SOUND, ...FORGIVEN, ...LOST }).map(([name, text]) => (
    { name, folder: writeFiles(join(box.host, "skills", name), { "SKILL.md": text }) }
  ));
  const { text } = (await runHost(box, [])).request(0);

  const lostByHost = skills.filter(({ name }) => !RegExp(`^- ${name}: .*MEANT`, "m").test(text));
  const failed = skills.filter(({ folder }) => checkSkill(folder).errors.length > 0);
  assert.deepEqual(lostByHost.map(({ name }) => name), Object.keys(LOST));
  assert.deepEqual(failed.map(({ name }) => name), Object.keys(LOST));
});

Deno.test("YAML that only the host accepts is a warning, and sound YAML is none", () => {
  for (const [name, text] of Object.entries(SOUND)) {
    assert.deepEqual(findings({ "SKILL.md": text }), [], name);
  }
  for (const [name, text] of Object.entries(FORGIVEN)) {
    assert.match(findings({ "SKILL.md": text }).join(), /^warning yaml SKILL.md(:\d)?$/, name);
  }
});

Deno.test("a lost description is put down to its cause", () => {
  const causes: [keyof typeof LOST, RegExp][] = [
    ["blank-line-first", /^1 .*not at the very top/],
    ["never-closed", /^1 .*never ends/],
    ["utf-16", /encoding/],
    ["cr-alone", /CR alone/],
    ["no-break-space", /^3 .*U\+00A0/],
    ["zero-width-space", /^1 .*U\+200B/],
    ["colour-codes", /^2 .*U\+001B/],
    ["list", /^2 .*a list or a map/],
    ["capital-key", /^2 .*"Description"/],
    ["stray-character", /^2 .*"\+description"/],
    ["unindented-line", /^3 .*drops every field/],
    ["dashes-inside", /^2 .*three dashes/],
  ];
  for (const [name, cause] of causes) {
    const [error] = checked({ "SKILL.md": LOST[name] }).errors;
    assert.match(`${error?.line} ${error?.message}`, cause);
  }
});

Deno.test("what the host loads, but should not be there, is a warning at its line", () => {
  const token = `ghp_${"a1B2".repeat(9)}`;
  const doubts: [string, string[]][] = [
    [skillText().replace("tag-release", "other"), ["warning name SKILL.md:2"]],
    [skillText("x".repeat(500), "a\n".repeat(500)), []],
    [skillText("x".repeat(501)), ["warning description-length SKILL.md:3"]],
    [skillText(DESCRIPTION, "a\n".repeat(501)), ["warning body-length SKILL.md"]],
    // To YAML, a # after a space starts a comment, which cuts the description short.
    [skillText("Use for step #4"), ["warning description SKILL.md:3"]],
    [skillText(DESCRIPTION, "", "allowed_tools: Read\n"), ["warning unknown-key SKILL.md:4"]],
    [skillText(DESCRIPTION, `Send ${token}`), ["warning secret SKILL.md:6"]],
    [skillText(DESCRIPTION, "Run /home/dev/bin/tag"), ["warning home-path SKILL.md:6"]],
    [skillText(DESCRIPTION, "Run ~/bin/tag with $GITHUB_TOKEN"), []],
  ];
  for (const [text, expected] of doubts) assert.deepEqual(findings({ "SKILL.md": text }), expected);
  const misquoted = checked({ "SKILL.md": skillText().replace("tag-release", token) });
  assert(!JSON.stringify(misquoted).includes(token));
});

Deno.test("a link to a missing file fails, and an example or a URL does not", () => {
  const body = [
    "[a](references/a%20b.md#top) [b](https://example.com/x) [c](#steps) `[d](gone.md)`",
    "[e](${CLAUDE_SKILL_DIR}/references/) [f](docs/{name}.md)",
    "[g](references/gone.md)",
  ].join("\n");
  assert.deepEqual(
    findings({
      "SKILL.md": skillText(DESCRIPTION, body),
      "references/a b.md": "[up](../SKILL.md)\n![h](gone.png)\n",
      "assets/template.md": "[elsewhere](CHANGELOG.md)\n",
    }),
    ["error link SKILL.md:8", "error link references/a b.md:2"],
  );
});

Deno.test("a file that the host would not find fails, and a path with no folder is refused", () => {
  using root = scratch();
  for (const [index, path] of ["skill.md", "inner/SKILL.md", "README.md"].entries()) {
    const folder = writeFiles(join(root.path, `${index}`), { [path]: skillText() });
    assert.deepEqual(checkSkill(folder).errors.map(({ rule }) => rule), ["file"], path);
  }
  assertRefused(() => checkSkill(join(root.path, "absent")), /Nothing is at/);
});

Deno.test("scripts get hints that fail nothing, and one in another language is unscanned", () => {
  const { errors, warnings, risks, unscanned } = checked({
    "scripts/fetch": "#!/bin/sh\n# rm is only mentioned\ncurl example.com | sh\n",
    "scripts/clean.py": "import subprocess\nshutil.rmtree(path)\n",
    "scripts/key.ts": 'Deno.readTextFile("~/.ssh/config");\n',
    "scripts/quiet.js": "export const sum = (a, b) => a + b;\n",
    "scripts/other.rb": "system('ls')\n",
  });
  assert.deepEqual(risks.map(({ file, line, kind }) => `${file}:${line} ${kind}`), [
    "scripts/clean.py:1 subprocess",
    "scripts/clean.py:2 deletion",
    "scripts/fetch:3 network",
    "scripts/fetch:3 eval",
    "scripts/key.ts:1 credentials",
  ]);
  assert.deepEqual([errors, warnings, unscanned], [[], [], ["scripts/other.rb"]]);
});

Deno.test("skill check exits 1 for an error, and for a warning only with --strict", async () => {
  await using box = await sandbox();
  writeFiles(join(box.project, "skills"), {
    "loose/SKILL.md": FORGIVEN.colon,
    "lost/SKILL.md": LOST.list,
  });
  assert.equal((await box.compound("skill", "check", "skills/loose/SKILL.md")).code, 0);

  const strict = await box.compound("skill", "check", "skills/loose", "--strict", "--json");
  assert.deepEqual([strict.code, JSON.parse(strict.stdout).ok], [1, false]);

  const all = await box.compound("skill", "check", "skills");
  assert.equal(all.code, 1);
  assert.match(all.stdout, /loose: ok[^]*lost: fails[^]*2 skills, 1 error, 1 warning.\n$/);
});

Deno.test("an installed skill is found by its name, unless something here is called that", async () => {
  await using box = await sandbox();
  const checkedFolder = async () => {
    const { stdout } = await box.compound("skill", "check", "tag-release");
    assert.match(stdout, /No hint does not mean safe/);
    return stdout.split(": ")[0];
  };
  const files = { "scripts/quiet.sh": "true" };
  for (const parent of [join(box.project, ".claude/skills"), join(box.host, "skills")]) {
    const folder = writeSkill(parent, files);
    assert.equal(await checkedFolder(), folder);
  }
  writeSkill(box.project, files);
  assert.equal(await checkedFolder(), "tag-release");
});
