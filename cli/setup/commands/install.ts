import { UserError } from "../../../lib/base/errors.ts";
import { shellWord } from "../../../lib/host/wiring.ts";
import { checkSecrets } from "../../../lib/setup/doctor/secrets.ts";
import { carryOut } from "../../../lib/setup/install/carry_out.ts";
import type { Choices } from "../../../lib/setup/install/choices.ts";
import { askHostVersion } from "../../../lib/setup/install/host_version.ts";
import { type InstallPlan, planInstall } from "../../../lib/setup/install/install.ts";
import {
  defaultBinDirectory,
  isSamePlace,
  searchPath,
} from "../../../lib/setup/install/launcher.ts";
import { readManifest } from "../../../lib/setup/install/manifest.ts";
import { runningRelease } from "../../../lib/setup/install/release.ts";
import { changesOf, type FileChange } from "../../../lib/setup/install/step.ts";
import { defineCommand } from "../../base/command.ts";
import { onDamage } from "../../base/context.ts";
import { isInteractive, notice, print, redraw, warn } from "../../base/terminal.ts";
import { summaryLines } from "../change_view.ts";
import { warningsFor } from "../install_warnings.ts";
import {
  folderFrom,
  INSTALLER_FLAGS,
  installHome,
  printChanges,
  reportLeftovers,
} from "../installer.ts";

const CHOICE_FLAGS = {
  "no-habits": { help: "Leave the habits block out of your global instructions" },
  "no-allow": { help: "Add no allow rules, so that Claude Code asks about each command" },
  "no-statusline": { help: "Leave your status line as it is, with no forge shown" },
  "no-skills": { help: "Add no skills or agents" },
  "extras": { help: "Add the optional skills and agents too" },
  "state-only": { help: "Let no hook read anything outside compound's state" },
  "compile": { help: "Wire hooks built with `deno compile`, in place of their bundles" },
  "habits": { help: "Undo an earlier --no-habits" },
  "allow": { help: "Undo an earlier --no-allow" },
  "statusline": { help: "Undo an earlier --no-statusline, or bring back a deleted status line" },
  "skills": { help: "Undo an earlier --no-skills" },
  "no-extras": { help: "Undo an earlier --extras" },
  "no-state-only": { help: "Undo an earlier --state-only" },
  "no-compile": { help: "Undo an earlier --compile" },
} as const;

const CHOICE_NAMES = [
  ["habits", "habits"],
  ["allow", "allow"],
  ["statusLine", "statusline"],
  ["skills", "skills"],
  ["extras", "extras"],
  ["stateOnly", "state-only"],
  ["compile", "compile"],
] as const;

export default defineCommand({
  summary: "Wire the hooks, status line and skills into Claude Code, and put `compound` on PATH",
  flags: { ...INSTALLER_FLAGS, ...CHOICE_FLAGS },
  examples: ["compound install --dry-run", "compound install --bin-dir ~/bin --yes"],
  async run(flags): Promise<void> {
    const home = installHome(flags);
    const binDirectory = folderFrom(flags["bin-dir"]) ??
      readManifest(home).binDirectories.at(-1) ?? defaultBinDirectory();
    const chosen = choicesFrom(flags);
    redraw("Building the hooks…");
    const [release, { version: hostVersion }] = await Promise.all([
      runningRelease(),
      askHostVersion(),
    ])
      .finally(() => redraw(""));
    const plan = planInstall({
      home,
      release,
      binDirectory,
      searchPath: searchPath(),
      user: Deno.env.get("HOME"),
      chosen,
      hostVersion,
      dryRun: flags["dry-run"],
      onDamage,
    });
    const changes = changesOf([...plan.steps, ...plan.tidying]);

    if (flags["dry-run"]) printChanges(changes);
    else for (const line of summaryLines(changes, home.host)) print(line);
    for (const warning of warningsFor(plan)) warn(warning);
    if (flags["dry-run"]) {
      return print(changes.length > 0 ? "\nDry run: nothing was changed." : "Nothing to change.");
    }
    const mustAsk = changes.length > 0 && !flags.yes && isInteractive();
    if (mustAsk && !await askToInstall(changes)) return;

    reportLeftovers(await carryOut(plan));
    for (const { message, remedy } of checkSecrets({ home })) {
      if (remedy) warn(`${message}\n  ${remedy}`);
    }
    const outcome = changes.length > 0 ? "\nInstalled" : "Already installed:";
    print(`${outcome} compound ${release.version}, and its hooks answer.`);
    print(`To undo: ${undoCommand(plan)}`);
  },
});

async function askToInstall(changes: readonly FileChange[]): Promise<boolean> {
  const { chooseKey } = await import("../../base/prompts.ts");
  const choices = { y: "yes", d: "show the exact change", n: "no" };
  for (;;) {
    const key = await chooseKey("Make these changes?", choices);
    if (key === "y") return true;
    if (key !== "d") break;
    printChanges(changes);
  }
  notice("Nothing was changed.");
  return false;
}

function choicesFrom(flags: Record<keyof typeof CHOICE_FLAGS, boolean>): Partial<Choices> {
  const chosen: Partial<Choices> = {};
  for (const [choice, name] of CHOICE_NAMES) {
    const [on, off] = [flags[name], flags[`no-${name}`]];
    if (on && off) throw new UserError(`--${name} and --no-${name} conflict`, "Give one of them");
    if (on || off) chosen[choice] = on;
  }
  return chosen;
}

/** The shortest command that takes back this very install when it is pasted into this shell. */
function undoCommand({ home, launcher, replacesVersion }: InstallPlan): string {
  const named = Deno.env.get("CLAUDE_CONFIG_DIR");
  const needsHost = named && !isSamePlace(named, home.host);
  const undo = `${launcher.word} ${replacesVersion ? "rollback" : "uninstall"}`;
  return needsHost ? `${undo} --claude-dir ${shellWord(home.host)}` : undo;
}
