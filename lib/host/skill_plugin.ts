/** A plugin that carries one skill. */

import { UserError } from "../base/errors.ts";
import { PLUGIN_PATHS } from "./plugin.ts";

export interface PluginFacts {
  name: string;
  description: string;
  version?: string;
  author?: string;
  license?: string;
}

/** Where the skill goes, and the text of the files around it by path. */
export function skillPlugin(facts: PluginFacts): { folder: string; added: Record<string, string> } {
  const { name, description, author } = facts;
  if (!/^[a-z\d]+(?:-[a-z\d]+)*$/.test(name)) {
    throw new UserError(
      `"${name}" cannot be the name of a plugin`,
      "Rename the skill's folder, with lower-case words and hyphens only",
    );
  }
  const manifest = { ...facts, author: author && { name: author } };
  const readme = [
    `# ${name}`,
    description,
    `This Claude Code plugin holds one skill, which you can call as \`/${name}:${name}\`. Its ` +
    `instructions are in \`skills/${name}/SKILL.md\`: read them, and any scripts beside them, ` +
    "before you use it. To try it for one session without installing it, run this in its folder:",
    "```sh\nclaude --plugin-dir .\n```\n",
  ];
  return {
    folder: `skills/${name}`,
    added: {
      [PLUGIN_PATHS.manifest]: `${JSON.stringify(manifest, null, 2)}\n`,
      "README.md": readme.join("\n\n"),
    },
  };
}
