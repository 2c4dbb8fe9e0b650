/** The entries that are wired only while a setting asks for them. */

import type { Home } from "../../base/home.ts";
import { type Switch, SWITCH_NAMES } from "../../host/wiring.ts";
import {
  configuredProjects,
  type SettingName,
  settingsReader,
} from "../../store/settings/settings.ts";
import type { Choices } from "./choices.ts";

export interface SwitchRule {
  /** The entry, in a few words. */
  what: string;
  /** It is wanted while one of these is not off, for some project or for all. */
  settings: readonly SettingName[];
  /** A file that every release has that knows the entry. */
  bundle: string;
  /** Where the manifest keeps the person's yes, if the entry spends money. */
  consent?: keyof Choices;
  /** What it reads outside the state directory, which `--state-only` forbids. */
  reads?: string;
}

export const SWITCHES: Record<Switch, SwitchRule> = {
  review: {
    what: "the review hook",
    settings: ["review.enabled"],
    bundle: "review.js",
    consent: "review",
    reads: "a transcript",
  },
  gates: {
    what: "the repository gates' hook",
    settings: ["gates.doc", "gates.step", "gates.policy"],
    bundle: "gates.js",
    reads: "your repositories",
  },
  claimModel: {
    what: "the model check's hook",
    settings: ["gates.claim_model"],
    bundle: "gates.js",
    consent: "claimModel",
  },
};

/** The switch that a setting works, if any. */
export function switchOf(setting: SettingName): Switch | undefined {
  return SWITCH_NAMES.find((name) => SWITCHES[name].settings.includes(setting));
}

export function isOn(value: unknown): boolean {
  return value !== false && value !== "off";
}

/** The settings that ask for an entry now. */
export function settingsAskingFor(name: Switch, { state }: Home): SettingName[] {
  const scopes = [undefined, ...configuredProjects(state)].map(settingsReader(state));
  return SWITCHES[name].settings.filter((setting) =>
    scopes.some((settings) => isOn(settings[setting]))
  );
}

/**
 * The entries that an install wires. For a paid one the setting is not enough, since a hook can
 * write it: the person's yes is kept in the manifest, where no hook can.
 */
export function switchedOn(home: Home, choices: Choices): Switch[] {
  return SWITCH_NAMES.filter((name) => {
    const { consent, reads } = SWITCHES[name];
    if ((consent && !choices[consent]) || (reads && choices.stateOnly)) return false;
    return settingsAskingFor(name, home).length > 0;
  });
}

/** A setting that is on to no effect, and what would wire its hook. */
export interface Unwired {
  setting: SettingName;
  remedy: string;
}

export function unwiredSettings(
  home: Home,
  wired: readonly Switch[],
  { stateOnly }: { stateOnly?: boolean } = {},
): Unwired[] {
  return SWITCH_NAMES.filter((name) => !wired.includes(name)).flatMap((name) => {
    const { reads } = SWITCHES[name];
    const remedy = reads && stateOnly
      ? `Its hook reads ${reads}: run \`compound install --no-state-only\``
      : "Set it again with `compound config set`";
    return settingsAskingFor(name, home).map((setting) => ({ setting, remedy }));
  });
}
