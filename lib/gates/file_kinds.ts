/** Which files are documentation, which are code, and which are neither. */

import { lastSegment } from "../base/paths.ts";
import { setOf } from "../base/shell/word_table.ts";
import type { Settings } from "../store/settings/settings.ts";

/** A file that a push changes, by its path in the repository. */
export interface ChangedFile {
  path: string;
  binary: boolean;
}

const DOCS_FOLDER = /(?:^|\/)(?:docs?|documentation|man|man[1-9]|manpages)\//;
const PROSE = setOf("md markdown mdx rst adoc asciidoc txt org textile pod rdoc texi tex qmd");
const PROSE_NAME = /^(?:readme|changelog|changes|history|news|authors|contributing|install|faq)$/;
/** These end in `.txt`, and are read by programs. */
const BUILD_TEXT =
  /^(?:cmakelists|conanfile|robots|runtime|.*(?:requirements|constraints).*)\.txt$/;

const LICENCE = /^(?:\w+-)?(?:(?:un)?licen[cs]es?|copying|copyright|notices?|patents)(?:[-._]|$)/;
const LICENCE_ENDING = /^(?:|md|txt|rst|mit|bsd|apache|lesser|lib|\d+)$/;
const LOCK_FILE =
  /\.lock(?:b|file)?$|[-.]lock\.(?:json|ya?ml|hcl|toml)$|^(?:go(?:\.work)?\.sum|npm-shrinkwrap\.json|package\.resolved)$/;
/** These tell git and editors how to treat files, and change nothing that a reader could use. */
const HOUSEKEEPING =
  /^\.(?:\w*ignore|git(?:attributes|keep|-blame-ignore-revs)|keep|editorconfig|mailmap)$/;
const MEDIA = setOf(`
  png jpg jpeg gif svg webp avif ico icns bmp tif tiff heic psd eps pdf woff woff2 ttf otf eot
  mp3 mp4 mov wav ogg webm zip gz tgz xz bz2 7z tar jar wasm exe dll so dylib bin`);

export function kindOfFile(
  { path, binary }: ChangedFile,
  notes: Settings["doc.notes"],
): "docs" | "code" | "neither" {
  const lower = path.toLowerCase();
  // Only at the top: `src/notes/` is some program's code.
  if (lower.startsWith("notes/")) return notes;
  if (DOCS_FOLDER.test(lower)) return "docs";
  const name = lastSegment(lower);
  const ending = /\.([^.]+)$/.exec(name)?.[1] ?? "";
  const isLicence = (LICENCE.test(name) || lower.startsWith("licenses/")) &&
    LICENCE_ENDING.test(ending);
  if (isLicence || LOCK_FILE.test(name) || HOUSEKEEPING.test(name) || MEDIA.has(ending)) {
    return "neither";
  }
  if (PROSE_NAME.test(name) || PROSE.has(ending) && !BUILD_TEXT.test(name)) return "docs";
  return binary ? "neither" : "code";
}

/** The code among `changes`, unless documentation comes with it. */
export function undocumentedCode(
  changes: readonly ChangedFile[],
  notes: Settings["doc.notes"],
): string[] {
  const kinds = Map.groupBy(changes, (change) => kindOfFile(change, notes));
  if (kinds.has("docs")) return [];
  return [...new Set(kinds.get("code")?.map(({ path }) => path))].sort();
}
