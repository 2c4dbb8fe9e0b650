/** Skills that the host passes over, or loads without their fields. It tells nobody of either. */

import { splitFrontmatter } from "./frontmatter.ts";
import { pluginNameAt } from "./plugin.ts";
import { entriesOf, foldersInCheckout, type Launch, textAt } from "./session_files.ts";

export interface SkillFault {
  path: string;
  fault: string;
  remedy: string;
}

const SKILL_FILE = "SKILL.md";

/** The faults in the user's skills, and in those of the checkout. */
export function skillFaults(launch: Launch): SkillFault[] {
  const homes = [launch.host, ...foldersInCheckout(launch).map((folder) => `${folder}/.claude`)];
  return [...new Set(homes)].flatMap((home) =>
    entriesOf(`${home}/skills`).filter((name) => !name.startsWith("."))
      .flatMap((name) => faultsOf(`${home}/skills/${name}`))
  );
}

function faultsOf(folder: string): SkillFault[] {
  const path = `${folder}/${SKILL_FILE}`;
  const text = textAt(path);
  if (text === undefined) return pluginNameAt(folder) ? [] : misplaced(folder);
  const { fields, body } = splitFrontmatter(text);
  if (!/^\uFEFF?---\s*\n\s*[\w-]+ *:/.test(text) || Object.keys(fields).length > 0) return [];
  return [
    body === text
      ? { path, fault: "Its frontmatter never ends", remedy: "Close it with a line of `---`" }
      : {
        path,
        fault: "Its frontmatter is not valid YAML, so the skill loads with no fields",
        remedy: "Correct it. `claude plugin validate` on the .claude folder names the fault",
      },
  ];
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
