import assert from "node:assert/strict";
import * as fc from "fast-check";
import { readBlock, withBlock } from "../../../lib/base/files/marked_block.ts";
import { seeded } from "../../support/property.ts";

const NOTES = { name: "compound:notes", path: "CLAUDE.md" };
const HABITS = { name: "compound:habits", path: "CLAUDE.md" };
const BLOCK = "<!-- compound:notes:start -->\nold\n<!-- compound:notes:end -->\n";
const SEEDED = seeded(3000);

const markdown = fc.tuple(
  fc.constantFrom("", "\uFEFF"),
  fc.array(
    fc.constantFrom("\n", "\r\n", "\r", "# Title", "é 漢", " ", "\t", "```", "~~~", "<!-- x -->"),
  ),
).map(([mark, pieces]) => mark + pieces.join(""));

Deno.test("adding a block, changing it and removing it gives the bytes back", async () => {
  await fc.assert(
    fc.property(markdown, (text) => {
      const changed = withBlock(withBlock(text, NOTES, ["one"]), NOTES, ["one", "", "$& two"]);
      assert.deepEqual(readBlock(changed, NOTES), ["one", "", "$& two"]);
      assert(changed.startsWith(text));
      assert.equal(withBlock(changed, NOTES, []), text);
    }),
    SEEDED,
  );
});

Deno.test("two blocks come out in either order, and leave the bytes as they were", async () => {
  await fc.assert(
    fc.property(markdown, fc.boolean(), (text, habitsFirst) => {
      const both = withBlock(withBlock(text, HABITS, ["habit"]), NOTES, ["note"]);
      const [first, second] = habitsFirst ? [HABITS, NOTES] : [NOTES, HABITS];
      assert.equal(withBlock(withBlock(both, first, []), second, []), text);
    }),
    SEEDED,
  );
});

Deno.test("a block changes where it stands, with the file's line endings", () => {
  const text = `Above\n${BLOCK}Below\n`.replaceAll("\n", "\r\n");

  assert.equal(withBlock(text, NOTES, ["a", "b"]), text.replace("old", "a\r\nb"));
  assert.equal(withBlock(text, NOTES, []), "Above\r\nBelow\r\n");
});

Deno.test("a block is found, and keeps its markers, however an editor has saved it", () => {
  for (
    const text of [
      BLOCK.replaceAll("\n", "\r"),
      BLOCK.replaceAll(">", ">  "),
      BLOCK.replaceAll("notes", "Notes"),
    ]
  ) {
    assert.deepEqual(readBlock(text, NOTES), ["old"]);
    assert.equal(withBlock(text, NOTES, ["new"]), text.replace("old", "new"));
  }
});

Deno.test("markers in a code fence are only an example", () => {
  assert.equal(readBlock(`\`\`\`md\n${BLOCK}\`\`\`\n`, NOTES), undefined);
  assert.equal(readBlock(`\`\`\`\n\`\`\`md\n${BLOCK}\`\`\`\n`, NOTES), undefined);
});

Deno.test("two blocks, or half of one, are refused with their lines", () => {
  assert.throws(() => withBlock(`${BLOCK}\n${BLOCK}`, NOTES, ["x"]), /at lines 1 and 5/);
  assert.throws(() => withBlock("\n<!-- compound:notes:start -->\n", NOTES, ["x"]), /at line 2/);
});
