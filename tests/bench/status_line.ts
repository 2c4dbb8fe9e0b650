import assert from "node:assert/strict";
import { join } from "node:path";
import { openStore } from "../../lib/store/open.ts";
import { wakeStatusLine } from "../../lib/store/precheck_files.ts";
import {
  installAround,
  putForge,
  statusInput,
  wiredCommand,
} from "../session/statusline/support.ts";
import type { Installed } from "../support/installed.ts";
import { run } from "../support/process.ts";
import type { Data } from "./data/folder.ts";
import type { Contender, Trial } from "./measure.ts";
import { resetStore } from "./product.ts";
import type { Row, Table } from "./table.ts";

/** The status line's rows. `box` gets the large store, and `fresh` keeps its empty one. */
export async function statusLineTable(
  box: Installed,
  fresh: Installed,
  data: Data,
): Promise<Table> {
  const cwd = data.checkouts[0]!;
  const empty = join(box.root, "empty.js");
  Deno.writeTextFileSync(empty, "");
  const alone = new Map([box, fresh].map((home) => [home, wiredCommand(home)]));
  const wrapping = await installAround(box, "echo mine");
  resetStore(box, data.store);
  let replies = 0;

  /** A paint while a forge is in `phase`, or while there is none. */
  function painting(
    home: Installed,
    phase?: string,
    { wraps = false, moves = false } = {},
  ): Contender {
    const trial = (): Trial => ({
      command: ["/bin/sh", ["-c", wraps ? wrapping : alone.get(home)!]],
      cwd,
      env: { ...home.env, COLUMNS: "120" },
      stdin: statusInput(cwd, String(moves), { replies: moves ? ++replies : 0 }),
      verify({ stdout }) {
        assert.equal(stdout.startsWith("mine\n"), wraps);
        assert(
          phase ? stdout.includes(phase) : stdout === (wraps ? "mine\n" : ""),
          `It painted ${stdout}`,
        );
      },
    });
    return async () => {
      setForge(home, phase);
      // Closing the store removed its log. In use, the paint of a second ago has left one.
      const earlier = trial();
      await run(...earlier.command, earlier);
      return trial();
    };
  }

  const rows: Row[] = [
    { work: "Nothing to show", ratio: 0.3, contender: painting(box) },
    {
      work: "Nothing to show, the person's line cached",
      ratio: 0.3,
      contender: painting(box, undefined, { wraps: true }),
    },
    { work: "A forge, with no history", ratio: 1.5, contender: painting(fresh, "drafting") },
    { work: "A forge", ratio: 1.5, contender: painting(box, "drafting") },
    {
      work: "A forge, below the person's line",
      ratio: 1.5,
      contender: painting(box, "drafting", { wraps: true }),
    },
    {
      work: "The same, when that line has to run",
      contender: painting(box, "drafting", { wraps: true, moves: true }),
    },
    { work: "A forge with CJK and emoji", ratio: 1.5, contender: painting(box, "下書き 🚀") },
  ];
  const baseline: Row = {
    work: "deno run, of an empty script",
    contender: () => ({ command: [Deno.execPath(), ["run", empty]], cwd, env: box.env, stdin: "" }),
  };
  return { baseline, rows, rounds: 101 };
}

function setForge({ state }: Installed, phase: string | undefined): void {
  using store = openStore(state);
  store.run("DELETE FROM forges");
  wakeStatusLine(store);
  if (phase) putForge(store, { phase, summary: phase, updated: Date.now() });
}
