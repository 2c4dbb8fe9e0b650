import { findHome } from "../../../lib/base/home.ts";
import { counted } from "../../../lib/base/text.ts";
import { checkSkill, type SkillCheck } from "../../../lib/skills/skill/check.ts";
import { findingText } from "../../../lib/skills/skill/finding.ts";
import { skillFolders } from "../../../lib/skills/skill/locate.ts";
import { defineCommand, JSON_FLAG } from "../../base/command.ts";
import { print, printJson, styled } from "../../base/terminal.ts";

type Checked = SkillCheck & { folder: string; ok: boolean };

export default defineCommand({
  summary: "Find what Claude Code would drop or misread in skills",
  args: ["DIR..."],
  flags: { strict: { help: "Fail on warnings too" }, ...JSON_FLAG },
  examples: [
    "compound skill check .claude/skills/tag-release",
    "compound skill check ~/.claude/skills --strict",
  ],
  run({ strict, json }, ...typed): number {
    const skills = typed.flatMap((each) => skillFolders(each, findHome())).map(
      (folder): Checked => {
        const check = checkSkill(folder);
        const ok = check.errors.length === 0 && !(strict && check.warnings.length > 0);
        return { folder, ok, ...check };
      },
    );
    const ok = skills.every((skill) => skill.ok);
    if (json) printJson({ ok, skills });
    else show(skills);
    return ok ? 0 : 1;
  },
});

function show(skills: readonly Checked[]): void {
  for (const { folder, ok, errors, warnings, risks, unscanned } of skills) {
    print(`${styled("bold", folder)}: ${ok ? styled("green", "ok") : styled("red", "fails")}`);
    for (const finding of [...errors, ...warnings]) {
      const level = styled(finding.level === "error" ? "red" : "yellow", finding.level);
      print(`  ${level} ${findingText(finding)}\n    ${styled("dim", finding.remedy)}`);
    }
    for (const { file, line, kind, sign } of risks) {
      print(`  ${styled("cyan", "hint")} ${file}:${line}: ${kind} (${sign})`);
    }
    for (const file of unscanned) print(`  ${styled("cyan", "unscanned")} ${file}`);
  }
  const errors = counted(skills.flatMap((skill) => skill.errors).length, "error");
  const warnings = counted(skills.flatMap((skill) => skill.warnings).length, "warning");
  print(`\n${counted(skills.length, "skill")}, ${errors}, ${warnings}.`);
  if (skills.every(({ scanned, unscanned }) => scanned.length + unscanned.length === 0)) return;
  print(styled("dim", "Scripts are only searched for signs. No hint does not mean safe."));
}
