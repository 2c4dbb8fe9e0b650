/** What the commands that install have in common: their flags, and telling of their changes. */

import { join, resolve } from "node:path";
import {
  findHome,
  hasApp,
  type Home,
  homeIn,
  userDirectory,
  usualHost,
} from "../../lib/base/home.ts";
import { SETTINGS_FILE, shellWord } from "../../lib/host/wiring.ts";
import { type Leftover, takeSteps } from "../../lib/setup/install/carry_out.ts";
import { planDowngrade, prepareDowngrade } from "../../lib/setup/install/downgrade.ts";
import { isSamePlace } from "../../lib/setup/install/launcher.ts";
import { changesOf, type FileChange, type Step } from "../../lib/setup/install/step.ts";
import { handOver, type Move } from "../../lib/setup/install/versions.ts";
import type { Values } from "../base/command.ts";
import { isInteractive, notice, print, styled, warn } from "../base/terminal.ts";
import { changeLines } from "./change_view.ts";

/** The flags of `update` and `rollback`. */
export const MOVE_FLAGS = {
  "dry-run": { help: "Show the exact change, and make none" },
  "yes": { help: "Do not ask" },
  "claude-dir": {
    value: "DIR",
    help: "Claude Code's directory (default: CLAUDE_CONFIG_DIR, else ~/.claude)",
  },
} as const;

/** The flags of `install` and `uninstall`. */
export const INSTALLER_FLAGS = {
  ...MOVE_FLAGS,
  "bin-dir": {
    value: "DIR",
    help: "The launcher's folder (default: as last time, else ~/.local/bin)",
  },
} as const;

/** The folder that a flag names. A shell leaves the `~` of `--bin-dir=~/bin` as it is. */
export function folderFrom(value: string | undefined): string | undefined {
  if (value === undefined) return undefined;
  return /^~(\/|$)/.test(value) ? join(userDirectory(), value.slice(1)) : resolve(value);
}

/** The home whose install a command changes. A profile that shares the usual settings shares its install. */
export function installHome(flags: { "claude-dir"?: string }): Home {
  const named = folderFrom(flags["claude-dir"]);
  if (named) return homeIn(named);
  const found = findHome();
  const owner = homeIn(join(found.app, "..", ".."));
  const isLinked = !hasApp(found) && Deno.env.get("HOME") &&
    isSamePlace(join(found.host, SETTINGS_FILE), join(usualHost(), SETTINGS_FILE));
  const home = isLinked ? homeIn(usualHost()) : owner;
  if (!isSamePlace(home.host, found.host)) {
    notice(
      `${found.host} shares the settings of ${home.host}, and so its install, skills and lessons.\n` +
        `  For an install of its own, add --claude-dir ${shellWord(found.host)}`,
    );
  }
  return home;
}

/** Hands over to another version's installer, which shows its change and asks as any install does. */
export async function switchVersion(
  move: Move,
  home: Home,
  flags: Values<typeof MOVE_FLAGS>,
): Promise<number> {
  notice(`From compound ${move.from} to ${move.to}:`);
  const dryRun = flags["dry-run"];
  if (move.lacksSkills) {
    warn(
      `${move.to} has no status line, skills, agents or forge rules, so ours are taken out too.`,
    );
  }
  if (!dryRun) prepareDowngrade(home);
  const code = await handOver(move, home, { dryRun, ask: !flags.yes && isInteractive() });
  if (code === 0 && !dryRun) await applyAndReport(home, planDowngrade(home));
  return code;
}

/** Changes a finished install, and says in a line each what it changed. */
export async function applyAndReport(home: Home, steps: readonly Step[]): Promise<void> {
  if (steps.length > 0) await takeSteps(home, steps);
  for (const { action, path, what } of changesOf(steps)) {
    notice(`${action === "remove" ? "Removed" : "Changed"} ${path} (${what}).`);
  }
}

export function printChanges(changes: readonly FileChange[]): void {
  for (const line of changes.flatMap(changeLines)) print(line);
}

export function reportLeftovers(leftovers: readonly Leftover[]): void {
  for (const { path, what, reason } of leftovers) {
    notice(`${styled("red", "Ours, but not removed:")} ${path} (${what})\n  ${reason}`);
  }
}
