/** The skills that exist for a project, and the one that already serves a theme. */

import { asText } from "../../base/json.ts";
import { installedSkills, type ParsedSkills } from "../../host/installed_skills.ts";
import type { Launch } from "../../host/session_files.ts";
import type { Store } from "../../store/store.ts";
import { matchStrength } from "./method/matcher.ts";
import type { Theme } from "./method/theme.ts";
import { wordsOf } from "./method/words.ts";
import { UNOBSERVED } from "./prompts.ts";

/** A skill that is installed, or that a history shows in use. */
export interface KnownSkill {
  name: string;
  description: string;
  installed: boolean;
  /** How often it ran in the project. */
  uses: number;
  /** The words of its name alone, and with its description. */
  words: { name: ReadonlySet<string>; all: ReadonlySet<string> };
}

export interface ServingSkill extends Pick<KnownSkill, "name" | "installed"> {
  /** After how many of the theme's prompts the agent called it, of those whose calls are known. */
  fired: number;
  of: number;
}

/** The skills of the project in which `launch` starts, the most used first. */
export function knownSkills(index: Store, launch: Launch, parsed?: ParsedSkills): KnownSkill[] {
  const uses = new Map(
    index.all<{ lineage: string; uses: number }>(
      `SELECT lineage, count(*) AS uses FROM ledger
       WHERE kind = 'use' AND detail ->> 'project' = ? AND detail ->> 'ran' GROUP BY lineage`,
      launch.project,
    ).map(({ lineage, uses }) => [lineage, uses]),
  );
  const descriptions = new Map(
    installedSkills(launch, undefined, parsed).map((
      { name, fields },
    ) => [name, asText(fields.description) ?? ""]),
  );
  return Array.from(new Set([...descriptions.keys(), ...uses.keys()]), (name) => {
    const description = descriptions.get(name) ?? "";
    const ownName = name.replace(/^.*:/, "");
    const words = {
      name: wordsOf(ownName),
      all: wordsOf(description && `${ownName} ${description}`),
    };
    const installed = descriptions.has(name);
    return { name, description, installed, uses: uses.get(name) ?? 0, words };
  }).sort((a, b) => b.uses - a.uses);
}

/** The skill that the agent typically calls for a theme, or else the one worded most like it. */
export function findServingSkill(
  index: Store,
  { id, steps, matcher }: Pick<Theme, "steps" | "matcher"> & { id: string },
  skills: readonly KnownSkill[],
): ServingSkill | undefined {
  const [best] = skills.map((skill) => {
    const { name, all } = skill.words;
    // Half of a name, such as the "check" of `check-todos`, is no sign.
    const isNamed = name.values().every((word) => Object.hasOwn(matcher.words, word));
    const likeness = Math.max(
      isNamed ? matchStrength(name, matcher) : 0,
      matchStrength(all, matcher),
    );
    return { skill, fit: likeness + Number(steps.includes(`skill:${skill.name}`)) };
  }).filter(({ fit }) => fit >= 1).sort((a, b) => b.fit - a.fit);
  if (!best) return undefined;
  const { name, installed } = best.skill;
  const counts = index.get<{ fired: number; of: number }>(
    `SELECT count(*) AS "of", total(instr(steps, json_quote(?)) > 0) AS fired FROM prompts
     WHERE theme = ? AND NOT ${UNOBSERVED}`,
    ...[`skill:${name}`, id],
  )!;
  return { name, installed, ...counts };
}
