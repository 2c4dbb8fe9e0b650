import assert from "node:assert/strict";
import * as fc from "fast-check";
import { UserError } from "../../lib/base/errors.ts";
import { readBlock, withBlock } from "../../lib/base/files/marked_block.ts";
import { withHooks } from "../../lib/host/settings_hooks.ts";
import { seeded } from "../support/property.ts";
import { damagedText, misshapenJson } from "./damage.ts";

/** The result of an edit, or undefined if it was refused as a person's mistake is. */
function unlessSystemError<Result>(edit: () => Result): Result | undefined {
  try {
    return edit();
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

Deno.test("damaged settings are refused, or keep all that they said", async () => {
  const hooks = [{ matcher: "Bash", hooks: [{ type: "command", command: "lint", timeout: 5 }] }];
  const settings = fc.constantFrom("", "  ").map((indent) =>
    JSON.stringify(
      { permissions: { deny: ["Read(.env)"] }, hooks: { PreToolUse: hooks, Stop: hooks } },
      null,
      indent,
    )
  );
  const pieces = [",", "{", "}", "[", "]", '"', ":", "//", "null", '"hooks":{},', "\0", "\ufeff"];

  const outcomes = new Set<boolean>();

  await fc.assert(
    fc.property(fc.oneof(damagedText(settings, pieces), misshapenJson(settings)), (text) => {
      const wired = unlessSystemError(() => withHooks(text, [], "settings.json"));
      outcomes.add(wired === undefined);
      if (wired === undefined) return;
      // To the host, a null says what a missing key does.
      const said = (json: string) =>
        JSON.parse(json.trim() || "{}", (_, value) => value ?? undefined);
      assert.partialDeepStrictEqual(said(wired), said(text));
    }),
    seeded(1000),
  );
  assert.equal(outcomes.size, 2);
});

Deno.test("a CLAUDE.md with stray markers is refused, or loses no line outside the block", async () => {
  const block = { name: "compound:notes", path: "CLAUDE.md" };
  const [start, end] = ["<!-- compound:notes:start -->", "<!-- compound:notes:end -->"];
  const line = fc.constantFrom(start, end, ` ${end} `, `> ${start}`, "```", "~~~", "", "mine");
  const markdown = fc.tuple(fc.array(line), fc.constantFrom("\n", "\r\n", "\r"))
    .map(([lines, eol]) => lines.join(eol));
  const mine = (text: string) => text.split("mine").length - 1;

  await fc.assert(
    fc.property(markdown, (text) => {
      const changed = unlessSystemError(() => withBlock(text, block, ["note"]));
      if (changed === undefined) return;
      assert.deepEqual(readBlock(changed, block), ["note"]);
      assert.equal(mine(changed), mine(text) - mine(readBlock(text, block)?.join() ?? ""));
    }),
    seeded(3000),
  );
});
