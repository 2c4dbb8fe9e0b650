/** What should not travel with a skill: secrets, and paths of one person's machine. */

import { decodeText } from "../../base/files/decode.ts";
import { MASK, maskSecrets } from "../../base/secrets.ts";
import { type Finding, lineAt } from "./finding.ts";
import type { SkillFile } from "./tree.ts";

const HOME_PATH =
  /(?<![\w.~/}-])(?:file:\/\/)?(?:\/(?:home|Users)\/(?!Shared\b|linuxbrew\b)\w[\w.-]*|\/root(?=\/)|[A-Z]:[\\/]+Users[\\/]+\w[\w.-]*)/;

/** The first secret and the first home path in a file. A finding never repeats the secret. */
export function checkPrivacy({ path: file, bytes }: SkillFile): Finding[] {
  const text = decodeText(bytes);
  const findings: Finding[] = [];
  const line = lineOfSecret(text);
  if (line) {
    const remedy = "Read it from a variable, as in $API_TOKEN, and revoke it if it is real";
    const message = "This looks like a secret";
    findings.push({ level: "warning", rule: "secret", file, line, message, remedy });
  }
  const home = HOME_PATH.exec(text);
  if (home) {
    findings.push({
      level: "warning",
      rule: "home-path",
      file,
      line: lineAt(text, home.index),
      message: `${home[0]} is one person's home folder`,
      remedy: "Write ~, or a path from the skill's folder",
    });
  }
  return findings;
}

/** The first line that masking would change. */
function lineOfSecret(text: string): number | undefined {
  const masked = maskSecrets(text);
  if (masked === text) return undefined;
  const lines = text.split("\n");
  return masked.split("\n").findIndex((line, at) => line.includes(MASK) && line !== lines[at]) + 1;
}
