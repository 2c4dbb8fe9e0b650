/** Installed skills that the host drops or misreads, by the rules of `skill check`. */

import { basename } from "node:path";
import { entryAt, unlessSystemError } from "../../base/files/entries.ts";
import { splitFrontmatter } from "../../host/frontmatter.ts";
import { skillFolders } from "../../host/installed_skills.ts";
import { findMisplacedSkill } from "../../host/skill_faults.ts";
import { modelMayChoose } from "../../host/skill_fields.ts";
import { checkSkillFile, hostText } from "../../skills/skill/check.ts";
import { findingText } from "../../skills/skill/finding.ts";
import { SKILL_FILE } from "../../skills/skill/tree.ts";
import { type Finding, type Installation, orPass, warn } from "./finding.ts";

export function checkSkills({ launch }: Installation): Finding[] {
  return orPass(skillFolders(launch).flatMap(problemsOf), "No skill file is broken");
}

function problemsOf(folder: string): Finding[] {
  if (unlessSystemError(() => entryAt(folder)?.isSymlink && Deno.statSync(folder)) === undefined) {
    return [warn(`${folder}: The link leads nowhere`, "Point it at the skill, or remove it")];
  }
  const file = `${folder}/${SKILL_FILE}`;
  const bytes = unlessSystemError(() => Deno.statSync(file).isFile && Deno.readFileSync(file));
  if (!bytes) {
    return findMisplacedSkill(folder).map(({ path, fault, remedy }) =>
      warn(`${path}: ${fault}`, remedy)
    );
  }
  // A skill that only the person invokes does no worse without a description.
  const isChosen = modelMayChoose(splitFrontmatter(hostText(bytes)).fields);
  return checkSkillFile(bytes, basename(folder))
    .filter(({ level, rule }) => level === "error" && (isChosen || rule !== "description"))
    .map((error) => warn(`${folder}/${findingText(error)}`, error.remedy));
}
