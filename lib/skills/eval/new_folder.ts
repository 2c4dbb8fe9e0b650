/** Writing a folder of results, which never takes the place of anything. */

import { dirname, resolve } from "node:path";
import { withFileErrors } from "../../base/files/file_errors.ts";
import { requireNewPath } from "../../base/files/folders.ts";
import { type Item, textFile, writeItems } from "../../base/files/tree.ts";

/** A file as text, or as something that was read from disk. */
export type NewFiles = readonly (Item | { path: string; text: string })[];

/** Makes `folder` with all of `files` in it, or leaves no folder behind. */
export function writeNewFolder(folder: string, files: NewFiles): void {
  requireNewPath(folder);
  withFileErrors(folder, "write", () => {
    Deno.mkdirSync(dirname(resolve(folder)), { recursive: true });
    // Not recursive, so that of two commands at once only one goes on.
    Deno.mkdirSync(folder);
    try {
      writeItems(
        folder,
        files.map((file) => "text" in file ? textFile(file.path, file.text) : file),
      );
    } catch (error) {
      Deno.removeSync(folder, { recursive: true });
      throw error;
    }
  });
}
