/** The list of skills that the host puts into the first request, and the room that it has for it. */

import { asObject, asText, type JsonObject } from "../json.ts";
import { relativeTo } from "../paths.ts";
import { splitFrontmatter } from "./frontmatter.ts";
import {
  entriesOf,
  foldersInCheckout,
  type Launch,
  markdownIn,
  objectAt,
  settingsFor,
  textAt,
} from "./session_files.ts";
import { descriptionIn, modelMayChoose } from "./skill_fields.ts";

export interface Listing {
  entries: { name: string; path: string; line: string }[];
  /** About how many characters the host's own skills take. */
  bundled: number;
  /** Past this many characters, skills silently lose their descriptions. */
  budget: number;
}

type SkillFile = [name: string, path: string];

const BUDGET_VARIABLE = "SLASH_COMMAND_TOOL_CHAR_BUDGET";
const LONGEST_DESCRIPTION = 1536;
const BUNDLED = 6400;
const USUAL_FRACTION = 0.01;
/** The budget at the usual fraction, for a window of 200,000 tokens and for one of a million. */
const BUDGETS = { small: 8000, large: 30_000 };
const SMALL_WINDOW = /claude-3|claude-[a-z]+-4(?:-[015])?(?:[-@]\d{8}.*)?(?<!\[1m\])$/;

export function skillListing(launch: Launch): Listing {
  const settings = settingsFor(launch);
  const entries = skillFiles(launch, settings).flatMap(([name, path]) => {
    const line = lineFor(name, textAt(path) ?? "", asObject(settings.skillOverrides)[name]);
    return line === undefined ? [] : { name, path, line };
  });
  return {
    entries,
    bundled: settings.disableBundledSkills ? 0 : BUNDLED,
    budget: budgetIn(settings),
  };
}

/** Every skill and command that the host loads, whether or not it tells the model of them. */
export function skillFiles(launch: Launch, settings: JsonObject): SkillFile[] {
  const folders = [...foldersInCheckout(launch).map((folder) => `${folder}/.claude`), launch.host];
  // The later of two with one name wins, so the user's skill beats the project's.
  return [...new Map([...folders.flatMap(skillsIn), ...pluginSkills(launch, settings)])];
}

/** The command that gives the listing room for this many characters. */
export function budgetCommand(characters: number): string {
  return `export ${BUDGET_VARIABLE}=${characters}`;
}

function skillsIn(folder: string): SkillFile[] {
  const commands = markdownIn(`${folder}/commands`).map((path): SkillFile => [
    relativeTo(`${folder}/commands`, path)!.slice(0, -".md".length).replaceAll("/", ":"),
    path,
  ]);
  const skills = entriesOf(`${folder}/skills`)
    .map((name): SkillFile => [name, `${folder}/skills/${name}/SKILL.md`]);
  return [...commands, ...skills].filter(([, path]) => textAt(path) !== undefined);
}

/** The folders in which the host looks for a plugin, besides those of `--plugin-dir`. */
export function pluginFolders({ host }: Launch, { enabledPlugins }: JsonObject): string[] {
  const installed = asObject(objectAt(`${host}/plugins/installed_plugins.json`).plugins);
  const fromMarkets = Object.entries(installed).filter(([id]) => asObject(enabledPlugins)[id])
    .flatMap(([, installs]) => asText(asObject([installs].flat()[0]).installPath) ?? []);
  const amongSkills = entriesOf(`${host}/skills`).map((name) => `${host}/skills/${name}`);
  return [...fromMarkets, ...amongSkills];
}

function pluginSkills(launch: Launch, settings: JsonObject): SkillFile[] {
  return pluginFolders(launch, settings).flatMap((folder) => {
    const plugin = asText(objectAt(`${folder}/.claude-plugin/plugin.json`).name);
    return plugin
      ? skillsIn(folder).map(([name, path]): SkillFile => [`${plugin}:${name}`, path])
      : [];
  });
}

function lineFor(name: string, text: string, override: unknown): string | undefined {
  const { fields, body } = splitFrontmatter(text);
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
