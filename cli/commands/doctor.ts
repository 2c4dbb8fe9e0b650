import { examine, type Result } from "../../lib/doctor/examine.ts";
import { patientAt } from "../../lib/doctor/patient.ts";
import { findHome } from "../../lib/home.ts";
import { counted } from "../../lib/text.ts";
import { defineCommand, JSON_FLAG } from "../command.ts";
import { folderFrom, MOVE_FLAGS } from "../installer.ts";
import { paragraph } from "../layout.ts";
import { print, printJson, styled } from "../terminal.ts";

const STYLES = { PASS: "green", WARN: "yellow", FAIL: "red" } as const;
const NAME_WIDTH = 12;
const INDENT = "PASS  ".length + NAME_WIDTH;

export default defineCommand({
  summary: "Check that everything works, and say how to mend what does not",
  flags: {
    "claude-dir": MOVE_FLAGS["claude-dir"],
    ...JSON_FLAG,
  },
  examples: ["compound doctor", "compound doctor --json"],
  async run(flags): Promise<number> {
    const home = findHome(folderFrom(flags["claude-dir"]));
    const checks: Result[] = [];
    for await (const result of examine(patientAt(home))) {
      checks.push(result);
      if (!flags.json) printResult(result);
    }
    const count = (wanted: Result["status"]): number =>
      checks.filter(({ status }) => status === wanted).length;
    const ok = count("FAIL") === 0;
    if (flags.json) printJson({ ok, checks });
    else print(`\n${counted(count("FAIL"), "failure")}, ${counted(count("WARN"), "warning")}`);
    return ok ? 0 : 1;
  },
});

function printResult({ check, status, message, remedy }: Result): void {
  const head = `${styled(STYLES[status], status)}  ${check.padEnd(NAME_WIDTH)}`;
  print(head + paragraph(message, INDENT).trimStart());
  if (remedy) print(paragraph(`→ ${remedy}`, INDENT));
}
