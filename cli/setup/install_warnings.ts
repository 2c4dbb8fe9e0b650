import { sandboxOf } from "../../lib/host/sandbox.ts";
import { launchIn, managedSettingsFiles } from "../../lib/host/session_files.ts";
import { shellWord } from "../../lib/host/wiring.ts";
import type { InstallPlan } from "../../lib/setup/install/install.ts";
import { launcherPath, wordsFor } from "../../lib/setup/install/launcher.ts";
import { sandboxRemedy } from "../../lib/setup/install/sandbox_remedy.ts";

/** What a person may not expect of an install, and what they can do about it. */
export function warningsFor(plan: InstallPlan): string[] {
  const { home, launcher, binDirectory } = plan;
  const warnings: string[] = [];
  if (plan.hooksDisabled) {
    warnings.push('No hook will run while your settings say "disableAllHooks": true.');
  }
  if (plan.unknownMode !== undefined) {
    warnings.push(
      `Your settings say "defaultMode": "${plan.unknownMode}". Unless your Claude Code knows that ` +
        "mode, it ignores the whole file, and no hook will run.\n" +
        "  `claude --help` lists the modes under --permission-mode.",
    );
  }
  if (sandboxOf(launchIn(home.host), managedSettingsFiles())?.excludes(launcher.word) === false) {
    const words = [...new Set([launcher.word, ...wordsFor(launcher)])];
    warnings.push(
      `The sandbox is on, so the agent's compound commands will fail.\n  ${
        sandboxRemedy(home, words)
      }.`,
    );
  }
  for (const { setting, remedy } of plan.unwired) {
    warnings.push(`${setting} is on to no effect, as its hook is not wired.\n  ${remedy}.`);
  }
  if (plan.statusLineDeleted) {
    warnings.push("You deleted the status line, so it stays out. --statusline brings it back.");
  }
  for (const path of plan.leftAlone) {
    warnings.push(`${path} is your own, or was edited, so it is left alone.`);
  }
  if (plan.ownHabits) {
    warnings.push(`${plan.ownHabits} has its own "Compound Improvement", so no habits are added.`);
  }
  if (launcher.displacedBy) {
    warnings.push(
      `${launcherPath(binDirectory)} belongs to ${launcher.displacedBy}, so it is left alone.\n` +
        `  The launcher is ${launcher.path}. To have it on PATH, choose another --bin-dir.`,
    );
  } else if (launcher.shadowedBy) {
    warnings.push(
      `On your PATH, \`compound\` is ${launcher.shadowedBy}, and not ${launcher.path}.`,
    );
  } else if (launcher.word !== "compound") {
    warnings.push(
      `${binDirectory} is not on PATH. To add it, put this in your shell's profile:\n` +
        `  export PATH=${shellWord(binDirectory)}:"$PATH"`,
    );
  }
  return warnings;
}
