import type { Lookup, MatchInput } from "./match_input.ts";
import type { Probe } from "./probe.ts";

/** How a lesson tells a failing command from a working one. */
export interface Forms {
  /** Working forms. A call that has one of them does not match. */
  fixes?: string[];
  /** A command matches only when launched as it is written, with no other wrapper or path. */
  exact?: boolean;
}

/** A reason for not firing, with how near the trigger came, from 0 to 1. */
export type Miss = [nearness: number, reason: string];

/** What a trigger can be about. A guard can act at the first four. */
export type Moment = "call" | "mcp" | "edit" | "finish" | "failure" | "prompt";

/** One kind of trigger. `values` is a lesson's list of this kind, and is never empty. */
export interface Trigger<Value = string> {
  /** Its name in deliveries and in `--json`, and that of its flag. */
  kind: string;
  /** A higher rank is more specific, and is delivered first. */
  rank: number;
  flag?: { value: string; help: string };
  /** What separates several values on one line of a lesson file. */
  separator?: RegExp;
  /** A value as people type it, in the form that is kept. */
  fromTyped?(typed: string): string;
  /** Throws a `UserError` for a value that could never fire. */
  check?(value: Value): void;
  /** The part of an event in which a hook looks for the needles. */
  lookup: Lookup;
  /** Texts of which every matching event has one. "" is in every event. */
  needles(values: Value[]): string[];
  /** Words that every matching command has. Without them a backtest tries every call. */
  requiredWords?(value: Value): string[];
  /** What kind of event a value is about. */
  moment(value: Value): Moment;
  /** The value that matches, as text. */
  match(values: Value[], input: MatchInput, forms: Forms): string | undefined;
  /** What it fires on, each to follow the words "Fires on". */
  describe(values: Value[]): string[];
  /** Why a probe did not match, for `lesson why`. */
  misses?(values: Value[], probe: Probe): Miss[];
  /** Probes that should match and probes that should not, for a lesson file. `fires` tries one. */
  examples?(
    values: Value[],
    forms: Forms,
    fires: (probe: Probe) => boolean,
  ): [hits: Probe[], misses: Probe[]];
}
