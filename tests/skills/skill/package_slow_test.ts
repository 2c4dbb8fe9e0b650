import assert from "node:assert/strict";
import { join } from "node:path";
import { namesIn } from "../../../lib/base/files/entries.ts";
import { entriesIn } from "../../../lib/base/files/listing.ts";
import { packageSkill } from "../../../lib/skills/skill/package.ts";
import type { PackageHost } from "../../../lib/skills/skill/package_contents.ts";
import { verifyPackage } from "../../../lib/skills/skill/verify.ts";
import { call, runHost } from "../../support/host/mod.ts";
import { sandbox } from "../../support/sandbox.ts";
import {
  assertRefused,
  DESCRIPTION,
  type Files,
  scratch,
  skillText,
  unlock,
  writeFiles,
  writeSkill,
} from "./support.ts";

const FILES = {
  "VERSION": "1.2.0\n",
  "LICENSE": "MIT\n",
  "README.md": "About it\n",
  "notes.txt": "A draft\n",
  "agents/openai.yaml": "interface: {}\n",
  "references/steps.md": "Steps\n",
  "references/fixtures/sample.csv": "a,b\n",
  "scripts/tag.sh": "#!/bin/sh\ngit tag\n",
  "scripts/test_tag.py": "assert True\n",
  "scripts/.env": "KEY=1\n",
  "tests/tag_test.sh": "true\n",
};
const SHIPPED = ["LICENSE", "SKILL.md", "VERSION", "references/steps.md", "scripts/tag.sh"];

function orderIn(root: string, host: PackageHost = "claude", files: Files = FILES) {
  const source = writeSkill(root, files);
  return { source, host, output: join(root, "out"), manifest: join(root, "out.json") };
}

function filesIn(folder: string): string[] {
  return entriesIn(folder).filter(({ kind }) => kind === "file").map(({ path }) => path).sort();
}

Deno.test("each host gets its own files, read-only, and never a test or a fixture", () => {
  const nested = [...SHIPPED, "README.md"].map((path) => `skills/tag-release/${path}`);
  const expected: [PackageHost, string[]][] = [
    ["claude", SHIPPED],
    ["codex", [...SHIPPED, "agents/openai.yaml"]],
    ["plugin", [...nested, ".claude-plugin/plugin.json", "LICENSE", "README.md"]],
  ];
  for (const [host, paths] of expected) {
    using root = scratch();
    const order = orderIn(root.path, host);
    const { manifest, leftOut } = packageSkill(order);

    assert.deepEqual(filesIn(order.output), paths.toSorted());
    assert.deepEqual(manifest.files.map(({ path }) => path).sort(), paths.toSorted());
    assert(leftOut.includes("notes.txt"));
    assert.equal(leftOut.includes("agents/"), host !== "codex", "a folder stands for its files");
    for (const { path, kind } of entriesIn(order.output)) {
      const mode = kind === "directory" || path.endsWith(".sh") ? 0o555 : 0o444;
      assert.equal(Deno.statSync(join(order.output, path)).mode! & 0o777, mode, path);
    }
  }
});

Deno.test("a script that the instructions name ships, though it is called like a test", () => {
  using root = scratch();
  const text = skillText(DESCRIPTION, "Run `scripts/test_tag.py`.");
  const order = orderIn(root.path, "claude", { ...FILES, "SKILL.md": text });
  packageSkill(order);
  assert(filesIn(order.output).includes("scripts/test_tag.py"));
});

