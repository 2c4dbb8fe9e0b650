/**
 * The user's and the project's skills, read cheaply enough for a hook. `installed_skills.ts` has the
 * host's whole list, but would add a YAML parser and more files to load to every session event.
 */

import { unlessSystemError } from "../base/files/unless.ts";

/** An installed skill, as its listing has it. */
export interface ListedSkill {
  name: string;
  description: string;
}

const FRONTMATTER = /^\uFEFF?---\r?\n([^]*?)\r?\n---/;
// A value goes on for as long as its lines are indented. Only its words matter here.
const DESCRIPTION = /^(?:description|when_to_use):(.*(?:\r?\n[ \t].*)*)/gm;
const PERSON_ONLY = /^disable-model-invocation:[ \t]*["']?(?:true|yes|on|1)\b/im;

/** The skills of the user and of a checkout that the model may choose. The user's win a clash. */
export function listedSkills(host: string, root: string): ListedSkill[] {
  const all = [`${root}/.claude/skills`, `${host}/skills`].flatMap(skillsIn);
  return [...new Map(all.map((skill) => [skill.name, skill])).values()];
}

function skillsIn(folder: string): ListedSkill[] {
  return (unlessSystemError(() => [...Deno.readDirSync(folder)]) ?? []).flatMap(({ name }) => {
    const text = unlessSystemError(() => Deno.readTextFileSync(`${folder}/${name}/SKILL.md`)) ?? "";
    const fields = FRONTMATTER.exec(text)?.[1] ?? "";
    if (PERSON_ONLY.test(fields)) return [];
    const description = [...fields.matchAll(DESCRIPTION)].map(([, value]) => value).join(" ");
    return description ? { name, description } : [];
  });
}
