/** A report as both the terminal and the page draw it. All its text is plain, and neither trusts it. */

import type { SuggestedStep } from "../../lib/base/suggested_step.ts";
import { counted } from "../../lib/base/text.ts";

export type Tone = "good" | "bad" | "plain";

/** Labelled values. The page shows `headline` ones large. */
export interface Facts {
  kind: "facts";
  title?: string;
  headline?: true;
  facts: Fact[];
}

export interface Fact {
  label: string;
  value: string;
  detail?: string;
}

/** The first column is a name, which is cut if it must be. The others are figures. */
export interface Table {
  kind: "table";
  columns: string[];
  rows: string[][];
}

/** Amounts to compare, one under another. */
export interface Bars {
  kind: "bars";
  title: string;
  bars: { label: string; amount: number; text: string; tone?: Tone }[];
}

/** An amount for each period, with none left out. Only the page has room for it. */
export interface Series {
  kind: "series";
  title: string;
  points: { label: string; amount: number; text: string }[];
}

/** Counts in equal periods on either side of a moment. */
export interface Timeline {
  title: string;
  before: number[];
  after: number[];
  labels: [start: string, moment: string, end: string];
}

/** One thing, with a verdict on it. */
export interface Card {
  kind: "card";
  title: string;
  about: string;
  verdict: string;
  tone: Tone;
  facts: Fact[];
  timeline?: Timeline;
}

/** A remark on the figures. With a command, it says what is missing and how to get it. */
export interface Note {
  kind: "note";
  text: string;
  command?: string;
}

export type Block = Facts | Table | Bars | Series | Card | Note;

export interface View {
  title: string;
  /** What it covers. */
  scope: string;
  blocks: Block[];
  decisions: SuggestedStep[];
}

export function note(text: string, command?: string): Note {
  return { kind: "note", text, command };
}

/** A table, or nothing if it would have no rows. */
export function tableOf(columns: string[], rows: string[][]): Table[] {
  return rows.length > 0 ? [{ kind: "table", columns, rows }] : [];
}

/** A table that may show only some of `total` rows, with a note that counts the rest. */
export function partialTable(
  columns: string[],
  rows: string[][],
  total: number,
  noun: string,
): Block[] {
  const rest = note(`With ${counted(total - rows.length, `more ${noun}`)}, which --json lists.`);
  return [...tableOf(columns, rows), ...total > rows.length ? [rest] : []];
}
