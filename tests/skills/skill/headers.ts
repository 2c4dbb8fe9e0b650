/** Ways to write a SKILL.md. Each means its description to hold the word `MEANT`. */

const file = (yaml: string): string => `---\n${yaml}\n---\n\n# Steps\n`;
const PLAIN = file("description: Use when MEANT");

function utf16(text: string): Uint8Array {
  return new Uint8Array(Uint16Array.from(`\uFEFF${text}`, (each) => each.charCodeAt(0)).buffer);
}

/** The host keeps the description, and so does any reader of YAML. */
export const SOUND = {
  "plain": PLAIN,
  "crlf": PLAIN.replaceAll("\n", "\r\n"),
  "byte-order-mark": `\uFEFF${PLAIN}`,
  "spaces-after-dashes": PLAIN.replaceAll("---", "---  "),
  "no-body": "---\ndescription: Use when MEANT\n---",
  "quoted-colon": file('description: "Use when: MEANT"'),
  "folded": file("description: >-\n  Use when\n  MEANT"),
  "literal": file("description: |\n  Use when:\n  MEANT"),
  "wrapped": file("description: Use when\n  MEANT"),
  "next-line": file("description:\n  Use when MEANT"),
  "comments": file("# A note\n\ndescription: Use when MEANT"),
  "nested": file("description: Use when MEANT\nmetadata:\n  tags: [a, b]"),
  "other-scripts": file("description: 发布 🚀 MEANT"),
};

/** The host keeps the description, in spite of YAML. */
export const FORGIVEN = {
  "colon": file("description: Use when: MEANT"),
  "colon-crlf": file("description: Use when: MEANT").replaceAll("\n", "\r\n"),
  "backtick": file("description: `tag` when MEANT"),
  "at-sign": file("description: @team when MEANT"),
  "asterisks": file("description: **Always** when MEANT"),
  "leading-bracket": file("description: [beta] Use when MEANT"),
  "leading-comma": file("description: , when MEANT"),
  "two-brackets": file("description: Use when MEANT\nargument-hint: [a] [b]"),
  "key-twice": file("description: Old\ndescription: Use when MEANT"),
  "tab-indent": file("description: Use when MEANT\nmetadata:\n\tkind: a"),
  "dashes-joined": "---\ndescription: Use when MEANT---\n\n# Steps\n",
};

/** The host loses the description. */
export const LOST = {
  "no-frontmatter": "# Steps\n\nUse when MEANT\n",
  "empty-file": "",
  "blank-line-first": `\n${PLAIN}`,
  "title-first": `# Steps\n${PLAIN}`,
  "never-closed": "---\nname: a\ndescription: Use when MEANT\n\n# Steps\n",
  "plus-signs": '+++\ndescription = "Use when MEANT"\n+++\n',
  "cr-alone": PLAIN.replaceAll("\n", "\r").replace("Use", "\nUse"),
  "utf-16": utf16(PLAIN),
  "no-break-space": file("name: a\ndescription:\u00A0Use when MEANT"),
  "zero-width-space": `\u200B${PLAIN}`,
  "colour-codes": file("\x1b[32mdescription: Use when MEANT\x1b[0m"),
  "stray-character": file("+description: Use when MEANT"),
  "capital-key": file("Description: Use when MEANT"),
  "no-space": file("description:Use when MEANT"),
  "empty": file('description: ""\nsummary: MEANT'),
  "list": file("description:\n  - Use when MEANT"),
  "map": file("description:\n  Use when: MEANT"),
  "open-quote": file('description: "Use when MEANT'),
  "inner-quotes": file('description: "Use when "asked" and MEANT"'),
  "apostrophe": file("description: 'Use when it's MEANT'"),
  "backslash": file('description: "Use in C:\\Users when MEANT"'),
  "unindented-line": file("description: Use when MEANT\nand on this line"),
  "wrapped-colon": file("description: Use when MEANT\n  such as: this"),
  "block-beside-a-fault": file("description: >\n  Use when MEANT\nargument-hint: [a] [b]"),
  "fault-in-another-key": file('description: Use when MEANT\nlicense: "MIT'),
  "dashes-inside": file("description: Use --- when MEANT"),
};
