import { followLinks, unlessRefused } from "../../lib/files/entries.ts";
import { findHome } from "../../lib/home.ts";
import { shellWord } from "../../lib/host/wiring.ts";
import { carryOut } from "../../lib/install/carry_out.ts";
import { type InstallPlan, planInstall } from "../../lib/install/install.ts";
import {
  cliCommand,
  defaultBinDirectory,
  launcherPath,
  searchPath,
} from "../../lib/install/launcher.ts";
import { readManifest } from "../../lib/install/manifest.ts";
import { runningRelease } from "../../lib/install/release.ts";
import { changesOf } from "../../lib/install/step.ts";
import { defineCommand } from "../command.ts";
import {
  agreed,
  folderFrom,
  INSTALLER_FLAGS,
  printChanges,
  reportLeftovers,
} from "../installer.ts";
import { isInteractive, notice, print, styled } from "../terminal.ts";

export default defineCommand({
  summary: "Wire the hooks into Claude Code, and put `compound` on PATH",
  flags: INSTALLER_FLAGS,
  examples: ["compound install --dry-run", "compound install --bin-dir ~/bin --yes"],
  async run(flags): Promise<void> {
    const home = findHome(folderFrom(flags["claude-dir"]));
    const binDirectory = folderFrom(flags["bin-dir"]) ??
      readManifest(home).binDirectories.at(-1) ?? defaultBinDirectory();
    const release = await runningRelease();
    const plan = planInstall({ home, release, binDirectory, dryRun: flags["dry-run"], onDamage });
    const changes = changesOf([...plan.steps, ...plan.tidying]);

    printChanges(changes);
    for (const warning of warningsFor(plan)) warn(warning);
    if (flags["dry-run"]) {
      return print(changes.length > 0 ? "\nDry run: nothing was changed." : "Nothing to change.");
    }
    const mustAsk = changes.length > 0 && !flags.yes && isInteractive();
    if (mustAsk && !await agreed("Make these changes?", true)) return;

    reportLeftovers(await carryOut(plan));
    const outcome = changes.length > 0 ? "\nInstalled" : "Already installed:";
    print(`${outcome} compound ${release.version}, and its hooks answer.`);
    print(`To undo: ${undoCommand(plan)}`);
  },
});

function warn(text: string): void {
  notice(`${styled("yellow", "note:")} ${text}`);
}

function onDamage(keptAs: string): void {
  warn(`The store was damaged, so a new one is started. The old one is kept as ${keptAs}`);
}

function warningsFor(plan: InstallPlan): string[] {
  const { launcher, binDirectory } = plan;
  const warnings: string[] = [];
  if (plan.hooksDisabled) {
    warnings.push('No hook will run while your settings say "disableAllHooks": true.');
  }
  if (!launcher.isWritten) {
    warnings.push(
      `${launcher.path} belongs to ${launcher.owner}, so it is left alone.\n` +
        "  To get a launcher, install with another --bin-dir.",
    );
  } else if (!searchPath().some((folder) => isSamePlace(folder, binDirectory))) {
    warnings.push(
      `${binDirectory} is not on PATH. To add it, put this in your shell's profile:\n` +
        `  export PATH=${shellWord(binDirectory)}:"$PATH"`,
    );
  }
  return warnings;
}

/** The shortest command that uninstalls this very install when it is pasted into this shell. */
function undoCommand({ home, launcher, release }: InstallPlan): string {
  const chosen = Deno.env.get("CLAUDE_CONFIG_DIR");
  const needsHost = !launcher.isWritten || (chosen && !isSamePlace(chosen, home.host));
  const args = needsHost ? `uninstall --claude-dir ${shellWord(home.host)}` : "uninstall";
  if (!launcher.isWritten) return `${cliCommand(home, release)} ${args}`;
  const first = searchPath().map(launcherPath).find((path) =>
    unlessRefused(() => Deno.statSync(path))
  );
  return `${
    first && isSamePlace(first, launcher.path) ? "compound" : shellWord(launcher.path)
  } ${args}`;
}

function isSamePlace(one: string, other: string): boolean {
  return unlessRefused(() => followLinks(one) === followLinks(other)) ?? false;
}
