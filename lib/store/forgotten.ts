/** Recognising the texts that the person had compound forget, from fingerprints alone. */

import { mapStrings, parseObject } from "../base/json.ts";
import { MASK } from "../base/mask.ts";
import { shortId } from "../base/short_id.ts";

export const SHORTEST_FORGOTTEN = 6;
/** In Chinese, Japanese and Korean a whole name may be this short. */
export const SHORTEST_IN_SYLLABLES = 2;

/** 52 bits of a text, too few to give back a random secret, though enough to check a guess. */
export interface Fingerprint {
  salt: string;
  /** A 12-bit hash of the first characters, so that one pass finds where to look. */
  start: number;
  length: number;
  id: string;
}

/** Replaces each forgotten text, in any case. JSON stays valid. */
export type Scrub = (text: string) => string;

/** A file, so that it outlives a damaged store. The indexes of other transcripts share it. */
export function forgottenPath(state: string): string {
  return `${state.replace(/[\\/]sources[\\/][\da-f]{10}$/, "")}/forgotten.jsonl`;
}

export function fingerprintOf(text: string, salt: string): Fingerprint {
  const folded = foldCase(text);
  const { length } = folded;
  return { salt, start: startAt(folded, 0, widthFor(length)), length, id: shortId(salt, folded) };
}

export function readFingerprints(state: string): Fingerprint[] {
  try {
    const lines = Deno.readTextFileSync(forgottenPath(state)).match(/^\{.*\}$/gm) ?? [];
    return lines.flatMap((line) => parseObject(line) as Fingerprint | undefined ?? []);
  } catch (error) {
    const { NotFound, NotADirectory } = Deno.errors;
    if (error instanceof NotFound || error instanceof NotADirectory) return [];
    throw error;
  }
}

/** Undefined if nothing was ever forgotten. */
export function readForgotten(state: string): Scrub | undefined {
  const fingerprints = readFingerprints(state);
  return fingerprints.length > 0 ? scrubberOf(fingerprints) : undefined;
}

export function scrubberOf(fingerprints: readonly Fingerprint[]): Scrub {
  const byStart = Array<Fingerprint[] | undefined>(1 << 12).fill(undefined);
  const longestFirst = fingerprints.toSorted((a, b) => b.length - a.length);
  for (const each of longestFirst) (byStart[each.start] ??= []).push(each);
  const widths = [...new Set(longestFirst.map(({ length }) => widthFor(length)))];
  const replace = (text: string, needs = ""): string => {
    const folded = foldCase(text);
    let scrubbed = "";
    let copied = 0;
    for (let at = 0; at < folded.length; at++) {
      for (const width of widths) {
        for (const { salt, length, id } of byStart[startAt(folded, at, width)] ?? NONE) {
          const part = folded.slice(at, at + length);
          if (at < copied || !part.includes(needs) || shortId(salt, part) !== id) continue;
          scrubbed += text.slice(copied, at) + MASK;
          copied = at + length;
        }
      }
    }
    return scrubbed + text.slice(copied);
  };
  return (text) => {
    // Without an escape, JSON shows all that its strings hold.
    if (!text.includes("\\") && replace(text) === text) return text;
    // The second pass is for a text that is JSON itself, as when it was pasted as a whole prompt.
    return replace(mapStrings(text, (each) => replace(each)), '":');
  };
}

const NONE: readonly Fingerprint[] = [];

/** Lower case of the same length, whatever stands around a letter. */
export function foldCase(text: string): string {
  return text.replaceAll("İ", "i").toLowerCase().replaceAll("ς", "σ");
}

/** How many characters make the `start` of a text of some length. */
function widthFor(length: number): number {
  return length < SHORTEST_FORGOTTEN ? SHORTEST_IN_SYLLABLES : SHORTEST_FORGOTTEN;
}

function startAt(text: string, at: number, width: number): number {
  let hash = 0;
  for (let offset = 0; offset < width; offset++) {
    hash = Math.imul(hash ^ text.charCodeAt(at + offset), 0x9e3779b1);
  }
  return hash >>> 20;
}
