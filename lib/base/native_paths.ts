/**
 * `join` and `resolve` of `node:path`, for the code with which every command starts. Loading the
 * first `node:` module other than SQLite takes 10 ms or more, so only Windows does it here.
 */

import { normalizePath } from "./paths.ts";

const windows = Deno.build.os === "windows" ? await import("node:path") : undefined;

/** The path of what lies in `folder` under `names`, with the system's own separator. */
export function joinPath(folder: string, ...names: [string, ...string[]]): string {
  return windows?.join(folder, ...names) ?? normalizePath([folder, ...names].join("/"));
}

/** `path` as an absolute one, with the system's own separator. Links are not followed. */
export function resolvePath(path: string): string {
  if (windows) return windows.resolve(path);
  return normalizePath(path.startsWith("/") ? path : `${Deno.cwd()}/${path}`) || "/";
}
