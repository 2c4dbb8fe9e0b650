/** The skills that the host passes over. It tells nobody of them. */

import { entriesOf, textAt } from "./session_files.ts";

export interface SkillFault {
  path: string;
  fault: string;
  remedy: string;
}

const SKILL_FILE = "SKILL.md";

/** Why the host finds no skill in a folder, if it looks as if one was meant. */
export function findMisplacedSkill(folder: string): SkillFault[] {
  return entriesOf(folder).flatMap((name): SkillFault | [] => {
    const path = `${folder}/${name}`;
    if (name === SKILL_FILE) {
      return { path, fault: "It cannot be read", remedy: "Check its permissions, or its link" };
    }
    if (/^skills?\.md$/i.test(name)) {
      return { path, fault: "Claude Code does not find it", remedy: `Rename it to ${SKILL_FILE}` };
    }
    if (textAt(`${path}/${SKILL_FILE}`) === undefined) return [];
    return { path, fault: "It lies too deep to be found", remedy: "Move it up by one folder" };
  });
}
