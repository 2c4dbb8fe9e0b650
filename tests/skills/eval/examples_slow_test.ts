import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { parseSuite } from "../../../lib/skills/eval/suite_parse.ts";
import { inCheckout } from "../../support/checkout.ts";
import { sandbox } from "../../support/sandbox.ts";

const MANUAL = Deno.readTextFileSync(inCheckout("docs/evaluation.md"));

function blocks(language: string): string[] {
  return [...MANUAL.matchAll(RegExp(`^\`\`\`${language}\n(.*?)\n\`\`\``, "gms"))].map((it) =>
    it[1]!
  );
}

async function checkoutWithExamples() {
  const box = await sandbox();
  const filter = (path: string) => !["results", "exported"].includes(basename(path));
  cpSync(inCheckout("examples"), join(box.project, "examples"), { recursive: true, filter });
  const env = { DENO: Deno.execPath(), MAIN: inCheckout("cli/main.ts") };
  const compound = 'compound() { "$DENO" run -A -q "$MAIN" "$@"; }';
  const shell = (script: string) => box.run("/bin/sh", ["-ec", `${compound}\n${script}`], { env });
  return { ...box, shell };
}

Deno.test("the three examples run with no host, and print what the manual shows", async () => {
  await using box = await checkoutWithExamples();
  assert.equal(blocks("console").length, 3);

  for (const block of blocks("console")) {
    const [command, ...shown] = block.split("\n");
    const { code, stdout, stderr } = await box.shell(command!.slice("$ ".length));
    assert.equal(code, 0, stderr);
    assert.deepEqual(shown.filter((line) => !stdout.split("\n").includes(line)), [], stdout);
    assert.match(stdout, /no model was measured/);
  }
});

Deno.test("the manual's other free commands run as shown, and its suite is valid", async () => {
  await using box = await checkoutWithExamples();
  const free = blocks("sh").filter((block) => !block.includes("--host"));

  const { code, stdout, stderr } = await box.shell(free.join("\n"));

  assert.equal(code, 0, stderr);
  assert.match(stdout, /^evals\/csv-totals\/suite.json\nKeep the skill as it is\b/);
  assert.match(
    stdout,
    /cd \S+candidate && claude plugin eval \. --no-publish --eval-dir evals\/exp/,
  );
  assert.equal(parseSuite(blocks("json")[0]!, "The manual").skill, "csv-totals");
});
