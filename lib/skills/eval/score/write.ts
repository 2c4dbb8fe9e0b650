import { writeNewFolder } from "../new_folder.ts";
import { markdownOf } from "./markdown.ts";
import type { Report } from "./report.ts";

/** Writes `report.json` and `report.md` into `directory`, which must not exist yet. */
export function writeReport(report: Report, directory: string): void {
  writeNewFolder(directory, [
    { path: "report.json", text: `${JSON.stringify(report, null, 2)}\n` },
    { path: "report.md", text: markdownOf(report) },
  ]);
}
