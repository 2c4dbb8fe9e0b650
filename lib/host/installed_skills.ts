/** The skills that a session can use, with the names that they go by. */

import { asText } from "../json.ts";
import { relativeTo } from "../paths.ts";
import { splitFrontmatter } from "./frontmatter.ts";
import { type Launch, textAt } from "./session_files.ts";
import { skillListing } from "./skill_listing.ts";

export interface InstalledSkill {
  name: string;
  /** The `name` of its frontmatter, which calls it too. */
  alias: string | undefined;
  scope: "project" | "global";
}

export function installedSkills(launch: Launch): InstalledSkill[] {
  return skillListing(launch).entries.map(({ name, path }) => ({
    name,
    alias: asText(splitFrontmatter(textAt(path) ?? "").fields.name),
    scope: relativeTo(launch.host, path) === undefined ? "project" : "global",
  }));
}
