/** The skills and commands that the host loads for a session, whether or not it tells the model. */

import { asObject, asText, type JsonObject } from "../base/json.ts";
import { relativeTo } from "../base/paths.ts";
import { type Frontmatter, splitFrontmatter } from "./frontmatter.ts";
import { pluginNameAt } from "./plugin.ts";
import {
  entriesOf,
  foldersInCheckout,
  type Launch,
  markdownIn,
  objectAt,
  settingsFor,
  textAt,
} from "./session_files.ts";

export interface InstalledSkill {
  /** A plugin's skill has the plugin's name before its own. */
  name: string;
  path: string;
  scope: "project" | "global";
  fields: JsonObject;
  body: string;
}

type Scope = InstalledSkill["scope"];

/** Skill files as they were parsed, by their whole text, so that a changed file is never found. */
export type ParsedSkills = Map<string, Frontmatter>;

/** Calls that share `parsed` parse the user's and the plugins' skills once, for all their projects. */
export function installedSkills(
  launch: Launch,
  settings = settingsFor(launch),
  parsed: ParsedSkills = new Map(),
): InstalledSkill[] {
  const all = [
    ...homesOf(launch).flatMap((home) =>
      skillsIn(home, home === launch.host ? "global" : "project", parsed)
    ),
    ...pluginFolders(launch, settings).flatMap((folder) => skillsOfPlugin(folder, parsed)),
  ];
  // The later of two with one name wins, so the user's skill beats the project's.
  return [...new Map(all.map((skill) => [skill.name, skill])).values()];
}

/** The folders of the checkout's skills and of the user's, sound or not. A plugin is no skill. */
export function skillFolders(launch: Launch): string[] {
  return homesOf(launch).flatMap((home) =>
    entriesOf(`${home}/skills`).filter((name) => !name.startsWith("."))
      .map((name) => `${home}/skills/${name}`)
  ).filter((folder) => !pluginNameAt(folder));
}

/** The folders in which the host looks for a plugin, besides those of `--plugin-dir`. */
export function pluginFolders({ host }: Launch, { enabledPlugins }: JsonObject): string[] {
  const installed = asObject(objectAt(`${host}/plugins/installed_plugins.json`).plugins);
  const fromMarkets = Object.entries(installed).filter(([id]) => asObject(enabledPlugins)[id])
    .flatMap(([, installs]) => asText(asObject([installs].flat()[0]).installPath) ?? []);
  const amongSkills = entriesOf(`${host}/skills`).map((name) => `${host}/skills/${name}`);
  return [...fromMarkets, ...amongSkills];
}

/** The folders that may hold `skills/` and `commands/`. The user's comes last. */
function homesOf(launch: Launch): string[] {
  const ofCheckout = foldersInCheckout(launch).map((folder) => `${folder}/.claude`);
  return [...ofCheckout.filter((home) => home !== launch.host), launch.host];
}

function skillsOfPlugin(folder: string, parsed: ParsedSkills): InstalledSkill[] {
  const plugin = pluginNameAt(folder);
  if (!plugin) return [];
  return skillsIn(folder, "global", parsed).map((skill) => ({
    ...skill,
    name: `${plugin}:${skill.name}`,
  }));
}

function skillsIn(home: string, scope: Scope, parsed: ParsedSkills): InstalledSkill[] {
  const commands = markdownIn(`${home}/commands`).map((path) => ({
    name: relativeTo(`${home}/commands`, path)!.slice(0, -".md".length).replaceAll("/", ":"),
    path,
  }));
  const skills = entriesOf(`${home}/skills`)
    .map((name) => ({ name, path: `${home}/skills/${name}/SKILL.md` }));
  return [...commands, ...skills].flatMap((file) => {
    const text = textAt(file.path);
    if (text === undefined) return [];
    const { fields, body } = parsed.getOrInsertComputed(text, splitFrontmatter);
    return { ...file, scope, fields, body };
  });
}
