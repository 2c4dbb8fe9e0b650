/** The sandbox in which the host can run the agent's commands. Hooks run outside it. */

import { asObject, asText, type JsonObject } from "../base/json.ts";
import { relativeTo, toForwardSlashes } from "../base/paths.ts";
import { realPath } from "../store/project/checkout.ts";
import { type Launch, objectAt, settingsFiles } from "./session_files.ts";

/** How a write fails in the sandbox, on Linux and on macOS. */
export const REFUSED_WRITE = /read-?only|unable to open database|operation not permitted/i;

/** Whether this process runs in the sandbox. */
export function isInSandbox(): boolean {
  return Deno.env.get("SANDBOX_RUNTIME") === "1";
}

/** What the settings say of the sandbox. */
export interface Sandbox {
  /** Whether a command that starts with `word` runs outside it, after the usual permission check. */
  excludes(word: string): boolean;
  /** Whether a command in it may write in `folder` with no question asked. */
  writesUnasked(folder: string): boolean;
}

/** The sandbox of a session, if it is on. `managed` are the administrator's settings files. */
export function sandboxOf(launch: Launch, managed: readonly string[] = []): Sandbox | undefined {
  const layers = [...settingsFiles(launch), ...managed].map(objectAt);
  const sandboxes = layers.map(({ sandbox }) => asObject(sandbox));
  const { enabled, autoAllowBashIfSandboxed }: JsonObject = Object.assign({}, ...sandboxes);
  if (enabled !== true) return undefined;
  const excluded = joinLists(sandboxes, "excludedCommands");
  return {
    excludes: (word) => excluded.includes(`${word} *`) || excluded.includes(`${word}:*`),
    writesUnasked: (folder) =>
      autoAllowBashIfSandboxed !== false && mayWrite(launch, layers, folder),
  };
}

/** The entries of `excludedCommands` for a program that is spelled as any of `words`. */
export function exclusionsFor(words: readonly string[]): string[] {
  return words.map((word) => `${word} *`);
}

function mayWrite(launch: Launch, layers: readonly JsonObject[], folder: string): boolean {
  const filesystems = layers.map(({ sandbox }) => asObject(asObject(sandbox).filesystem));
  const permissions = layers.map((layer) => asObject(layer.permissions));
  const edits = (key: string): string[] =>
    joinLists(permissions, key).flatMap((rule) => /^Edit\(([~/]\/.*)\)$/.exec(rule)?.[1] ?? []);
  const covers = (pattern: string): boolean => {
    const path = toForwardSlashes(
      pattern.replace(/^~(?=\/|$)/, () => launch.user).replace(/^\/\//, "/").replace(/\/\*\*$/, ""),
    );
    return relativeTo(realPath(path) ?? path, realPath(folder) ?? folder) !== undefined;
  };
  const allowed = [
    launch.directory,
    ...joinLists(filesystems, "allowWrite"),
    ...joinLists(permissions, "additionalDirectories"),
    ...edits("allow"),
  ];
  const denied = [...joinLists(filesystems, "denyWrite"), ...edits("deny")];
  return allowed.some(covers) && !denied.some(covers);
}

/** The host joins the lists of all its settings files. */
function joinLists(layers: readonly JsonObject[], key: string): string[] {
  return layers.flatMap((layer) => layer[key]).flatMap((item) => asText(item) ?? []);
}
