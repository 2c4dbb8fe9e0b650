/** Running the wired status line, with a payload that it answers without painting. */

import { join } from "node:path";
import { wiredStatusLine } from "../../host/status_line_entry.ts";
import { SETTINGS_FILE } from "../../host/wiring.ts";
import { REINSTALL } from "../install/reinstall.ts";
import { fail, type Finding, type Installation, pass } from "./finding.ts";
import { probeCommand, readWiring } from "./hooks.ts";

export async function checkStatusLine(patient: Installation): Promise<Finding[]> {
  const file = join(patient.home.host, SETTINGS_FILE);
  const wired = readWiring(file, wiredStatusLine);
  if (!wired) {
    const advice = "compound's status line is not wired. `compound install --statusline` adds it";
    return patient.release ? [pass(advice)] : [];
  }
  const { version } = await probeCommand(patient, wired.command);
  if (version) return [pass(`The status line in ${file} answered, as compound ${version}`)];
  return [fail(`The status line in ${file} did not answer, so it shows no forge`, REINSTALL)];
}
