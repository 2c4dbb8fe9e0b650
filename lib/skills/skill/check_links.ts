/** Links in a skill's Markdown that lead nowhere. */

import { join, posix } from "node:path";
import { Lexer, walkTokens } from "marked";
import { unlessSystemError } from "../../base/files/entries.ts";
import { splitFrontmatter } from "../../host/frontmatter.ts";
import { SKILL_FOLDER_VARIABLE } from "../../host/skill_fields.ts";
import { type Finding, lineAt } from "./finding.ts";

/** Markdown elsewhere may be a template, whose links are meant for another place. */
const INSTRUCTIONS = /^(?:SKILL|references\/.*)\.md$/;
/** A URL, a path from a root that is not the skill's, or one with a blank to fill in. */
const NOT_OURS = /^(?:[a-z][a-z\d+.-]*:|[/~]|www\.)|[${}<>*…]|\.{3}/i;

/** Checks the links of `file`, whose content is `text`, against the disk. */
export function checkLinks(folder: string, file: string, text: string): Finding[] {
  return linkedPaths(file, text).flatMap(({ link, target }): Finding | [] => {
    const written = [`](${link}`, `]: ${link}`, link].map((form) => text.indexOf(form));
    const place = { file, line: lineAt(text, written.find((index) => index >= 0) ?? 0) };
    if (!unlessSystemError(() => Deno.statSync(join(folder, target)))) {
      const message = `The link to ${link} leads to no file`;
      const remedy = "Add the file, or correct the link. An example belongs in backticks";
      return { level: "error", rule: "link", ...place, message, remedy };
    }
    if (!/^\.\.(?:\/|$)/.test(target)) return [];
    const message = `The link to ${link} leaves the skill, and breaks when that is moved`;
    return { level: "warning", rule: "link", ...place, message, remedy: "Copy the file in" };
  });
}

/** The links to files in a skill's instructions, each with its target from the skill's folder. */
export function linkedPaths(file: string, text: string): { link: string; target: string }[] {
  if (!INSTRUCTIONS.test(file)) return [];
  return linksIn(splitFrontmatter(text).body).flatMap((link) => {
    const target = targetOf(link, file);
    return target === undefined ? [] : { link, target };
  });
}

function linksIn(markdown: string): string[] {
  const links = new Set<string>();
  walkTokens(Lexer.lex(markdown), (token) => {
    if (token.type === "link" || token.type === "image") links.add(token.href);
  });
  return [...links];
}

function targetOf(link: string, file: string): string | undefined {
  const fromTop = link.startsWith(`${SKILL_FOLDER_VARIABLE}/`);
  const path = link.slice(fromTop ? SKILL_FOLDER_VARIABLE.length + 1 : 0).replace(/[#?].*/s, "");
  if (path === "" || NOT_OURS.test(path)) return undefined;
  return posix.join(fromTop ? "." : posix.dirname(file), unescapePath(path), ".");
}

function unescapePath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
