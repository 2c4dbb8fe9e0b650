/** The sandbox in which the host can run the agent's commands. Hooks run outside it. */

import { asObject, asText, type JsonObject } from "../base/json.ts";
import { relativeTo, toForwardSlashes } from "../base/paths.ts";
import { realPath } from "../store/project/checkout.ts";
import { type Launch, objectAt, settingsFiles } from "./session_files.ts";

/** Whether the agent's `compound` may write in `folder`, going by the settings. */
export function sandboxAccess(launch: Launch, folder: string): "off" | "writable" | "read-only" {
  const layers = settingsFiles(launch).map(objectAt);
  const sandboxes = layers.map(({ sandbox }) => asObject(sandbox));
  if (sandboxes.findLast(({ enabled }) => enabled !== undefined)?.enabled !== true) return "off";
  if (
    joinLists(sandboxes, "excludedCommands").some((rule) => /^compound(?::\*| \*)?$/.test(rule))
  ) {
    return "writable";
  }

  const filesystems = sandboxes.map(({ filesystem }) => asObject(filesystem));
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
  return allowed.some(covers) && !denied.some(covers) ? "writable" : "read-only";
}

/** The setting that opens `folder` to the sandbox. */
export function sandboxOpening(folder: string): string {
  return `"sandbox": ${JSON.stringify({ filesystem: { allowWrite: [folder] } })}`;
}

/** The host joins the lists of all its settings files. */
function joinLists(layers: readonly JsonObject[], key: string): string[] {
  return layers.flatMap((layer) => layer[key]).flatMap((item) => asText(item) ?? []);
}
