/** A release as a plugin of the host. */

import { OLDEST_DENO } from "../../base/tested_versions.ts";
import { PLUGIN_PATHS, pluginHooks, pluginManifest } from "../../host/plugin.ts";
import { chunksAtStart, hookChunks } from "../install/chunks.ts";
import type { Release } from "../install/release.ts";
import { SHIPPED, unpackShipped } from "../install/shipped.ts";
import { FIND_DENO, launcherScript, pluginHookScript, START } from "./scripts.ts";

export interface PluginFile {
  /** Its path inside the plugin's folder. */
  path: string;
  text: string;
  mode: number;
}

const DESCRIPTION = "Turns what one Claude Code session learned into help for the next";

const README = `# compound

${DESCRIPTION}. It finds the mistakes that
keep coming back in your history, and gives the agent each fix at the call where it is needed.

It needs Deno ${OLDEST_DENO} or later, on PATH or named in \`COMPOUND_DENO\`. The hooks are idle until
a first command has made the store: type \`! compound learn\` in a session. \`! compound doctor\`
checks the set-up. The hooks use no network, and write only to \`compound/state\` in Claude Code's
directory.
`;

/** Every file of the plugin's folder. */
export function pluginFiles({ version, files }: Release): PluginFile[] {
  const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
  const read = (name: string): string | undefined => files[name];
  const texts = {
    [PLUGIN_PATHS.manifest]: json(pluginManifest(version, DESCRIPTION)),
    [PLUGIN_PATHS.hooks]: json(pluginHooks()),
    [PLUGIN_PATHS.hook]: pluginHookScript(hookChunks(read)),
    [PLUGIN_PATHS.findDeno]: FIND_DENO,
    [PLUGIN_PATHS.start]: START,
    "README.md": README,
    ...unpackShipped(files[SHIPPED]),
  };
  const bundles = Object.entries(files).map(([name, text]) => (
    { path: `${PLUGIN_PATHS.bundles}/${name}`, text, mode: 0o644 }
  ));
  return [
    ...Object.entries(texts).map(([path, text]) => ({ path, text, mode: 0o644 })),
    {
      path: PLUGIN_PATHS.launcher,
      text: launcherScript(chunksAtStart("cli.js", read)),
      mode: 0o755,
    },
    ...bundles,
  ];
}
