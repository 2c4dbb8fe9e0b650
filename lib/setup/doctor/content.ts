/** What people write for the agent: lesson files, skills, and the listing of those. */

import { basename } from "node:path";
import { entryAt, unlessSystemError } from "../../base/files/entries.ts";
import { counted } from "../../base/text.ts";
import { splitFrontmatter } from "../../host/frontmatter.ts";
import { skillFolders } from "../../host/installed_skills.ts";
import { adviseOnListing, listingSize } from "../../host/listing_size.ts";
import { findMisplacedSkill } from "../../host/skill_faults.ts";
import { modelMayChoose } from "../../host/skill_fields.ts";
import { checkLessonFiles } from "../../learn/sharing/check.ts";
import { placeOf } from "../../learn/sharing/problem.ts";
import { checkSkillFile, hostText } from "../../skills/skill/check.ts";
import { findingText } from "../../skills/skill/finding.ts";
import { SKILL_FILE } from "../../skills/skill/tree.ts";
import { fail, type Finding, type Installation, orPass, warn } from "./finding.ts";

export function checkLessons({ launch: { root } }: Installation): Finding[] {
  const { files, problems } = checkLessonFiles(root);
  return orPass(
    problems.map((problem) => fail(`${placeOf(problem)}: ${problem.message}`, problem.nextStep)),
    `${counted(files.length, "lesson file")} in ${root}, none broken`,
  );
}

export function checkListing({ launch }: Installation): Finding[] {
  const listing = listingSize(launch);
  return orPass(
    adviseOnListing(listing).map(({ reason, command }) =>
      warn(reason, `\`compound report context\` lists them by size. For room: \`${command}\``)
    ),
    `${counted(listing.skills.length, "skill")} listed, within the budget`,
  );
}

/** Installed skills that the host drops or misreads, by the rules of `skill check`. */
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
