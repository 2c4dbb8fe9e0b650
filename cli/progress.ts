/** A progress bar, for a terminal only. */

import { scan } from "../lib/history/scan.ts";
import type { Scanned } from "../lib/history/scan_share.ts";
import type { History } from "./context.ts";
import { megabytes } from "./layout.ts";
import { notice, redraw } from "./terminal.ts";

const CELLS = 24;
const FRAME_MS = 60;
const NAMED = 5;

/** Brings a history's index up to date, and says what could not be read. */
export async function scanWithProgress({ index, path }: History): Promise<Scanned> {
  let drawn = -Infinity;
  const scanned = await scan(index, [path], {
    onProgress(done: number, total: number): void {
      if (performance.now() - drawn < FRAME_MS) return;
      drawn = performance.now();
      const full = Math.round(CELLS * done / Math.max(total, 1));
      const bar = "█".repeat(full) + "·".repeat(CELLS - full);
      redraw(`Reading history ▕${bar}▏ ${megabytes(done)} of ${megabytes(total)}`);
    },
  }).finally(() => redraw(""));
  const { unreadable } = scanned;
  for (const { path, problem } of unreadable.slice(0, NAMED)) {
    notice(`Could not read ${path}: ${problem}`);
  }
  if (unreadable.length > NAMED) notice(`Could not read ${unreadable.length - NAMED} more`);
  return scanned;
}
