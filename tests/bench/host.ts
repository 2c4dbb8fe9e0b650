/** What the hooks add to a session of the real host, in which nothing concerns them. */

import assert from "node:assert/strict";
import { bash, runHost } from "../support/host/mod.ts";
import type { Installed } from "../support/installed.ts";
import { type Sandbox, sandbox } from "../support/sandbox.ts";
import type { Data } from "./data/folder.ts";
import { median } from "./measure.ts";
import { recordedCalls, resetStore } from "./product.ts";
import { line, verdict } from "./table.ts";

const CALLS = 100;
const ROUNDS = 15;
const TARGET = 1.6;

/** Times whole sessions with and without the install, in turn, after a round that only warms up. */
export async function hostTable(box: Installed, data: Data): Promise<string[]> {
  await using bare = await sandbox();
  resetStore(box, data.store);
  const times = new Map<Sandbox, number[]>([[bare, []], [box, []]]);
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [home, samples] of times) {
      const start = performance.now();
      const run = await runHost(home, Array.from({ length: CALLS }, (_, n) => bash(`echo ${n}`)));
      if (round > 0) samples.push(performance.now() - start);
      assert.equal(run.result.num_turns, CALLS + 1);
      if (home === box) assert.equal(recordedCalls(box, run.session), CALLS);
    }
  }
  const [without, installed] = [...times.values()].map(median) as [number, number];
  const ratio = installed / without;
  return [
    line(`Median of ${ROUNDS}`, "ms", "ratio", "target"),
    line(`${CALLS} trivial Bash calls, with no hooks`, without.toFixed(0), "1.00"),
    line("The same with compound", installed.toFixed(0), ratio.toFixed(2), verdict(ratio, TARGET)),
  ];
}
