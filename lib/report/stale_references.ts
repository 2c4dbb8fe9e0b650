/** What the instructions point to that is not there: dead imports, and paths that git saw go. */

import { posix } from "node:path";
import { unlessSystemError } from "../base/files/unless.ts";
import { parentOf, relativeTo } from "../base/paths.ts";
import { maskSecrets } from "../base/secrets.ts";
import { openRepository } from "../gates/git.ts";
import { asLoaded, importsOf, type LoadedFile, loadedFiles } from "../host/instructions.ts";
import type { Launch } from "../host/session_files.ts";
import { realPath } from "../store/project/checkout.ts";
import { nameOf } from "./context.ts";

export interface StaleReference {
  /** An `@import` that loads nothing, or a path that git once tracked. */
  kind: "import" | "path";
  /** The file that has it, and how it is written there. */
  file: string;
  reference: string;
}

interface Mention extends StaleReference {
  /** What it may mean, from the root of the checkout. */
  paths: string[];
}

const GIT_MS = 10_000;
const MOST_MENTIONS = 500;

// `@someone`, `@scope/package` and `@decorator.name` are not meant as imports.
const MEANT_AS_FILE = /^(?:\.\.?|~)\/|\.(?:mdx?|txt|json|ya?ml|toml)$/i;
const PATH = /(?<![^\s`("'[])[\p{L}\p{N}_.][\p{L}\p{N}_./-]*(?![^\s`)"'\],:;#])/gu;

/** The stale references of the files that load into every session. */
export async function findStaleReferences(launch: Launch): Promise<StaleReference[]> {
  const files = loadedFiles(launch);
  const imports = files.flatMap(({ path: file, source }) =>
    importsOf(source, file, launch)
      .filter(({ typed, path }) => MEANT_AS_FILE.test(typed) && realPath(path) === undefined)
      .map(({ typed }): StaleReference => ({ kind: "import", file, reference: `@${typed}` }))
  );
  const missing = files.flatMap((file) => missingPaths(file, launch.root)).slice(0, MOST_MENTIONS);
  return [...imports, ...await onceTracked(missing, launch.root)].map((
    { kind, file, reference },
  ) => (
    { kind, file: maskSecrets(nameOf(file, launch)), reference: maskSecrets(reference) }
  ));
}

function missingPaths({ path: file, source }: LoadedFile, root: string): Mention[] {
  const folder = relativeTo(root, parentOf(file));
  if (folder === undefined) return [];
  const words = asLoaded(source).match(PATH)?.map((word) => word.replace(/\.+$/, ""));
  return [...new Set(words)].filter((word) => /\/|\.\p{L}/u.test(word)).flatMap((reference) => {
    const paths = ["", folder].map((base) => posix.join(base, reference).replace(/\/$/, ""))
      .filter((path) => !path.startsWith("../") && path !== "..");
    const isThere = (path: string): unknown =>
      unlessSystemError(() => Deno.lstatSync(`${root}/${path}`));
    return paths.length === 0 || paths.some(isThere)
      ? []
      : { kind: "path", file, reference, paths };
  });
}

/** A path that was never tracked may be an example, and one that is ignored now may be generated. */
async function onceTracked(mentions: Mention[], root: string): Promise<StaleReference[]> {
  if (mentions.length === 0) return [];
  const { git } = await openRepository(root, Date.now() + GIT_MS);
  const listed = async (args: string[], input?: string): Promise<string[]> =>
    (await git(args, input) ?? "").split("\0").filter(Boolean);
  const paths = [...new Set(mentions.flatMap((mention) => mention.paths))];
  const log = ["log", "--diff-filter=D", "--no-renames", "--name-only", "--format=", "-z"];
  const deleted = await listed([...log, "--no-show-signature", "--", ...paths]);
  if (deleted.length === 0) return [];
  const asFolders = paths.flatMap((path) => [path, `${path}/`]).join("\0");
  const ignored = await listed(["check-ignore", "--stdin", "-z"], asFolders);
  // A short path, such as `index.ts`, may mean a file of that name in any folder.
  const tracked = `/${(await listed(["ls-files", "-z"])).join("/\0/")}/`;
  const isGone = (path: string): boolean =>
    deleted.some((each) => `${each}/`.startsWith(`${path}/`)) && !tracked.includes(`/${path}/`) &&
    !ignored.includes(path) && !ignored.includes(`${path}/`);
  return mentions.filter((mention) => mention.paths.some(isGone));
}
