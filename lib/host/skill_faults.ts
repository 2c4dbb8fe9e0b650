/** Where the host looks for skills, and those that it passes over. It tells nobody of them. */

import { pluginNameAt } from "./plugin.ts";
import { entriesOf, foldersInCheckout, type Launch, textAt } from "./session_files.ts";

export interface SkillFault {
  path: string;
  fault: string;
  remedy: string;
}

const SKILL_FILE = "SKILL.md";

/** The folders of the user's skills and of the checkout's. A plugin among them is no skill. */
export function skillFolders(launch: Launch): string[] {
  const homes = [launch.host, ...foldersInCheckout(launch).map((folder) => `${folder}/.claude`)];
  return [...new Set(homes)].flatMap((home) =>
    entriesOf(`${home}/skills`).filter((name) => !name.startsWith("."))
      .map((name) => `${home}/skills/${name}`)
  ).filter((folder) => !pluginNameAt(folder));
}

/** Why the host finds no skill in a folder, if it looks as if one was meant. */
export function misplaced(folder: string): SkillFault[] {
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
