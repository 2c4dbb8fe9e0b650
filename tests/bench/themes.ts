import assert from "node:assert/strict";
import { join } from "node:path";
import type { Installed } from "../support/installed.ts";
import { writePrompts } from "./data/prompts.ts";
import { compound, resetStore } from "./product.ts";
import type { Row, Table } from "./table.ts";

/** A first `learn` on one project's prompts, and on ten times as many. */
export function themeTable(box: Installed, scale: number): Table {
  function row(full: number): Row {
    const count = Math.round(full * scale);
    const folder = join(box.root, `prompts-${full}`);
    writePrompts(folder, box.project, count);
    const among = `${count.toLocaleString("en")} prompts`;
    return {
      work: `Themes from ${among}`,
      contender: () => {
        resetStore(box);
        return {
          ...compound(box, "learn", "--transcripts", folder),
          verify: ({ stdout }) => assert(stdout.includes(among), stdout),
        };
      },
    };
  }
  return { baseline: row(5000), rows: [{ ...row(50_000), ratio: 15, megabytes: 250 }], rounds: 3 };
}
