/** What is said once a skill is in its place. */

import type { Home } from "../../lib/base/home.ts";
import { adviseOnListing, listingSize } from "../../lib/host/listing_size.ts";
import { findInstallation } from "../../lib/setup/doctor/installation.ts";
import type { Installed } from "../../lib/skills/skill/install.ts";

/** Where the skill is, and when the host will know it. */
export function installedText(skill: string, { path, replaced, newFolder }: Installed): string {
  const earlier = replaced ? `The version that it replaces is kept in ${replaced}\n` : "";
  const reload = newFolder
    ? "The skills folder is new, so a running session needs /reload-skills before it can use it."
    : 'A first "Unknown skill" is only Claude Code\'s reload lag: try again in 5 seconds.';
  return `Installed "${skill}" in ${path}\n${earlier}${reload}`;
}

/** What may keep the skill, or another, from firing. */
export function installWarnings(home: Home, { hides }: Installed): string[] {
  return [
    ...hides ? [`It hides the project's copy, ${hides}`] : [],
    ...adviseOnListing(listingSize(findInstallation(home).launch))
      .map(({ reason, command }) => `${reason}: \`${command}\``),
  ];
}
