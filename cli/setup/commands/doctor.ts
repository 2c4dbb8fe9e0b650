import { findHome } from "../../../lib/base/home.ts";
import { counted } from "../../../lib/base/text.ts";
import { examine, type Result } from "../../../lib/setup/doctor/examine.ts";
import { findInstallation } from "../../../lib/setup/doctor/installation.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { paragraph } from "../../base/layout.ts";
import { print, printJson, styled } from "../../base/terminal.ts";
import { folderFrom, MOVE_FLAGS } from "../installer.ts";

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
    for await (const result of examine(findInstallation(home))) {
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
