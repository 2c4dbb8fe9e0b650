/** Links in a skill's Markdown that lead nowhere. */

import { join, posix } from "node:path";
import { Lexer, walkTokens } from "marked";
import { unlessRefused } from "../files/entries.ts";
import { splitFrontmatter } from "../host/frontmatter.ts";
import { SKILL_FOLDER_VARIABLE } from "../host/skill_fields.ts";
import { type Finding, lineAt } from "./finding.ts";

/** A URL, a path from a root that is not the skill's, or one with a blank to fill in. */
const NOT_OURS = /^(?:[a-z][a-z\d+.-]*:|[/~]|www\.)|[${}<>*…]|\.{3}/i;

/** Checks the links of `file`, whose content is `text`, against the disk. */
export function checkLinks(folder: string, file: string, text: string): Finding[] {
  const { body } = splitFrontmatter(text);
  return linksIn(body).flatMap((link): Finding | [] => {
    const path = targetOf(link, file);
    if (path === undefined) return [];
    const place = { file, line: lineAt(text, text.indexOf(link, text.length - body.length)) };
    if (!unlessRefused(() => Deno.statSync(join(folder, path)))) {
      const message = `The link to ${link} leads to no file`;
      const remedy = "Add the file, or correct the link. An example belongs in backticks";
      return { level: "error", rule: "link", ...place, message, remedy };
    }
    if (!/^\.\.(?:\/|$)/.test(path)) return [];
    const message = `The link to ${link} leaves the skill, and breaks when that is moved`;
    return { level: "warning", rule: "link", ...place, message, remedy: "Copy the file in" };
  });
}

function linksIn(markdown: string): string[] {
  const links = new Set<string>();
  walkTokens(Lexer.lex(markdown), (token) => {
    if (token.type === "link" || token.type === "image") links.add(token.href);
  });
  return [...links];
}

/** Where a link leads from the skill's folder, if it names a file at all. */
function targetOf(link: string, file: string): string | undefined {
  const fromTop = link.startsWith(`${SKILL_FOLDER_VARIABLE}/`);
  const path = link.slice(fromTop ? SKILL_FOLDER_VARIABLE.length + 1 : 0).replace(/[#?].*/s, "");
  if (path === "" || NOT_OURS.test(path)) return undefined;
  return posix.join(fromTop ? "." : posix.dirname(file), unescaped(path));
}

function unescaped(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
