/** The settings that a person may change, and how they are read. Hooks load this, so it is lean. */

import { asObject, type JsonObject } from "../../base/json.ts";
import { parseSettingsText } from "./settings_text.ts";

/** One setting: its default, and the values that it allows. */
export interface Setting<Value> {
  help: string;
  default: Value;
  /** The allowed values, in words. */
  expects: string;
  allows(value: unknown): value is Value;
  /** It concerns the whole store, so no project can have a value of its own. */
  globalOnly?: true;
}

function wholeNumber(help: string, initial: number, min: number, max: number): Setting<number> {
  return {
    help,
    default: initial,
    expects: `a whole number from ${min} to ${max}`,
    allows: (value): value is number =>
      typeof value === "number" && Number.isInteger(value) && value >= min && value <= max,
  };
}

function share(help: string): Setting<number> {
  return {
    help,
    default: 0,
    expects: "a share from 0 to 1, such as 0.2",
    allows: (value): value is number => typeof value === "number" && value >= 0 && value <= 1,
  };
}

function onOrOff(help: string, initial: boolean): Setting<boolean> {
  return {
    help,
    default: initial,
    expects: "on or off",
    allows: (value): value is boolean => typeof value === "boolean",
  };
}

function oneOf<const Word extends string>(
  help: string,
  initial: NoInfer<Word>,
  words: readonly Word[],
): Setting<Word> {
  return {
    help,
    default: initial,
    expects: `one of ${words.join(", ")}`,
    allows: (value): value is Word => words.includes(value as Word),
  };
}

/** A gate does nothing, records what it would have refused, or refuses. */
export type GateMode = "off" | "log" | "block";

function gate(help: string, initial: GateMode): Setting<GateMode> {
  return oneOf(help, initial, ["off", "log", "block"]);
}

export const NO_PRICES = "none";
export const MODEL_NAME = "[\\w.:@/-]+";
const MODEL_PRICE = `${MODEL_NAME}=\\d+(\\.\\d+)?(/\\d+(\\.\\d+)?){1,2}`;

function prices(help: string): Setting<string> {
  return {
    help,
    default: NO_PRICES,
    expects: "MODEL=IN/OUT or MODEL=IN/OUT/CACHE_READ in dollars, with commas between models",
    allows: (value): value is string =>
      typeof value === "string" &&
      (value === NO_PRICES || value.split(",").every((each) => each.match(`^${MODEL_PRICE}$`))),
    globalOnly: true,
  };
}

export const SETTINGS = {
  "lessons.budget": wholeNumber("Characters of lessons that one session may get", 6000, 0, 1e6),
  "lessons.holdout": share("Share of sessions that get no reminders, for comparison"),
  "guard.auto": onOrOff("Arm confirmed candidates that pass their backtest as guards", false),
  "nudge.offers": onOrOff("Offer the agent to keep a recovery that it has just made", true),
  "nudge.skills": onOrOff("Point the agent to an installed skill that fits a prompt", false),
  "nudge.themes": onOrOff("Tell you, rarely, when you retype what has no skill or rule", true),
  "checkpoint.edits": wholeNumber(
    "Edits until the agent is asked what to keep; 0 for never",
    12,
    0,
    1e4,
  ),
  "checkpoint.audit": onOrOff("Queue an audit of a session that edits a lot", true),
  "capture.insights": onOrOff("Queue the agent's insight blocks", false),
  "review.enabled": {
    ...onOrOff("Pay a model to review the queue after a session that edits a lot", false),
    globalOnly: true,
  },
  "gates.claim_figures": gate("Refuse a figure that no tool printed and nobody typed", "block"),
  "gates.claim_tests": gate("Refuse a claim that tests pass with no run to show for it", "block"),
  "gates.claim_model": {
    ...oneOf("Pay a model to judge each claim that work is done", "off", ["off", "block"]),
    globalOnly: true,
  },
  "gates.apply": gate("Refuse to stop until a skill that was just forged has been tried", "block"),
  "gates.doc": gate("Refuse a push that changes code and no documentation", "off"),
  "gates.step": gate("Refuse to mark a step complete that was never verified", "off"),
  "gates.policy": gate("Ask before work on a repository that has an AI policy", "off"),
  "doc.notes": oneOf("What the doc gate counts notes/ as", "docs", ["docs", "neither"]),
  "forge.idle_secs": {
    ...wholeNumber("Seconds without a step until a forge is shown as idle", 2700, 1, 1e6),
    globalOnly: true,
  },
  "statusline.refresh": {
    ...wholeNumber("Seconds between paints of the status line; 0 for on events only", 1, 0, 3600),
    globalOnly: true,
  },
  "statusline.tail": wholeNumber("Columns for a forge's phase or summary", 38, 0, 200),
  "history.days": {
    ...wholeNumber("Days for which an indexed call or prompt is kept", 365, 1, 36_500),
    globalOnly: true,
  },
  "history.prompts": onOrOff("Keep what you type, masked, to find themes; off deletes it", true),
  "usage.prices": prices("Prices for a million tokens that replace the built-in ones"),
} as const satisfies Record<string, Setting<unknown>>;

export type SettingName = keyof typeof SETTINGS;
export type Settings = { readonly [Name in SettingName]: (typeof SETTINGS)[Name]["default"] };

export const SETTING_NAMES = Object.keys(SETTINGS) as SettingName[];

/** The value of a setting, and where it came from. */
export interface Resolved {
  value: unknown;
  source: "project" | "global" | "default";
}

export function settingsPath(state: string): string {
  return `${state}/settings.json`;
}

/** What the settings file says of one project. */
export function projectSection(file: JsonObject, project: string | undefined): JsonObject {
  return asObject(project === undefined ? undefined : asObject(file.projects)[project]);
}

/** The nearest good value: the project's, the global one, or the default. */
export function resolveSetting(file: JsonObject, name: SettingName, project?: string): Resolved {
  const setting: Setting<unknown> = SETTINGS[name];
  const own = setting.globalOnly ? undefined : projectSection(file, project)[name];
  if (setting.allows(own)) return { value: own, source: "project" };
  if (setting.allows(file[name])) return { value: file[name], source: "global" };
  return { value: setting.default, source: "default" };
}

/** The settings in force for a project. Whatever is missing or bad takes its default. */
export function readSettings(state: string, project?: string): Settings {
  return settingsReader(state)(project);
}

/** Gives the settings of any project, and reads the file only once, when first asked. */
export function settingsReader(state: string): (project?: string) => Settings {
  let file: JsonObject | undefined;
  const byProject = new Map<string | undefined, Settings>();
  return (project) =>
    byProject.getOrInsertComputed(project, () => {
      const read = file ??= readSettingsObject(state) ?? {};
      const values = SETTING_NAMES.map((name) => [name, resolveSetting(read, name, project).value]);
      return Object.fromEntries(values) as Settings;
    });
}

/** The projects that have settings of their own. */
export function configuredProjects(state: string): string[] {
  return Object.keys(asObject(readSettingsObject(state)?.projects));
}

/** What the settings file says: nothing if there is none, and undefined if it cannot be read. */
export function readSettingsObject(state: string): JsonObject | undefined {
  try {
    return parseSettingsText(Deno.readTextFileSync(settingsPath(state)));
  } catch (error) {
    return error instanceof Deno.errors.NotFound ? {} : undefined;
  }
}

/** Whether the environment turns the hooks and our part of the status line off. */
export function isDisabled(): boolean {
  return !["", "0", "false"].includes(Deno.env.get("COMPOUND_DISABLE") ?? "");
}
