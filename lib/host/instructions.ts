/** The instruction files that the host puts into the first request of every session. */

import { resolve } from "node:path";
import { ancestors, parentOf, toForwardSlashes } from "../base/paths.ts";
import { realPath } from "../store/project/checkout.ts";
import { autoMemoryFolder, MEMORY_LINES } from "./auto_memory.ts";
import { instructionFiles } from "./folders.ts";
import { splitFrontmatter } from "./frontmatter.ts";
import { type Launch, markdownIn, textAt } from "./session_files.ts";

export interface LoadedFile {
  path: string;
  kind: "instructions" | "rule" | "import" | "memory";
  /** The file that the host looked for, which may have led here by imports. */
  via: string;
  /** The part of the file that the host takes, comments and all. */
  source: string;
}

const IMPORT_DEPTH = 5;
const FENCE = /^ {0,3}(`{3,}|~{3,})[^]*?(?:^ {0,3}\1|$(?![^]))/gm;
const FENCE_OR_COMMENT = RegExp(`${FENCE.source}|^ {0,3}<!--[^]*?-->[ \\t]*(?:\\r?\\n)?`, "gm");
const IMPORT = /(?<!\S)@((?:\\ |[^\s#])+)/g;

/** What the model gets of a file's text: not the comments that begin a line. */
export function asLoaded(source: string): string {
  return source.replace(FENCE_OR_COMMENT, (found, fence) => fence ? found : "").trim();
}

/** The files in the order of their loading, each once. */
export function loadedFiles(launch: Launch): LoadedFile[] {
  const files: LoadedFile[] = [];
  const seen = new Set<string | undefined>([undefined]);

  function load(path: string, kind: LoadedFile["kind"], via = path, depth = 1): void {
    const text = seen.has(realPath(path)) ? undefined : textAt(path);
    if (text === undefined) return;
    const { fields, body: source } = splitFrontmatter(text);
    // A rule for some paths waits until one of them is touched.
    if (kind === "rule" && fields.paths) return;
    seen.add(realPath(path));
    files.push({ path, kind, via, source });
    if (depth === IMPORT_DEPTH) return;
    for (const each of importsOf(source, path, launch)) load(each.path, "import", via, depth + 1);
  }

  const { host, directory } = launch;
  for (const path of instructionFiles("global", host)) load(path, "instructions");
  for (const path of markdownIn(`${host}/rules`)) load(path, "rule");
  const folders = ancestors(directory).reverse();
  const ownOf = (folder: string): string[] =>
    [...instructionFiles("project", folder), `${folder}/CLAUDE.local.md`].filter((path) =>
      parentOf(path) !== host
    );
  const hasOwn = folders.flatMap(ownOf).some((path) => realPath(path));
  for (const folder of folders) {
    for (const path of hasOwn ? ownOf(folder) : [`${folder}/AGENTS.md`]) load(path, "instructions");
    for (const path of markdownIn(`${folder}/.claude/rules`)) load(path, "rule");
  }
  return [...files, ...memoryIndex(launch)];
}

/** The `@imports` of a file: each as it is typed, and the path that it means. */
export function importsOf(
  source: string,
  importer: string,
  { user }: Launch,
): { typed: string; path: string }[] {
  const prose = asLoaded(source).replace(FENCE, "").replace(/`[^`\n]*`/g, "");
  return Array.from(prose.matchAll(IMPORT), ([, typed = ""]) => {
    const target = typed.replaceAll("\\ ", " ").replace(/^~(?=\/)/, () => user);
    return { typed, path: toForwardSlashes(resolve(parentOf(importer), target)) };
  });
}

function memoryIndex(launch: Launch): LoadedFile[] {
  const folder = autoMemoryFolder(launch);
  if (folder === undefined) return [];
  const path = `${folder}/MEMORY.md`;
  const source = textAt(path)?.split("\n", MEMORY_LINES).join("\n");
  return source === undefined ? [] : [{ path, kind: "memory", via: path, source }];
}
