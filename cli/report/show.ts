import { print, printJson, styled } from "../base/terminal.ts";
import type { Report, Sources } from "./report.ts";
import type { ReportFlags } from "./sources.ts";

export const SAMPLE_LABEL = "Sample: this history is made up, and nothing from it is kept.";

/** Prints a report as the flags ask, and returns its figures. */
export async function show<Data extends object>(
  report: Report<Data>,
  sources: Sources,
  { json, sample }: ReportFlags,
): Promise<Data> {
  const data = report.gather(sources);
  if (json) printJson({ ...data, sample });
  else {
    // Measuring text is slow to load, and JSON has no need of it.
    const { terminalText } = await import("./terminal_text.ts");
    if (sample) print(styled("cyan", `${SAMPLE_LABEL}\n`));
    print(terminalText(report.describe(data, sources)));
  }
  return data;
}
