import { existsSync } from "node:fs";
import { type Finished, outputOf, run, type RunOptions } from "../support/process.ts";
import { Random } from "./data/random.ts";

/** One run of a command, ready to start. */
export interface Trial extends RunOptions {
  command: [program: string, args: string[]];
  /** Throws unless the run really did its work. */
  verify?(finished: Finished): void;
}

/** Sets up a fresh trial. The time that this takes is not counted. */
export type Contender = () => Trial | Promise<Trial>;

/**
 * The median time of each contender, in milliseconds. They take turns, so that all of them meet the
 * same load, after a first round that only warms the caches.
 */
export async function medianTimes(
  contenders: readonly Contender[],
  rounds: number,
  isShuffled = false,
): Promise<Map<Contender, number>> {
  const times = new Map(contenders.map((contender): [Contender, number[]] => [contender, []]));
  const r = new Random(1);
  for (let round = 0; round <= rounds; round++) {
    const turns = [...times];
    while (turns.length > 0) {
      const [contender, samples] = turns.splice(isShuffled ? r.below(turns.length) : 0, 1)[0]!;
      const trial = await contender();
      const start = performance.now();
      const finished = await run(...trial.command, trial);
      if (round > 0) samples.push(performance.now() - start);
      accept(trial, finished);
    }
  }
  return new Map([...times].map(([contender, samples]) => [contender, median(samples)]));
}

const TIME = "/usr/bin/time";
const PEAK = Deno.build.os === "darwin"
  ? { flag: "-l", line: /(\d+) +maximum resident set size/, bytes: 1 }
  : { flag: "-v", line: /Maximum resident set size \(kbytes\): (\d+)/, bytes: 1024 };

/** The peak resident memory of one more run, in bytes, where the system has a `time` program. */
export async function peakMemory(contender: Contender): Promise<number | undefined> {
  if (!existsSync(TIME)) return undefined;
  const trial = await contender();
  const finished = await run(TIME, [PEAK.flag, ...trial.command.flat()], trial);
  accept(trial, finished);
  const peak = PEAK.line.exec(finished.stderr)?.[1];
  return peak === undefined ? undefined : Number(peak) * PEAK.bytes;
}

function accept(trial: Trial, finished: Finished): void {
  outputOf(finished, trial.command.flat().join(" "));
  trial.verify?.(finished);
}

export function median(samples: readonly number[]): number {
  const sorted = samples.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
}
