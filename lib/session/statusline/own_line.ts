/** The output of the person's own status line, run no more often than the host would have. */

import { asCount } from "../../base/json.ts";
import type { OwnLine, Paint } from "../../host/status_line.ts";
import { pause } from "../../store/store.ts";
import { ageOf, attempt, cachePath, prepareCache, readCached } from "./cache.ts";
import { OWN_LINE_SECONDS, PAINT_MARGIN_MS } from "./limits.ts";
import { runNow, startRun } from "./own_run.ts";

/** When a run began, and for which moment of the conversation. */
export interface LastRun {
  at: number;
  moment: unknown;
}

const POLL_MS = 4;
// A run ends itself at its limit, so a lock that is much older has lost its run.
const LOCK_MS = (OWN_LINE_SECONDS + 5) * 1000;

/** Whether the host would run the line now, had it not been wrapped. */
export function isDue(
  { interval, refresh }: Pick<OwnLine, "interval" | "refresh">,
  last: LastRun | undefined,
  now: LastRun,
): boolean {
  if (refresh === interval || !last || last.moment !== now.moment) return true;
  // Paints jitter, and one that comes a little early must not put the run off by a whole refresh.
  return interval > 0 && Math.abs(now.at - last.at) >= interval * 1000 - PAINT_MARGIN_MS;
}

/** The line's newest good output. */
export interface OwnOutput {
  bytes: Uint8Array;
  /** When the run began that this paint called for. Undefined if that run has not ended. */
  ranAt?: number;
}

/** A run is waited for only as long as this paint can afford. */
export function ownOutput(state: string, own: OwnLine, paint: Paint, input: string): OwnOutput {
  const files = cachePath(state, paint.session, own.command);
  const request = { input, cwd: paint.cwd };
  const stamp = { at: paint.at, moment: paint.moment };
  const deadline = (own.refresh || OWN_LINE_SECONDS) * 1000 - PAINT_MARGIN_MS;

  let ranAt: number | undefined;
  if (awaitRun(files, deadline)) {
    const last = readLastRun(files);
    if (!last) prepareCache(state);
    if (isDue(own, last, stamp)) {
      startRun(own, request, files, JSON.stringify(stamp));
      const started = isRunning(files) || (readLastRun(files)?.at ?? 0) >= stamp.at;
      if (!started) return { bytes: runNow(own, request) };
      const ended = awaitRun(files, deadline) ? readLastRun(files) : undefined;
      if (ended?.moment === stamp.moment) ranAt = ended.at;
    } else ranAt = last?.at;
  }
  return { bytes: attempt(() => Deno.readFileSync(`${files}.out`)) ?? new Uint8Array(), ranAt };
}

/** The time until the line is due by its own interval, if it has one. */
export function timeUntilDue(
  { interval }: OwnLine,
  ranAt: number,
  now: number,
): number | undefined {
  return interval > 0 ? Math.round(ranAt + interval * 1000 - PAINT_MARGIN_MS - now) : undefined;
}

/** Whether no run is under way by `deadline`, which is on the clock of this process. */
function awaitRun(files: string, deadline: number): boolean {
  while (isRunning(files)) {
    if (performance.now() >= deadline) return false;
    pause(POLL_MS);
  }
  return true;
}

function isRunning(files: string): boolean {
  const lock = `${files}.lock`;
  const age = ageOf(lock);
  if (age === undefined) return false;
  if (age < LOCK_MS && !isAbandoned(lock)) return true;
  // A run that was lost has to be made again. One that has just ended took its lock with it.
  attempt(() => [lock, `${files}.stamp`].forEach((path) => Deno.removeSync(path)));
  return false;
}

function isAbandoned(lock: string): boolean {
  const pid = Number(attempt(() => Deno.readTextFileSync(lock)));
  // Git Bash numbers its processes in a way of its own.
  if (!(pid > 0) || Deno.build.os === "windows") return false;
  try {
    Deno.kill(pid, 0);
    return false;
  } catch (error) {
    return error instanceof Deno.errors.NotFound;
  }
}

function readLastRun(files: string): LastRun | undefined {
  const stamp = readCached(`${files}.stamp`);
  return stamp && { at: asCount(stamp.at), moment: stamp.moment };
}
