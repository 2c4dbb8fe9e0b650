/** Finding out what there is to examine, without the store. */

import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { unlessRefused } from "../files/entries.ts";
import type { Home } from "../home.ts";
import { pluginFolders } from "../host/installed_skills.ts";
import { PLUGIN_NAME, pluginNameAt } from "../host/plugin.ts";
import { type Launch, settingsFor } from "../host/session_files.ts";
import { readManifest } from "../install/manifest.ts";
import { parentOf, slashed } from "../paths.ts";
import { checkoutOnDisk } from "../project/checkout.ts";
import type { Patient } from "./finding.ts";

/** The set-up in `home`, as a session that starts in the working directory would meet it. */
export function patientAt(home: Home): Omit<Patient, "scratch"> {
  const env = Deno.env.toObject();
  const host = slashed(home.host);
  const directory = slashed(unlessRefused(Deno.cwd) ?? "/");
  const { root, project } = checkoutOnDisk(directory) ?? { root: directory, project: directory };
  const user = slashed(env.HOME || env.USERPROFILE || parentOf(host));
  const launch: Launch = { host, user, directory, root, project, env };
  const { release } = readManifest(home);
  return {
    home,
    launch,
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
