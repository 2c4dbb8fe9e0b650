/** The list of skills that the host puts into the first request, against its budget for it. */

import { asObject, asText, type JsonObject } from "../base/json.ts";
import { maskSecrets } from "../base/secrets.ts";
import { sum } from "../base/statistics.ts";
import type { SuggestedStep } from "../base/suggested_step.ts";
import { counted } from "../base/text.ts";
import { type InstalledSkill, installedSkills } from "./installed_skills.ts";
import { type Launch, settingsFor } from "./session_files.ts";
import { descriptionIn, modelMayChoose } from "./skill_fields.ts";

export interface ListingSize {
  skills: { name: string; path: string; characters: number }[];
  characters: number;
  /** An estimate of the host's own skills, which share the budget. */
  bundledCharacters: number;
  /** Past this many characters, skills silently lose their descriptions. */
  budget: number;
  overBound: boolean;
}

const BUDGET_VARIABLE = "SLASH_COMMAND_TOOL_CHAR_BUDGET";
const LONGEST_DESCRIPTION = 1536;
const BUNDLED = 6400;
const USUAL_FRACTION = 0.01;
/** The budget at the usual fraction, for a window of 200,000 tokens and for one of a million. */
const BUDGETS = { small: 8000, large: 30_000 };
const SMALL_WINDOW = /claude-3|claude-[a-z]+-4(?:-[015])?(?:[-@]\d{8}.*)?(?<!\[1m\])$/;

/** The skill listing of a session, against its budget. */
export function listingSize(launch: Launch): ListingSize {
  const settings = settingsFor(launch);
  const skills = installedSkills(launch, settings).flatMap((skill) => {
    const line = lineFor(skill, asObject(settings.skillOverrides)[skill.name]);
    if (line === undefined) return [];
    const characters = `${line}\n`.length;
    return { name: maskSecrets(skill.name), path: maskSecrets(skill.path), characters };
  }).sort((a, b) => b.characters - a.characters);
  const bundled = settings.disableBundledSkills ? 0 : BUNDLED;
  const budget = budgetIn(settings);
  const characters = sum(skills, (skill) => skill.characters);
  const overBound = skills.length > 0 && characters + bundled > budget;
  return { skills, characters, bundledCharacters: bundled, budget, overBound };
}

/** What to do about a listing, if it is over its budget. */
export function adviseOnListing(listing: ListingSize): SuggestedStep[] {
  if (!listing.overBound) return [];
  const needed = listing.characters + listing.bundledCharacters;
  return [{
    reason:
      `The skill listing is ${counted(needed - listing.budget, "character")} over its budget, ` +
      "so some skills lose their descriptions and stop firing. Remove some, or make room",
    command: `export ${BUDGET_VARIABLE}=${Math.ceil(needed / 1000) * 1000}`,
  }];
}

function lineFor({ name, fields, body }: InstalledSkill, override: unknown): string | undefined {
  const hidden = !modelMayChoose(fields) || fields.paths ||
    override === "off" || override === "user-invocable-only";
  if (hidden) return undefined;
  if (override === "name-only") return `- ${name}`;
  const description = descriptionIn(fields) ??
    /\S.*/.exec(body)?.[0].replace(/^#+\s*/, "");
  const said = [description, asText(fields.when_to_use)].filter(Boolean).join(" - ");
  return `- ${name}: ${said.slice(0, LONGEST_DESCRIPTION)}`;
}

function budgetIn({ env, model, skillListingBudgetFraction }: JsonObject): number {
  const { [BUDGET_VARIABLE]: fixed, ANTHROPIC_MODEL: chosen = model } = asObject(env);
  if (Number(fixed) > 0) return Number(fixed);
  const usual = BUDGETS[SMALL_WINDOW.test(String(chosen)) ? "small" : "large"];
  return Math.round(
    usual * (Number(skillListingBudgetFraction) || USUAL_FRACTION) / USUAL_FRACTION,
  );
}
