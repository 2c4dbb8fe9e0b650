import assert from "node:assert/strict";
import { join } from "node:path";
import { writtenAlready } from "../../../lib/learn/lessons/written_already.ts";
import { launchIn, write } from "../../skills/forge/support.ts";
import { live } from "../../support/live.ts";

const INSTRUCTIONS = `\uFEFF# Shop\r
\r
* **Always** run the tests with \`pnpm test\`\r
* Keep commits small. Prices are whole cents, and are\r
  rounded once. See @docs/more.md\r
\r
<!-- Deploy on Fridays -->\r
`;

Deno.test("a note is found in any loaded file, whatever its markup, case and line breaks", async () => {
  await using box = await live();
  write(join(box.project, "CLAUDE.md"), INSTRUCTIONS);
  write(join(box.project, "docs/more.md"), "- 提交前先运行测试。不要改锁文件。\n");
  write(join(box.host, "CLAUDE.md"), "Ask before adding a dependency.\n");
  const fileOf = (text: string) =>
    writtenAlready(box.lesson(text), launchIn(box))?.path.slice(box.root.length).split("/").pop();

  assert.equal(fileOf("always run the tests with pnpm test."), "CLAUDE.md");
  assert.equal(fileOf("Prices are whole cents and are rounded once"), "CLAUDE.md");
  assert.equal(fileOf("Ask before adding a dependency"), "CLAUDE.md");
  assert.equal(fileOf("不要改锁文件"), "more.md");
  assert.equal(fileOf("Deploy on Fridays"), undefined);
  assert.equal(fileOf("Run the linter with pnpm lint"), undefined);
});
