import { type Contender, medianTimes, peakMemory } from "./measure.ts";

/** One line of a speed table. */
export interface Row {
  work: string;
  contender: Contender;
  /** A second run, whose time is added. */
  plus?: Contender;
  /** The most that it may take, as a multiple of the baseline. */
  ratio?: number;
  /** The most memory that it may use. */
  megabytes?: number;
}

/** Rows, and the baseline that they are measured against in the same run. */
export interface Table {
  baseline: Row;
  rows: Row[];
  rounds: number;
  /** In a fixed order, work that falls due once a round, such as a merge, hits the same row each time. */
  isShuffled?: boolean;
}

/** The unit of `Row.megabytes`, and of the sizes of the data. */
export const MB = 1_000_000;

/** Measures a table and returns its lines. */
export async function measureTable(
  { baseline, rows, rounds, isShuffled }: Table,
): Promise<string[]> {
  const all = [baseline, ...rows];
  const times = await medianTimes(
    all.flatMap(({ contender, plus }) => plus ? [contender, plus] : contender),
    rounds,
    isShuffled,
  );
  const lines = [line(`Median of ${rounds}`, "ms", "ratio", "target", "peak MB", "target")];
  for (const { work, contender, plus, ...target } of all) {
    const time = times.get(contender)! + (plus ? times.get(plus)! : 0);
    const ratio = time / times.get(baseline.contender)!;
    const bytes = await peakMemory(contender);
    const megabytes = bytes === undefined ? undefined : bytes / MB;
    lines.push(line(
      work,
      time.toFixed(1),
      ratio.toFixed(2),
      verdict(ratio, target.ratio),
      megabytes?.toFixed(1) ?? "no `time`",
      verdict(megabytes, target.megabytes),
    ));
  }
  return lines;
}

export function verdict(figure: number | undefined, target: number | undefined): string {
  if (figure === undefined || target === undefined) return "";
  return `${target} ${figure <= target ? "ok  " : "OVER"}`;
}

export function line(work: string, ...cells: string[]): string {
  return (work.padEnd(44) + cells.map((cell) => cell.padStart(10)).join("")).trimEnd();
}
