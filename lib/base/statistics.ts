/** The statistics of the reports. Every interval is a 95% one. */

/** A share that keeps its numerator and denominator. */
export interface Rate {
  count: number;
  of: number;
}

export type Interval = [low: number, high: number];

/** With fewer observations than this on either side, nothing is compared. */
export const FEWEST = 5;

export const Z = 1.959964;

export function sum<Item>(items: readonly Item[], valueOf: (item: Item) => number): number {
  return items.reduce((total, item) => total + valueOf(item), 0);
}

export function mean(values: readonly number[]): number {
  return sum(values, (value) => value) / values.length;
}

/** The median, the 90th percentile and the largest of some values, by nearest rank. */
export interface Spread {
  p50: number;
  p90: number;
  max: number;
}

export function spreadOf(values: readonly number[]): Spread {
  const sorted = new Float64Array(values).sort();
  const rank = (percent: number): number => sorted[Math.ceil(sorted.length * percent / 100) - 1]!;
  return { p50: rank(50), p90: rank(90), max: rank(100) };
}

/** Wilson's score interval, which stays sound for a count of none or of all. */
function wilson({ count, of }: Rate): Interval {
  const centre = (count + Z * Z / 2) / (of + Z * Z);
  const reach = Z * Math.sqrt(count * (of - count) / of + Z * Z / 4) / (of + Z * Z);
  return [centre - reach, centre + reach];
}

/** The interval of the second share less the first, by Newcombe's method. Null for too few. */
export function changeInRate(first: Rate, second: Rate): Interval | null {
  if (Math.min(first.of, second.of) < FEWEST) return null;
  const [from, to] = [first.count / first.of, second.count / second.of];
  const [[fromLow, fromHigh], [toLow, toHigh]] = [wilson(first), wilson(second)];
  return [
    to - from - Math.hypot(to - toLow, fromHigh - from),
    to - from + Math.hypot(toHigh - to, from - fromLow),
  ];
}

/** The interval of the second mean less the first, by Welch's method. Null for too few. */
export function changeInMean(first: readonly number[], second: readonly number[]): Interval | null {
  if (Math.min(first.length, second.length) < FEWEST) return null;
  const [a, b] = [varianceOfMean(first), varianceOfMean(second)];
  const freedom = (a + b) ** 2 / (a ** 2 / (first.length - 1) + b ** 2 / (second.length - 1));
  const reach = studentT(freedom) * Math.sqrt(a + b);
  const change = mean(second) - mean(first);
  return [change - reach, change + reach];
}

/** The values are counts. Five alike prove no lack of spread, so the variance has a floor. */
function varianceOfMean(values: readonly number[]): number {
  const [centre, { length }] = [mean(values), values];
  const variance = sum(values, (value) => (value - centre) ** 2) / (length - 1);
  // This is what the variance would be if a single value were off by one.
  return Math.max(variance, 1 / length) / length;
}

/** Fisher's series for the quantile of Student's t. From 4 degrees up it is right within 0.003. */
function studentT(freedom: number): number {
  return Z + (Z ** 3 + Z) / (4 * freedom) +
    (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / (96 * freedom ** 2) +
    (3 * Z ** 7 + 19 * Z ** 5 + 17 * Z ** 3 - 15 * Z) / (384 * freedom ** 3) +
    (79 * Z ** 9 + 776 * Z ** 7 + 1482 * Z ** 5 - 1920 * Z ** 3 - 945 * Z) / (92160 * freedom ** 4);
}
