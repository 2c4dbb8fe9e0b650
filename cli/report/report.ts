/** What a report is, and how it is printed. */

import type { Launch } from "../../lib/host/session_files.ts";
import type { Filter } from "../../lib/learn/mining/overview.ts";
import type { Stores } from "../../lib/learn/queue/candidates.ts";
import type { Settings } from "../../lib/store/settings/settings.ts";
import { print, printJson, styled } from "../base/terminal.ts";
import type { View } from "./view.ts";

/** What reports are made from. */
export interface ReportInputs {
  stores: Stores;
  /** Where the transcripts are. */
  transcripts: string;
  filter: Filter;
  /** The flags that lead another command to the same history, and those that set the same filter. */
  flags: { history: string[]; filter: string[] };
  /** Whether compound's hooks are wired in the person's settings. */
  installed: boolean;
  /** A report that looks only at the last days by default is to cover all time. */
  all: boolean;
  /** Where the session was started, if an agent is running the command on the person's history. */
  sessionProject?: string;
  launch: Launch;
  settings: Settings;
}

export interface Report<Data> {
  /** The figures, as `--json` prints them. */
  gather(inputs: ReportInputs): Data;
  describe(data: Data, inputs: ReportInputs): View;
}

export const SAMPLE_LABEL = "Sample: this history is made up, and nothing from it is kept.";

/** Prints a report as the flags ask, and returns its figures. */
export async function show<Data extends object>(
  report: Report<Data>,
  inputs: ReportInputs,
  { json, sample }: { json: boolean; sample: boolean },
): Promise<Data> {
  const data = report.gather(inputs);
  if (json) printJson({ ...data, sample });
  else {
    // Measuring text is slow to load, and JSON has no need of it.
    const { terminalText } = await import("./terminal_text.ts");
    if (sample) print(styled("cyan", `${SAMPLE_LABEL}\n`));
    print(terminalText(report.describe(data, inputs)));
  }
  return data;
}
