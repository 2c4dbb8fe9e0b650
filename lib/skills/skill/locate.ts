/** From what a person typed to the folders of skills. */

import { basename, dirname, join, resolve } from "node:path";
import { namesIn, unlessSystemError } from "../../base/files/entries.ts";
import type { Home } from "../../base/home.ts";
import { ancestors, toForwardSlashes } from "../../base/paths.ts";
import { pluginNameAt } from "../../host/plugin.ts";
import { skillPath } from "./install.ts";
import { SKILL_FILE } from "./tree.ts";

/** A skill's file stands for its folder, and so does its name if nothing here is called that. */
export function skillFolder(typed: string, home: Home): string {
  const info = infoAt(typed);
  if (info?.isFile && /^skill\.md$/i.test(basename(typed))) return dirname(typed);
  if (info || basename(typed) !== typed) return typed;
  const site = (root: string) => ({ home, root, skill: typed });
  // The user's skill beats a project's, as in the host.
  const places = [
    skillPath(site("."), "global"),
    ...ancestors(toForwardSlashes(resolve())).map((root) => skillPath(site(root), "project")),
  ];
  return places.find(infoAt) ?? typed;
}

/** Like `skillFolder`, but a folder named `skills` stands for all that are in it. */
export function skillFolders(typed: string, home: Home): string[] {
  const isCollection = basename(resolve(typed)) === "skills" && !infoAt(join(typed, SKILL_FILE));
  const folders = (isCollection && unlessSystemError(() => namesIn(typed)) || [])
    .filter((name) => !name.startsWith(".")).map((name) => join(typed, name))
    .filter((folder) => infoAt(folder)?.isDirectory && !pluginNameAt(folder));
  return folders.length > 0 ? folders : [skillFolder(typed, home)];
}

function infoAt(path: string): Deno.FileInfo | undefined {
  return unlessSystemError(() => Deno.statSync(path));
}
