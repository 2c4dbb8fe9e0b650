import type { JsonObject } from "../../base/json.ts";
import type { Part } from "../../base/shell/part.ts";
import type { Probe } from "../triggers/probe.ts";
import type { Moment } from "../triggers/trigger.ts";

/** A file that the session changed, by its path in the checkout. */
export interface FileEdit {
  path: string;
  /** The agent wrote its text. A copy, or a program's output, counts only where a glob names it. */
  authored: boolean;
  /** The id of the call. */
  call: string | undefined;
  /** The programs that have passed since. */
  passedSince(): Part[];
}

/** What conditions look at, once a trigger has matched. */
export interface Occasion {
  /** The edited file or else the call's directory, by its path in the checkout. */
  location: string | undefined;
  branch: string | undefined;
  /** The text that an edit removes, and the text that it puts in. */
  change?: { from: string; to: string };
  args?: JsonObject;
  /** The edits that the occasion is about, newest first. Empty if the lesson asks about none. */
  edits: readonly FileEdit[];
  /** Every file that was changed along with those, whatever `--edited` says. */
  alongside: readonly string[];
}

/** One kind of condition. `values` is a lesson's list of this kind, and is never empty. */
export interface Condition {
  flag: { value: string; help: string };
  /** What separates several values on one line of a lesson file. */
  separator?: RegExp;
  /** A value as people type it, in the form that is kept. Throws a `UserError` for a bad one. */
  fromTyped?(typed: string): string;
  /** The moments at which it makes sense, and flags that show it. By default, any. */
  needs?: { moments: readonly Moment[]; example: string };
  /** It is about the edits before the occasion. With no such edit there is no occasion. */
  aboutEdits?: true;
  /** Where it fails there is no occasion, rather than a rule that was kept. */
  narrows?: true;
  /** Words of the commands whose results it has to see. */
  watches?(values: string[]): string[];
  holds(values: string[], occasion: Occasion): boolean;
  /** A clause to follow "only". */
  describe(values: string[]): string;
  /** What the agent is told beside the lesson's text. */
  explain?(values: string[], occasion: Occasion): string;
  /** Changes to a probe that make it hold, and further changes that make it fail. */
  examples(values: string[], probe: Probe): [holds: Probe, fails: Probe];
}
