/** Counting a message once, however many transcripts repeat it. */

import { sum } from "../base/statistics.ts";
import { FIELD, FIELDS, mergeMessage } from "../learn/history/usage.ts";

/**
 * Merges every copy of a message into the first, and dates the copy before all time, so that no
 * report covers it. Each of `runs` holds the numbers of some messages.
 */
export function mergeCopies(runs: readonly Float64Array[]): void {
  // A Map would allocate each id. They are hashes, so their low bits pick a slot of a plain table.
  const slots = 2 ** Math.ceil(Math.log2(1 + 1.5 * sum(runs, ({ length }) => length / FIELDS)));
  const runAt = new Int32Array(slots).fill(-1);
  const startAt = new Int32Array(slots);
  runs.forEach((numbers, run) => {
    for (let start = 0; start < numbers.length; start += FIELDS) {
      const id = numbers[start + FIELD.id]!;
      let slot = id & (slots - 1);
      while (runAt[slot]! >= 0 && runs[runAt[slot]!]![startAt[slot]! + FIELD.id] !== id) {
        slot = (slot + 1) & (slots - 1);
      }
      if (runAt[slot]! < 0) {
        runAt[slot] = run;
        startAt[slot] = start;
      } else {
        mergeMessage(runs[runAt[slot]!]!, startAt[slot]!, start, numbers);
        numbers[start + FIELD.at] = -Infinity;
      }
    }
  });
}
