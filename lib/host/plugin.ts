/** The host's plugin format, and the wiring table in it. */

import { namesIn, unlessSystemError } from "../base/files/entries.ts";
import { asText, parseObject } from "../base/json.ts";
import { CACHE_FOLDER, scriptChoice, type ScriptPlaces } from "./hook_command.ts";
import { objectAt } from "./session_files.ts";
import { handlerOf, MARKER, type Wire, WIRING } from "./wiring.ts";

export const PLUGIN_NAME = "compound";

/** Where things lie in the plugin's folder. The host fixes the first three. */
export const PLUGIN_PATHS = {
  manifest: ".claude-plugin/plugin.json",
  hooks: "hooks/hooks.json",
  launcher: "bin/compound",
  bundles: "app",
  findDeno: "scripts/find_deno.sh",
  start: "scripts/start.sh",
  hook: "scripts/hook.sh",
} as const;

// Written without braces, the host leaves these to the shell, which expands nothing inside a path.
const ROOT = "$CLAUDE_PLUGIN_ROOT";
/** A folder that the host keeps for the plugin. It gets a link to Deno, and Deno's code cache. */
export const PLUGIN_DATA = "$CLAUDE_PLUGIN_DATA";

/** Shell that sets `$d` to the directory whose state is used, as `findHome` does for a command. */
export const FIND_HOST = `d=\${CLAUDE_CONFIG_DIR:-\${HOME-}/.claude}
[ -d "$d/compound/app" ] || [ ! -d ~/.claude/compound/app ] ||
  ! [ "$d/settings.json" -ef ~/.claude/settings.json ] || d=~/.claude`;

export const PLUGIN_PLACES: ScriptPlaces = {
  state: "$d/compound/state",
  bundles: `${ROOT}/${PLUGIN_PATHS.bundles}`,
  deno: `${PLUGIN_DATA}/deno`,
  cache: `${PLUGIN_DATA}/${CACHE_FOLDER}`,
};

/** The variables that the host sets for a plugin's hooks. */
export function pluginEnvironment(root: string, data: string): Record<string, string> {
  return { CLAUDE_PLUGIN_ROOT: root, CLAUDE_PLUGIN_DATA: data };
}

export function pluginManifest(version: string, description: string): unknown {
  const author = { name: "The compound authors" };
  return { name: PLUGIN_NAME, version, description, author, license: "MIT" };
}

/** The name of the plugin in `folder`, if there is one. */
export function pluginNameAt(folder: string): string | undefined {
  return asText(objectAt(`${folder}/${PLUGIN_PATHS.manifest}`).name);
}

/** The links to Deno in the folders that the host keeps for the plugin, whether or not they lead anywhere. */
export function denoLinks(host: string): string[] {
  const data = `${host}/plugins/data`;
  return (unlessSystemError(() => namesIn(data)) ?? [])
    .filter((name) => name.startsWith(`${PLUGIN_NAME}-`))
    .map((name) => `${data}/${name}/deno`);
}

/** What a hook that printed `stdout` told the person, if anything. */
export function noticeIn(stdout: string): string | undefined {
  return asText(parseObject(stdout)?.systemMessage);
}

/** The content of `hooks.json`. */
export function pluginHooks(): unknown {
  const events = [...Map.groupBy(WIRING, ({ event }) => event)].map(([event, wires]) => [
    event,
    wires.map((wire) => ({
      matcher: wire.matcher,
      hooks: [handlerOf(wire, pluginCommand)],
    })),
  ]);
  return { hooks: Object.fromEntries(events) };
}

/** Only the start of a session looks for Deno. */
function pluginCommand(wire: Wire): string {
  const { hook, event } = wire;
  return [
    ...event === "SessionStart"
      ? [`sh "${ROOT}/${PLUGIN_PATHS.start}" 2>/dev/null || exec cat >/dev/null`]
      : [],
    `${scriptChoice(wire)} f="${ROOT}/${PLUGIN_PATHS.hook}"`,
    `[ -r "$f" ] && command . "$f"; cat >/dev/null ${MARKER}${hook}`,
  ].join("; ");
}
