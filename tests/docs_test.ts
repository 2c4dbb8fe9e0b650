import assert from "node:assert/strict";
import { existsSync, globSync } from "node:fs";
import { dirname, join } from "node:path";
import { marked, type Token } from "marked";
import { COMMANDS } from "../cli/commands.ts";
import { parseCommand } from "../lib/base/shell/parse.ts";
import { SETTING_NAMES } from "../lib/store/settings/settings.ts";
import { inCheckout } from "./support/checkout.ts";

const PAGES = globSync(["*.md", "docs/*.md"], { cwd: inCheckout("") });

function tokensOf(page: string): Token[] {
  const tokens: Token[] = [];
  marked.walkTokens(marked.lexer(Deno.readTextFileSync(inCheckout(page))), (token) => {
    tokens.push(token);
  });
  return tokens;
}

function anchorsOf(page: string): string[] {
  return tokensOf(page).flatMap((token) =>
    token.type === "heading"
      ? token.text.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-")
      : []
  );
}

Deno.test("every link in the manual leads somewhere, and the README leads to every page", () => {
  const links = PAGES.flatMap((page) =>
    tokensOf(page).flatMap((token) =>
      "href" in token && !token.href.includes(":") ? token.href : []
    )
      .map((href: string) => {
        const [path, anchor] = href.split("#");
        return { page, target: path ? join(dirname(page), path) : page, anchor };
      })
  );

  const broken = links.filter(({ target, anchor }) =>
    !existsSync(inCheckout(target)) || anchor && !anchorsOf(target).includes(anchor)
  );
  const fromReadme = links.flatMap(({ page, target }) => page === "README.md" ? target : []);
  assert.deepEqual(broken, []);
  assert.deepEqual(PAGES.filter((page) => !fromReadme.includes(page)), ["README.md"]);
});

Deno.test("the manual shows only commands, flags and settings that exist", async () => {
  const shown = PAGES.flatMap(tokensOf).flatMap((token): string[] => {
    if (token.type === "codespan" || token.type === "code" && token.lang === "sh") {
      return [token.text];
    }
    return token.type === "code" ? token.text.match(/(?<=^\$ ).*/gm) ?? [] : [];
  }).flatMap((text) => parseCommand(text)).map(({ words }) => words)
    .filter(([program, first]) => program === "compound" && /^[a-z]/.test(first ?? ""));

  assert(shown.length > 100);
  for (const [, ...words] of shown) {
    const line = words.join(" ");
    const load = COMMANDS[words.slice(0, 2).join(" ")] ?? COMMANDS[words[0]!];
    const isGroup = Object.keys(COMMANDS).some((name) => name.startsWith(`${line} `));
    assert(load || isGroup, line);
    const known = Object.keys({ help: true, ...(await load?.())?.default.flags });
    for (const word of words.filter((word) => word.startsWith("--"))) {
      assert(known.includes(word.slice(2).split("=")[0]!), line);
    }
    const setting = /^config (?:get|set|unset) ([a-z]\S*)/.exec(line)?.[1];
    assert(!setting || SETTING_NAMES.some((name) => name === setting), line);
  }
});
