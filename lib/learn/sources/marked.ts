const FENCED = /^ {0,3}(`{3,}|~{3,})[^`\n]*\n[^]*?^ {0,3}\1/gm;
// In quotes or backticks the sign is being talked about, not used.
const SIGN = /(?<!["'`“])★ ?[*_]{0,2}Skill candidate[*_]{0,2}:[*_]{0,2}\s*([^★]*)/gi;
const BLANK_LINE = /\n(?:[ \t>]*\n)+/;
const INSIGHT = /★ Insight[ ─-]*`?[ \t]*\n([^★]*?)\n`?[─-]{5}/g;

/** The paragraphs that follow "★ Skill candidate:", outside code blocks. */
export function findMarked(message: string): string[] {
  const prose = message.replace(FENCED, (code) => code.replaceAll("★", "").replace(/\n\s*/g, " "));
  return Array.from(prose.matchAll(SIGN), ([, rest]) => paragraphOf(rest!));
}

/** The bodies of "★ Insight" blocks. */
export function findInsights(message: string): string[] {
  return Array.from(message.matchAll(INSIGHT), ([, body]) => body!);
}

/** The first paragraph of `text`, with the list or the code that a closing colon announces. */
function paragraphOf(text: string): string {
  const [first = "", second = ""] = text.split(BLANK_LINE, 2);
  const paragraph = first.trimEnd().endsWith(":") ? `${first}\n${second}` : first;
  // A last line of nothing but markup is the bullet of the next marker.
  const bare = paragraph.replace(/\n(?:[ \t>*_`#+-]|\d+[.)])*$/, "").trimEnd();
  const closesBold = bare.endsWith("**") && bare.indexOf("**") === bare.length - 2 &&
    !bare.endsWith("/**");
  return closesBold ? bare.slice(0, -2) : bare;
}
