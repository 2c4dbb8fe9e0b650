/**
 * The figures that a session has seen, as a set of bits of a fixed size. A printed number can be a
 * secret, so none is kept: thousands of long numbers share each bit. Sharing can only make the gate
 * allow more.
 */

import { MAX_DIGITS } from "./limits.ts";

/** Where a figure was seen. Only what a tool printed or the person gave is evidence. */
export type FigureOrigin = "evidence" | "own_code" | "agent_report";

const EVIDENCE_BITS = 128 * 1024;
/** Most figures in a report are below this, and each of those has a bit to itself. */
const SMALL = 10_000;
// A prime, so that numbers in regular steps spread evenly.
const SHARED_BITS = 121_067;
/** The other sources come after the evidence, and keep only small figures. */
const FIRST_BIT = { evidence: 0, own_code: EVIDENCE_BITS, agent_report: EVIDENCE_BITS + SMALL };

/** Digits with the marks between them: all that the other patterns look at, in far less text. */
const NUMERIC = /,?\d[\d,._'\u00a0\u202f ]+\d/g;
const DIGITS = /\d{3,}/g;
const ROUNDS_UP = /(?<![\d,])\d[\d,]{2,10}(?=\.[5-9])/g;
const GROUPED = /(?<!\d)\d{1,3}(?:[,._'\u00a0\u202f ]\d{3}){1,2}(?!\d)/g;

/** A set with the bits of one that was kept, which may be shorter, or with none. */
export function figureSet(kept: ArrayLike<number> = []): Uint8Array {
  const set = new Uint8Array((FIRST_BIT.agent_report + SMALL) / 8);
  set.set(kept);
  return set;
}

/** Every number that a reader could take from `text`: `1,495.7` gives 1495, 1496 and 495. */
export function numbersIn(text: string): number[] {
  const numeric = text.match(NUMERIC)?.join(";") ?? "";
  const plain = numeric.match(DIGITS);
  if (!plain) return [];
  const grouped = numeric.match(GROUPED)?.map((number) => number.replace(/\D/g, "")) ?? [];
  const rounded = numeric.match(ROUNDS_UP)?.map((whole) => `${+whole.replaceAll(",", "") + 1}`) ??
    [];
  return grouped.concat(plain, rounded).filter(({ length }) => length <= MAX_DIGITS).map(Number);
}

export function addFigure(set: Uint8Array, source: FigureOrigin, figure: number): void {
  const bit = bitOf(source, figure);
  if (bit !== undefined) set[bit >> 3]! |= 1 << (bit & 7);
}

export function mayHaveFigure(set: Uint8Array, source: FigureOrigin, figure: number): boolean {
  const bit = bitOf(source, figure);
  return bit !== undefined && (set[bit >> 3]! & 1 << (bit & 7)) !== 0;
}

function bitOf(source: FigureOrigin, figure: number): number | undefined {
  if (figure < SMALL) return FIRST_BIT[source] + figure;
  return source === "evidence" ? SMALL + figure % SHARED_BITS : undefined;
}
