import assert from "node:assert/strict";
import type { Installed } from "../support/installed.ts";
import type { Data } from "./data/folder.ts";
import { compound, resetStore } from "./product.ts";
import type { Row, Table } from "./table.ts";

/** `replay` against a first `learn` of the same history. */
export function replayTable(box: Installed, { history }: Data): Table {
  const row = (work: string, command: string): Row => ({
    work,
    contender: () => {
      resetStore(box);
      return {
        ...compound(box, command, "--json", "--transcripts", history),
        verify: ({ stdout }) => assert.match(stdout, /"prompts": [1-9]/),
      };
    },
  });
  const replay = { ...row("replay", "replay"), ratio: 2.5 };
  return { baseline: row("First learn", "learn"), rows: [replay], rounds: 3 };
}
