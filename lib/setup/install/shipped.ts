/** The skills and agents that come with a release, and reading them from its source. */

import { globSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { asObject, parseObject } from "../../base/json.ts";
import { publishedFiles } from "./registry.ts";

/** The file of a release that holds them all, as texts by their paths in the source. */
export const SHIPPED = "shipped.json";

const EXTRAS = "extras/";

// A skill's evaluation suite stays in the source, as does whatever an editor leaves there.
const SHIPPED_PATH = /^(extras\/)?(agents|skills\/[\w-]+(\/references)?)\/[\w-]+\.md$/;

/** Texts, by their paths inside the host's directory or a plugin's folder. */
export type ShippedFiles = Record<string, string>;

/** The text of `SHIPPED` for the source whose top folder is at `root`. */
export async function packShipped(root: URL): Promise<string> {
  const files = root.protocol === "file:"
    ? localFiles(root)
    : await publishedFiles(root, isShippedPath);
  return JSON.stringify(Object.fromEntries(files.sort(([a], [b]) => a < b ? -1 : 1)));
}

/** What an install places, given the text of `SHIPPED`. A release without one ships nothing. */
export function unpackShipped(packed: string | undefined, { extras = false } = {}): ShippedFiles {
  return Object.fromEntries(
    Object.entries(asObject(parseObject(packed ?? "")))
      .filter(([path]) => isShippedPath(path) && (extras || !path.startsWith(EXTRAS)))
      .map(([path, text]) => [path.replace(EXTRAS, ""), String(text)]),
  );
}

/** The skill's folder or the agent's file that a shipped file belongs to. */
export function itemOf(path: string): string {
  return path.split("/", 2).join("/");
}

function isShippedPath(path: string): boolean {
  return SHIPPED_PATH.test(path);
}

function localFiles(root: URL): [string, string][] {
  return globSync("{skills,agents,extras}/**/*.md", { cwd: fileURLToPath(root) })
    .map((path) => path.replaceAll("\\", "/")).filter(isShippedPath)
    .map((path) => [path, Deno.readTextFileSync(new URL(path, root))]);
}
