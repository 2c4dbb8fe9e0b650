/** What the commands that install have in common: their flags, and telling of their changes. */

import { join, resolve } from "node:path";
import { type Home, userDirectory } from "../../lib/base/home.ts";
import { type Leftover, takeSteps } from "../../lib/setup/install/carry_out.ts";
import { planDowngrade, prepareDowngrade } from "../../lib/setup/install/downgrade.ts";
import { changesOf, type FileChange, type Step } from "../../lib/setup/install/step.ts";
import { handOver, type Move } from "../../lib/setup/install/versions.ts";
import type { Values } from "../base/command.ts";
import { isInteractive, notice, print, styled, warn } from "../base/terminal.ts";
import { changeLines } from "./change_view.ts";

/** The flags of `update` and `rollback`. */
export const MOVE_FLAGS = {
  "dry-run": { help: "Show the change, and make none" },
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

/** Hands over to another version's installer, which shows its change and asks as any install does. */
export async function switchVersion(
  move: Move,
  home: Home,
  flags: Values<typeof MOVE_FLAGS>,
): Promise<number> {
  notice(`From compound ${move.from} to ${move.to}:`);
  const dryRun = flags["dry-run"];
  if (move.needsDowngrade) {
    warn(
      `${move.to} has no status line, skills, agents or forge rules, so ours are taken out too.`,
    );
    if (!dryRun) prepareDowngrade(home);
  }
  const code = await handOver(move, home, { dryRun, ask: !flags.yes && isInteractive() });
  if (move.needsDowngrade && code === 0 && !dryRun) await applyAndReport(home, planDowngrade(home));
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
