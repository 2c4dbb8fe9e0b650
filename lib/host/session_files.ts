/** Finding and reading the files that shape a session. What cannot be read is not there. */

import { namesIn, unlessSystemError } from "../base/files/entries.ts";
import { asObject, type JsonObject, parseObject } from "../base/json.ts";
import { ancestors, parentOf, relativeTo, toForwardSlashes } from "../base/paths.ts";
import { type Checkout, checkoutOnDisk, realPath } from "../store/project/checkout.ts";

/** Where a session starts. */
export interface Launch extends Pick<Checkout, "root" | "project"> {
  host: string;
  /** The person's home folder. */
  user: string;
  directory: string;
  /** The variables of the shell that starts it. */
  env: Readonly<Record<string, string>>;
}

/** A session that this process's shell would start in `folder`. */
export function launchIn(hostFolder: string, folder = unlessSystemError(Deno.cwd) ?? "/"): Launch {
  const env = Deno.env.toObject();
  const [host, directory] = [toForwardSlashes(hostFolder), toForwardSlashes(folder)];
  const { root, project } = checkoutOnDisk(directory) ?? { root: directory, project: directory };
  const user = toForwardSlashes(env.HOME || env.USERPROFILE || parentOf(host));
  return { host, user, directory, root, project, env };
}

export function textAt(path: string): string | undefined {
  return unlessSystemError(() =>
    Deno.statSync(path).isFile ? Deno.readTextFileSync(path) : undefined
  );
}

export function objectAt(path: string): JsonObject {
  return parseObject(textAt(path)?.trim() ?? "") ?? {};
}

export function entriesOf(folder: string): string[] {
  return unlessSystemError(() => namesIn(folder)) ?? [];
}

/** The Markdown files at any depth. `above` holds the folders on the way, as links can loop. */
export function markdownIn(folder: string, above: readonly string[] = []): string[] {
  const real = realPath(folder);
  if (real === undefined || above.includes(real)) return [];
  return entriesOf(folder).flatMap((name) =>
    name.endsWith(".md") ? `${folder}/${name}` : markdownIn(`${folder}/${name}`, [...above, real])
  );
}

/** The launch directory and the folders above it, as far as the root of its checkout. */
export function foldersInCheckout({ directory, root }: Launch): string[] {
  return ancestors(directory).filter((folder) =>
    folder === directory || relativeTo(root, folder) !== undefined
  );
}

/** The user's settings, the project's and the local ones. A later file overrides an earlier. */
export function settingsFiles({ host, directory, project }: Launch): string[] {
  // The local file at the top of the main checkout counts in its subfolders and worktrees too.
  const local = [...new Set([directory, project])].map((top) =>
    `${top}/.claude/settings.local.json`
  );
  return [`${host}/settings.json`, `${directory}/.claude/settings.json`, ...local];
}

const MANAGED_FOLDERS: Partial<Record<string, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  windows: "C:/Program Files/ClaudeCode",
};

/** The files in which an administrator overrules all other settings. */
export function managedSettingsFiles(): string[] {
  const base = `${MANAGED_FOLDERS[Deno.build.os] ?? "/etc/claude-code"}/managed-settings`;
  const parts = entriesOf(`${base}.d`).filter((name) => name.endsWith(".json"));
  return [`${base}.json`, ...parts.map((name) => `${base}.d/${name}`)];
}

/** The host's settings for a session, in one. */
export function settingsFor(launch: Launch, managed: readonly string[] = []): JsonObject {
  const layers = [{ env: launch.env }, ...[...settingsFiles(launch), ...managed].map(objectAt)];
  const merged = (key: string): JsonObject =>
    Object.assign({}, ...layers.map((layer: JsonObject) => asObject(layer[key])));
  const tables = ["env", "enabledPlugins", "skillOverrides"].map((key) => [key, merged(key)]);
  return Object.assign({}, ...layers, Object.fromEntries(tables));
}
