/** Finding out what there is to examine, without the store. */

import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Home } from "../../base/home.ts";
import { pluginFolders } from "../../host/installed_skills.ts";
import { PLUGIN_NAME, pluginNameAt } from "../../host/plugin.ts";
import { launchIn, managedSettingsFiles, settingsFor } from "../../host/session_files.ts";
import { readManifest } from "../install/manifest.ts";
import type { Installation } from "./finding.ts";

/** The set-up in `home`, as a session that starts in the working directory would meet it. */
export function findInstallation(home: Home): Omit<Installation, "scratch"> {
  const launch = launchIn(home.host);
  const { release } = readManifest(home);
  return {
    home,
    launch,
    managed: managedSettingsFiles(),
    plugin: [...folderAboveBundle(), ...pluginFolders(launch, settingsFor(launch))]
      .find((folder) => pluginNameAt(folder) === PLUGIN_NAME),
    release: release && join(home.app, release),
  };
}

/** Nothing records a `--plugin-dir`, so such a plugin is known only to its own `compound`. */
function folderAboveBundle(): string[] {
  const isBundle = import.meta.url.startsWith("file:") && import.meta.url.endsWith(".js");
  return isBundle ? [dirname(dirname(fileURLToPath(import.meta.url)))] : [];
}
