/** The skills that the model or the person can use in a session, with the names that they go by. */

import { asText } from "../json.ts";
import { relativeTo } from "../paths.ts";
import { splitFrontmatter } from "./frontmatter.ts";
import { foldersInCheckout, type Launch, settingsFor, textAt } from "./session_files.ts";
import { skillFiles } from "./skill_listing.ts";

export interface InstalledSkill {
  name: string;
  /** The `name` of its frontmatter, which calls it too. */
  alias: string | undefined;
  scope: "project" | "global";
}

export function installedSkills(launch: Launch): InstalledSkill[] {
  const ofCheckout = foldersInCheckout(launch).map((folder) => `${folder}/.claude`)
    .filter((folder) => folder !== launch.host);
  return skillFiles(launch, settingsFor(launch)).map(([name, path]) => ({
    name,
    alias: asText(splitFrontmatter(textAt(path) ?? "").fields.name),
    scope: ofCheckout.some((folder) => relativeTo(folder, path) !== undefined)
      ? "project"
      : "global",
  }));
}
