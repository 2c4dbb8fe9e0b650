/** What is said once a skill is in its place. */

import type { Home } from "../../lib/base/home.ts";
import { adviseOnListing, listingSize } from "../../lib/host/listing_size.ts";
import { findInstallation } from "../../lib/setup/doctor/installation.ts";
import type { Installed } from "../../lib/skills/skill/install.ts";

/** It is unknown here when a session began, and an earlier install may have made the folder. */
const RELOAD = "A running session finds it in 5 seconds, or after /reload-skills if the skills " +
  "folder is newer than the session.";

/** Where the skill is, and when the host will know it. */
export function installedText(skill: string, { path, replaced }: Installed): string {
  const earlier = replaced ? `The version that it replaces is kept in ${replaced}\n` : "";
  return `Installed "${skill}" in ${path}\n${earlier}${RELOAD}`;
}

/** What may keep the skill, or another, from firing. */
export function installWarnings(home: Home, { hides }: Installed): string[] {
  return [
    ...hides ? [`It hides the project's copy, ${hides}`] : [],
    ...adviseOnListing(listingSize(findInstallation(home).launch))
      .map(({ reason, command }) => `${reason}: \`${command}\``),
  ];
}
