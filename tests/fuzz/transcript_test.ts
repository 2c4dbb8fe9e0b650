import assert from "node:assert/strict";
import { join } from "node:path";
import * as fc from "fast-check";
import { mine } from "../../lib/learn/queue/mine.ts";
import { scan } from "../../lib/learn/scan/scan.ts";
import { openMemoryStore } from "../../lib/store/open.ts";
import { seeded } from "../support/property.ts";
import { sandbox } from "../support/sandbox.ts";
import { npmThenPnpm } from "../support/stories.ts";
import { transcript } from "../support/transcripts.ts";
import { damagedText, misshapenJson } from "./damage.ts";

const CWD = "/no/such/project";

const LINES = `${
  npmThenPnpm({ cwd: CWD, session: "s" }).think("Hm").edit("a.ts").refused("rm -r a", "Not that")
    .tool("Skill", { skill: "tag" }, "Launching skill: tag")
    .tool("mcp__db__query", { sql: "select" }, { content: "No table", isError: true })
    .prompt("<command-name>/tag</command-name>").say("★ Skill candidate: Tag it")
}`.trim().split("\n");

Deno.test("whatever is wrong with a transcript's lines, the good calls after them are indexed", async () => {
  await using box = await sandbox();
  const path = join(box.root, "s.jsonl");
  const good = transcript({ cwd: CWD, session: "s" }).bash("make all-is-well");
  const line = fc.constantFrom(...LINES);
  const spoiled = fc.oneof(
    misshapenJson(line),
    damagedText(line, [
      '"',
      "\\",
      "{",
      "}",
      "[",
      ",",
      "\n",
      "\0",
      "null",
      "1e999",
      "-1",
      "\\ud800",
    ]),
  );
  const history = fc.array(fc.tuple(fc.nat(LINES.length - 1), spoiled), {
    minLength: 5,
    maxLength: 40,
    size: "max",
  })
    .map((changes) =>
      LINES.flatMap((line, at) => [...changes.flatMap(([to, text]) => to === at ? text : []), line])
    );

  await fc.assert(
    fc.asyncProperty(history, async (lines) => {
      Deno.writeTextFileSync(path, `${lines.join("\n")}\n${good}`);
      using store = openMemoryStore();

      await scan(store, [path], { depth: "evidence" });
      mine(store);

      assert(store.get("SELECT 1 FROM calls WHERE input = 'make all-is-well' AND outcome = 'ok'"));
    }),
    seeded(150),
  );
});
