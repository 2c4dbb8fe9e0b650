/**
 * The figures that a session has seen, as a set of bits of a fixed size. A printed number can be a
 * secret, so none is kept: thousands of long numbers share each bit. Sharing can only make the gate
 * allow more.
 */

import { MAX_DIGITS } from "./limits.ts";

const BYTES = 16 * 1024;
/** Most figures in a report are below this, and each of those has a bit to itself. */
const SMALL = 10_000;
// A prime, so that numbers in regular steps spread evenly.
const SHARED_BITS = 121_067;

const DIGITS = /\d{3,}/g;
const ROUNDS_UP = /(?<![\d,])\d[\d,]{2,10}(?=\.[5-9])/g;
const GROUPED = /(?<!\d)\d{1,3}(?:[,._'\u00a0\u202f ]\d{3}){1,2}(?!\d)/g;

export function emptyFigureSet(): Uint8Array {
  return new Uint8Array(BYTES);
}

/** Every number that a reader could take from `text`: `1,495.7` gives 1495, 1496 and 495. */
export function numbersIn(text: string): number[] {
  const plain = text.match(DIGITS);
  if (!plain) return [];
  const grouped = text.match(GROUPED)?.map((number) => number.replace(/\D/g, "")) ?? [];
  const rounded = text.match(ROUNDS_UP)?.map((whole) => `${+whole.replaceAll(",", "") + 1}`) ?? [];
  return grouped.concat(plain, rounded).filter(({ length }) => length <= MAX_DIGITS).map(Number);
}

export function addFigure(set: Uint8Array, figure: number): void {
  const bit = bitOf(figure);
  set[bit >> 3]! |= 1 << (bit & 7);
}

export function mayHaveFigure(set: Uint8Array, figure: number): boolean {
  const bit = bitOf(figure);
  return (set[bit >> 3]! & 1 << (bit & 7)) !== 0;
}

function bitOf(figure: number): number {
  return figure < SMALL ? figure : SMALL + figure % SHARED_BITS;
}
