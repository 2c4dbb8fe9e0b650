/** Writing a folder of results, which never takes the place of anything. */

import { dirname, join, resolve } from "node:path";
import { UserError } from "../errors.ts";
import { entryAt } from "../files/entries.ts";
import { explained } from "../files/explained.ts";

/** What goes at a path: text, or a copy of a file with its mode. Null makes an empty folder. */
export type Content = string | { copyOf: string } | null;

export function requireNewFolder(folder: string): void {
  if (!explained(folder, "read", () => entryAt(folder))) return;
  throw new UserError(`${folder} already exists`, "Choose a new directory: none is overwritten");
}

/** Makes `folder` with all of `files` in it, or leaves no folder behind. */
export function writeNewFolder(folder: string, files: Readonly<Record<string, Content>>): void {
  requireNewFolder(folder);
  explained(folder, "write", () => {
    Deno.mkdirSync(dirname(resolve(folder)), { recursive: true });
    // Not recursive, so that of two commands at once only one goes on.
    Deno.mkdirSync(folder);
    try {
      for (const [name, content] of Object.entries(files)) put(join(folder, name), content);
    } catch (error) {
      Deno.removeSync(folder, { recursive: true });
      throw error;
    }
  });
}

function put(path: string, content: Content): void {
  Deno.mkdirSync(content === null ? path : dirname(path), { recursive: true });
  if (typeof content === "string") Deno.writeTextFileSync(path, content);
  else if (content) Deno.copyFileSync(content.copyOf, path);
}
