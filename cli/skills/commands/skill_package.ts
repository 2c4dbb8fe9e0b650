import { findHome } from "../../../lib/base/home.ts";
import { counted } from "../../../lib/base/text.ts";
import { findingText } from "../../../lib/skills/skill/finding.ts";
import { skillFolder } from "../../../lib/skills/skill/locate.ts";
import { packageSkill } from "../../../lib/skills/skill/package.ts";
import { PACKAGE_HOSTS } from "../../../lib/skills/skill/package_contents.ts";
import { defineCommand, JSON_FLAG, required } from "../../base/command.ts";
import { print, printJson, styled, warn } from "../../base/terminal.ts";

export default defineCommand({
  summary: "Write a skill as a read-only package, with a manifest",
  flags: {
    source: { value: "DIR", help: "The skill's folder" },
    host: { choices: PACKAGE_HOSTS, help: "What the package is for" },
    output: { value: "NEW", help: "The folder to make" },
    manifest: { value: "FILE", help: "Where to list the package's files and digests" },
    ...JSON_FLAG,
  },
  examples: [
    "compound skill package --source tag-release --host plugin --output out --manifest out.json",
  ],
  run(flags): void {
    const source = required("--source", flags.source, "Give the skill's folder");
    const order = {
      source: skillFolder(source, findHome()),
      host: required("--host", flags.host, `Use one of: ${PACKAGE_HOSTS.join(", ")}`),
      output: required("--output", flags.output, "Name the folder to make"),
      manifest: required("--manifest", flags.manifest, "Name a new file beside that folder"),
    };
    const { manifest, leftOut, warnings } = packageSkill(order);
    for (const warning of warnings) {
      warn(findingText(warning));
    }
    if (flags.json) return printJson({ ...manifest, output: order.output, left_out: leftOut });
    const files = counted(manifest.files.length, "file");
    print(`Packaged ${manifest.skill} in ${order.output}: ${files}, listed in ${order.manifest}.`);
    for (const path of leftOut) print(styled("dim", `  left out: ${path}`));
  },
});
