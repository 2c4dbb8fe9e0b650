/** A path that a person types is meant from where they stand. A lesson's start at the checkout's root. */

import { existsSync } from "node:fs";
import { isAbsolute, normalizePath, relativeTo, toForwardSlashes } from "../../lib/base/paths.ts";
import { pathInCheckout, realPath } from "../../lib/store/project/checkout.ts";
import type { Place } from "../../lib/store/project/records.ts";

/** A typed path from the root. One that starts with the way from the root to here is taken as it is. */
export function pathFromRoot({ root }: Place, typed: string): string {
  const path = toForwardSlashes(typed);
  if (isAbsolute(path)) return pathInCheckout(root, path) ?? path;
  const here = relativeTo(realPath(root) ?? root, toForwardSlashes(Deno.cwd())) ?? "";
  const [first = ""] = path.split("/");
  const startsAtRoot = !existsSync(first) && existsSync(`${root}/${first}`) &&
    here.split("/")[0] === first;
  return normalizePath(here === "" || startsAtRoot ? path : `${here}/${path}`);
}

/** The same for a glob, unless it is one that matches in any folder. */
export function globFromRoot(place: Place, typed: string): string {
  const glob = typed.includes("/") ? typed : typed.replace(/\\(?=[\w*])/g, "/");
  if (glob.startsWith("**") || !glob.replace(/\/$/, "").includes("/")) return glob;
  const fromRoot = pathFromRoot(place, glob);
  return fromRoot === normalizePath(glob) ? glob : fromRoot;
}
