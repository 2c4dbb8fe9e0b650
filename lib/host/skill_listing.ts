/** The list of skills that the host puts into the first request, and the room that it has for it. */

import { asObject, asText, type JsonObject } from "../base/json.ts";
import { type InstalledSkill, installedSkills } from "./installed_skills.ts";
import { type Launch, settingsFor } from "./session_files.ts";
import { descriptionIn, modelMayChoose } from "./skill_fields.ts";

export interface Listing {
  entries: { name: string; path: string; line: string }[];
  /** About how many characters the host's own skills take. */
  bundled: number;
  /** Past this many characters, skills silently lose their descriptions. */
  budget: number;
}

const BUDGET_VARIABLE = "SLASH_COMMAND_TOOL_CHAR_BUDGET";
const LONGEST_DESCRIPTION = 1536;
const BUNDLED = 6400;
const USUAL_FRACTION = 0.01;
/** The budget at the usual fraction, for a window of 200,000 tokens and for one of a million. */
const BUDGETS = { small: 8000, large: 30_000 };
const SMALL_WINDOW = /claude-3|claude-[a-z]+-4(?:-[015])?(?:[-@]\d{8}.*)?(?<!\[1m\])$/;

export function skillListing(launch: Launch): Listing {
  const settings = settingsFor(launch);
  const entries = installedSkills(launch, settings).flatMap((skill) => {
    const { name, path } = skill;
    const line = lineFor(skill, asObject(settings.skillOverrides)[name]);
    return line === undefined ? [] : { name, path, line };
  });
  return {
    entries,
    bundled: settings.disableBundledSkills ? 0 : BUNDLED,
    budget: budgetIn(settings),
  };
}

/** The command that gives the listing room for this many characters. */
export function budgetCommand(characters: number): string {
  return `export ${BUDGET_VARIABLE}=${characters}`;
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
