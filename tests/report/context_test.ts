import assert from "node:assert/strict";
import { join } from "node:path";
import { type ContextReport, contextReport } from "../../lib/report/context.ts";
import { type Desk, desk, writeFiles } from "./support.ts";

function reportOn(at: Desk, files: Record<string, string>): ContextReport {
  writeFiles(at.root, files);
  return contextReport(at.store, at.sources.launch);
}

Deno.test("imports count towards a file's bound of 6 KB, and comments do not", () => {
  using at = desk();
  const own = `@a.md\n<!-- ${"c".repeat(9000)} -->\n${"x".repeat(3000)}`;

  const within = reportOn(at, { "shop/CLAUDE.md": own, "shop/a.md": "y".repeat(3138) });
  const above = reportOn(at, { "shop/a.md": "y".repeat(3139) });

  assert.deepEqual([within.characters, within.withinBounds], [6144, true]);
  assert.deepEqual(above.files.map(({ name, overBound }) => [name, overBound]), [[
    "CLAUDE.md",
    true,
  ], ["a.md", false]]);
  assert.equal(above.withinBounds, false);
});

Deno.test("imports and links that go in circles count each file once", () => {
  using at = desk();
  writeFiles(at.root, { "shop/.claude/rules/style.md": "Tabs" });
  Deno.symlinkSync(".", join(at.project, ".claude/rules/again"));

  const { files } = reportOn(at, {
    "shop/CLAUDE.md": "@a.md @missing.md @.claude",
    "shop/a.md": "@CLAUDE.md",
  });

  assert.deepEqual(files.map(({ name }) => name), ["CLAUDE.md", "a.md", ".claude/rules/style.md"]);
});

Deno.test("compound's share is what stands in its blocks", () => {
  using at = desk();

  const { characters, ownCharacters } = reportOn(at, {
    ".claude/CLAUDE.md":
      "Mine\n<!-- compound:notes:start -->\n- A note\n<!-- compound:notes:end -->\n",
  });

  assert.deepEqual([characters, ownCharacters], ["Mine\n- A note".length, "- A note".length]);
});

Deno.test("the listing's budget follows the model's window and the settings", () => {
  using at = desk();
  const skills = Array.from(
    { length: 10 },
    (_, n) => [`.claude/skills/s${n}/SKILL.md`, `---\ndescription: ${"d".repeat(300)}\n---\n`],
  );
  writeFiles(at.root, Object.fromEntries(skills));
  const withSettings = (settings: object): ContextReport =>
    reportOn(at, { "shop/.claude/settings.json": JSON.stringify(settings) });
  const small = { model: "claude-sonnet-4-5" };

  assert.deepEqual([withSettings({}).listing.budget, withSettings({}).withinBounds], [
    30_000,
    true,
  ]);
  assert.deepEqual(withSettings(small).decisions.map(({ command }) => command), [
    "export SLASH_COMMAND_TOOL_CHAR_BUDGET=10000",
  ]);
  assert.equal(withSettings({ ...small, skillListingBudgetFraction: 0.02 }).listing.budget, 16_000);
  assert.equal(withSettings({ ...small, disableBundledSkills: true }).withinBounds, true);
  assert.equal(
    withSettings({ env: { SLASH_COMMAND_TOOL_CHAR_BUDGET: "500" } }).listing.budget,
    500,
  );
});