Deno.test("a refused package leaves nothing behind, and overwrites nothing", () => {
  using root = scratch();
  const order = orderIn(root.path);
  const taken = join(writeFiles(root.path, { taken: "mine" }), "taken");
  const refused = (change: object, cause: RegExp) =>
    assertRefused(() => packageSkill({ ...order, ...change }), cause);

  refused({ output: taken }, /already exists/);
  refused({ manifest: taken }, /already exists/);
  refused({ manifest: join(taken, "out.json") }, /taken/);
  refused({ output: join(order.source, "dist") }, /would lie inside/);
  refused({ manifest: join(order.output, "out.json") }, /would lie inside/);
  refused({ source: join(root.path, "absent") }, /Nothing is at/);
  writeFiles(order.source, { "SKILL.md": skillText(DESCRIPTION, "See [notes](notes.txt).") });
  refused({}, /links to notes.txt, which a package does not hold/);
  writeFiles(order.source, { "SKILL.md": "No frontmatter\n" });
  refused({}, /There is no frontmatter/);
  writeFiles(order.source, { "SKILL.md": skillText() });
  Deno.symlinkSync(taken, join(order.source, "references/link.md"));
  refused({}, /is a symlink/);

  assert.deepEqual(namesIn(root.path), ["tag-release", "taken"]);
  assert.equal(Deno.readTextFileSync(taken), "mine");
});

Deno.test("verify names each changed, missing, extra or writable file", () => {
  using root = scratch();
  const order = orderIn(root.path);
  packageSkill(order);
  const receipt = join(root.path, "receipt.json");
  const verify = () => verifyPackage(order.output, order.manifest, receipt);
  assert.partialDeepStrictEqual(verify(), { ok: true, files: 5, claim_cap: "byte_binding_only" });

  const at = (path: string) => join(order.output, path);
  unlock(root.path);
  Deno.chmodSync(at("LICENSE"), 0o644);
  Deno.chmodSync(at("scripts/tag.sh"), 0o444);
  Deno.removeSync(at("VERSION"));
  Deno.removeSync(at("SKILL.md"));
  Deno.writeTextFileSync(at("SKILL.md"), skillText("Other words."), { mode: 0o444 });
  Deno.removeSync(at("references/steps.md"));
  Deno.symlinkSync(join(order.source, "references/steps.md"), at("references/steps.md"));
  Deno.writeTextFileSync(at(".hidden"), "");

  assert.deepEqual(verify().differences.map(({ fault, path }) => `${fault} ${path}`), [
    "extra .hidden",
    "writable LICENSE",
    "changed SKILL.md",
    "changed references/steps.md",
    "changed scripts/tag.sh",
    "missing VERSION",
  ]);
  assert.equal(JSON.parse(Deno.readTextFileSync(receipt)).ok, false);
});

Deno.test("verify refuses what is no manifest, and writes over nothing but a receipt", () => {
  using root = scratch();
  const { output, manifest, source } = orderIn(root.path);
  packageSkill({ output, manifest, source, host: "claude" });
  const receipt = join(root.path, "receipt.json");

  assertRefused(() => verifyPackage(output, join(source, "VERSION"), receipt), /not the manifest/);
  assertRefused(() => verifyPackage(output, `${manifest}.lost`, receipt), /Nothing is at/);
  assertRefused(() => verifyPackage(output, manifest, manifest), /is not a receipt/);
  assertRefused(() => verifyPackage(output, manifest, join(output, "r.json")), /would lie inside/);
});

Deno.test("the real host runs a packaged plugin's skill, and the package still verifies", async () => {
  await using box = await sandbox();
  using _unlocked = { [Symbol.dispose]: () => unlock(box.project) };
  writeSkill(box.project, FILES);
  const skill = (line: string) => box.compound("skill", ...line.split(" "));
  const verify = () => skill("verify --candidate out --manifest out.json --output receipt.json");

  const made = await skill(
    "package --source tag-release --host plugin --output out --manifest out.json",
  );
  assert.match(made.stdout, /^Packaged tag-release in out: 9 files[^]*left out: notes.txt/);
  const run = await runHost(box, [call("Skill", { skill: "tag-release:tag-release" })], {
    args: ["--plugin-dir=out"],
  });
  assert(run.request(0).contains(`- tag-release:tag-release: ${DESCRIPTION}`));
  assert(run.request(1).latest.includes("Tag it."));
  assert.equal((await verify()).code, 0);

  Deno.chmodSync(join(box.project, "out/README.md"), 0o644);
  const failed = await verify();
  assert.equal(failed.code, 1);
  assert.match(failed.stdout, /^writable README.md/);
});
