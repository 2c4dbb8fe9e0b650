import { entryAt, unlessSystemError } from "../../../lib/base/files/entries.ts";
import { MARKER } from "../../../lib/host/wiring.ts";
import { defaultBinDirectory, searchPath } from "../../../lib/setup/install/launcher.ts";
import { runningShipped } from "../../../lib/setup/install/release.ts";
import { changesOf } from "../../../lib/setup/install/step.ts";
import { planUninstall, uninstall } from "../../../lib/setup/install/uninstall.ts";
import { defineCommand } from "../../base/command.ts";
import { askConsent, askConsentOutright } from "../../base/consent.ts";
import { isInteractive, notice, print } from "../../base/terminal.ts";
import {
  folderFrom,
  INSTALLER_FLAGS,
  installHome,
  printChanges,
  reportLeftovers,
} from "../installer.ts";

export default defineCommand({
  summary: "Take compound out of Claude Code, and keep the lessons",
  flags: {
    ...INSTALLER_FLAGS,
    "purge": { help: "Delete the lessons, queue and backups too" },
    "keep-settings": { help: "Leave settings.json as it is, for other machines that share it" },
  },
  examples: ["compound uninstall", "compound uninstall --purge --yes"],
  async run(flags): Promise<number> {
    const home = installHome(flags);
    const binDirectories = [...launcherFolders(folderFrom(flags["bin-dir"])), ...searchPath()];
    const shipped = await runningShipped().catch(() => undefined);
    const keepSettings = flags["keep-settings"] || undefined;
    const plan = planUninstall({ home, binDirectories, purge: flags.purge, shipped, keepSettings });
    const changes = changesOf(plan.steps);

    printChanges(changes);
    if (flags["dry-run"]) {
      reportLeftovers(plan.leftovers);
      print("\nDry run: nothing was changed.");
      return plan.leftovers.length > 0 ? 1 : 0;
    }
    if (changes.length > 0 && !flags.yes && !await mayGoAhead(flags.purge)) return 0;

    const { leftovers, foreign } = await uninstall(plan);
    for (const path of foreign) notice(`Not ours, so left alone: ${path}`);
    if (leftovers.length > 0) {
      reportLeftovers(leftovers);
      notice(
        "Put that right and uninstall again from a checkout, or finish by hand: " +
          `each of our hooks has ${MARKER} near the end of its command.`,
      );
      return 1;
    }
    print(changes.length > 0 ? "\nUninstalled." : `compound is not installed in ${home.host}.`);
    if (plan.keepSettings) {
      print(
        "The entries in settings.json stay for the machines that share it, and do nothing here.",
      );
    }
    if (!flags.purge && unlessSystemError(() => entryAt(home.state))) {
      print(`Your lessons, queue and backups are still in ${home.state}`);
    }
    return 0;
  },
});

/** With no home folder there is no usual place, and that must not stop an uninstall. */
function launcherFolders(given: string | undefined): string[] {
  try {
    return [given ?? defaultBinDirectory()];
  } catch {
    return [];
  }
}

async function mayGoAhead(purge: boolean): Promise<boolean> {
  if (!purge) return !isInteractive() || await askConsent("Uninstall?", true);
  const question = "Uninstall, and delete all lessons?";
  return await askConsentOutright(question, "--purge deletes all lessons for good");
}
