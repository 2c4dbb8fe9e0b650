/** A progress bar, for a terminal only. */

import { parentOf } from "../../lib/base/paths.ts";
import { counted } from "../../lib/base/text.ts";
import { findTranscripts, type Unreadable } from "../../lib/learn/history/find_transcripts.ts";
import { findWithSavedListings } from "../../lib/learn/history/saved_listings.ts";
import { scan, type ScanOptions } from "../../lib/learn/scan/scan.ts";
import type { Scanned } from "../../lib/learn/scan/scan_share.ts";
import type { History } from "./context.ts";
import { megabytes } from "./layout.ts";
import { notice, redraw } from "./terminal.ts";

const CELLS = 24;
const FRAME_MS = 60;
const NAMED = 5;

/** Runs `work`, which reports how many bytes it has read, under a bar that is gone afterwards. */
export async function withProgress<Result extends { unreadable: readonly Unreadable[] }>(
  work: (onProgress: (done: number, total: number) => void) => Promise<Result>,
): Promise<Result> {
  let drawn = -Infinity;
  const result = await work((done, total) => {
    if (performance.now() - drawn < FRAME_MS) return;
    drawn = performance.now();
    const full = Math.min(Math.round(CELLS * done / Math.max(total, 1)), CELLS);
    const bar = "█".repeat(full) + "·".repeat(CELLS - full);
    redraw(`Reading history ▕${bar}▏ ${megabytes(done)} of ${megabytes(total)}`);
  }).finally(() => redraw(""));
  const { unreadable } = result;
  for (const { path, problem } of unreadable.slice(0, NAMED)) {
    notice(`Could not read ${path}: ${problem}`);
  }
  if (unreadable.length > NAMED) notice(`Could not read ${unreadable.length - NAMED} more`);
  return result;
}

/** Brings a history's index up to date, and says what could not be read. */
export async function scanWithProgress(
  { index, path }: History,
  options?: Pick<ScanOptions, "depth" | "mergeLater">,
): Promise<Scanned> {
  const found = findWithSavedListings(path, parentOf(index.path));
  const scanned = await withProgress((onProgress) =>
    scan(index, [path], { ...options, found, onProgress })
  );
  const { unrecognised } = scanned;
  if (!index.get("SELECT 1 FROM sessions UNION ALL SELECT 1 FROM prompts")) explainNoSessions(path);
  else if (unrecognised.length > 0) {
    notice(
      `No record of a session was recognised in ${counted(unrecognised.length, "file")}: ` +
        unrecognised.slice(0, NAMED).join(", ") + (unrecognised.length > NAMED ? ", …" : ""),
    );
  }
  return scanned;
}

/** Says why a history gave no session, if it does have files. */
export function explainNoSessions(path: string): void {
  const { length } = findTranscripts([path]).files.filter(({ size }) => size > 0);
  if (length === 0) return;
  notice(
    `No record of a session was recognised in the ${counted(length, "file")} in ${path}.\n` +
      "  Only Claude Code's transcripts can be read. It keeps them in ~/.claude/projects",
  );
}
