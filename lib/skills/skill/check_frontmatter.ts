/** The faults of a SKILL.md that show in its text alone. */

import { nearest } from "../../base/nearest.ts";
import { type Frontmatter, splitFrontmatter } from "../../host/frontmatter.ts";
import { descriptionIn, SKILL_KEYS } from "../../host/skill_fields.ts";
import { type Finding, lineAt } from "./finding.ts";
import { SKILL_FILE } from "./tree.ts";

const LONGEST_DESCRIPTION = 500;
const MOST_BODY_LINES = 500;
/** Frontmatter as its author sees it, and as other tools read it. */
const FENCED = /^\uFEFF?---\s*\n([^]*?)^---[ \t]*$/m;
/** What comes along with text that is copied from a web page or a terminal. */
const UNSEEN = /(?!^\uFEFF| )[\p{Zs}\p{Cf}]|\p{Cc}\[[\d;]*m/gu;

type Fault = [rule: string, message: string, remedy: string, line?: number];

/** Its errors are exactly the cases in which the host loses a description or cuts the fields short. */
export function checkFrontmatter(text: string, folderName: string): Finding[] {
  const frontmatter = splitFrontmatter(text);
  const loss = lossIn(text, frontmatter);
  if (loss) return [finding("error", unseenCause(text) ?? loss)];
  return [...warningsOn(text, frontmatter, folderName)].map((said) => finding("warning", said));
}

function finding(level: Finding["level"], [rule, message, remedy, line]: Fault): Finding {
  return { level, rule, file: SKILL_FILE, line, message, remedy };
}

function lossIn(text: string, { reading, fault, fields, yaml }: Frontmatter): Fault | undefined {
  if (reading === "absent") return ["frontmatter", ...whyAbsent(text), 1];
  const fenced = FENCED.exec(text)?.[1]?.replaceAll("\r\n", "\n") ?? "";
  const cutOff = fenced.slice(yaml.length).replace(/^[-\s]+/, "");
  if (/\S[ \t]*$/.test(yaml.split("\n").at(-1)!) && cutOff) {
    return [
      "frontmatter",
      "Claude Code ends the frontmatter at these three dashes, and loses the rest",
      "Write fewer dashes",
      lineAt(text, text.indexOf("---", text.indexOf("\n"))),
    ];
  }
  if (reading === "broken") {
    return [
      "frontmatter",
      `Claude Code cannot parse the frontmatter, and drops every field (${fault?.reason})`,
      'Put the value in "double quotes", or indent it under a line that ends in >-',
      fault?.line,
    ];
  }
  if (descriptionIn(fields) !== undefined) return undefined;
  const misspelt = Object.keys(fields).find((key) =>
    key !== "description" && nearest(key.toLowerCase(), ["description"])
  );
  if (misspelt) {
    const message = `There is no description: Claude Code does not take "${misspelt}" for one`;
    return ["description", message, "Spell it `description:`", lineOfKey(text, misspelt)];
  }
  const line = lineOfKey(text, "description");
  return fields.description && typeof fields.description === "object"
    ? ["description", "The description is a list or a map, not text", "Put it in quotes", line]
    : [
      "description",
      "There is no description, so the model has nothing to choose the skill by",
      "Add a line such as `description: Use when ...`",
      line,
    ];
}

/** Blames such characters only if the frontmatter would be whole without them. */
function unseenCause(text: string): Fault | undefined {
  const cleaned = text.replace(UNSEEN, (found) => /\p{Zs}/u.test(found) ? " " : "");
  if (lossIn(cleaned, splitFrontmatter(cleaned))) return undefined;
  const at = text.search(UNSEEN);
  const code = text.codePointAt(at)!.toString(16).toUpperCase().padStart(4, "0");
  const message =
    `A character that does not show, U+${code}, makes Claude Code lose the description`;
  return ["encoding", message, "Type the line again, with plain spaces", lineAt(text, at)];
}

function whyAbsent(text: string): [message: string, remedy: string] {
  if (text.includes("\0")) return ["Claude Code cannot read this encoding", "Save it as UTF-8"];
  if (/^\uFEFF?---\r(?!\n)/.test(text)) {
    return ["Its lines end in CR alone, which Claude Code does not read", "Save it with LF"];
  }
  if (/^\uFEFF?---\s*\n/.test(text)) {
    return ["The frontmatter never ends", "Close it with a line of `---`"];
  }
  return /^---\s*\n[\w-]+:/m.test(text)
    ? ["The frontmatter is not at the very top", "Remove all that comes before the first `---`"]
    : ["There is no frontmatter", "Begin with `---`, a `description:` line, and `---` again"];
}

function* warningsOn(text: string, frontmatter: Frontmatter, folderName: string): Generator<Fault> {
  const { fields, fault, body, yaml, reading } = frontmatter;
  if (fault) {
    const message = `Claude Code forgives this YAML, but other tools will not (${fault.reason})`;
    yield ["yaml", message, "Quote the value, indent with spaces, and give a key once", fault.line];
  }
  if (!FENCED.test(text)) {
    yield ["yaml", "Only Claude Code finds the frontmatter's end", "Give `---` a line of its own"];
  }

  const line = lineOfKey(text, "description");
  const { length } = [...descriptionIn(fields) ?? ""];
  if (length > LONGEST_DESCRIPTION) {
    const message = `The description has ${length} characters, and all skills share one budget`;
    yield ["description-length", message, `Cut it to ${LONGEST_DESCRIPTION}`, line];
  }
  if (typeof fields.description !== "string") {
    yield ["description", "The description is not text", "Say when to use the skill", line];
  } else if (reading === "sound" && /^description: +(?:[!&]|[^"'|>\s].* #)/m.test(yaml)) {
    const message = "YAML drops a part of the description, as a comment, tag or anchor";
    yield ["description", message, "Put it in quotes", line];
  }
  if (text.includes("\uFFFD")) {
    const place = lineAt(text, text.indexOf("\uFFFD"));
    yield ["encoding", "A character here is not UTF-8", "Save the file as UTF-8", place];
  }

  if (fields.name !== undefined && String(fields.name) !== folderName) {
    const message = `The name ${JSON.stringify(fields.name)} is not the folder's, "${folderName}"`;
    yield ["name", message, "Make them the same: the folder's is listed", lineOfKey(text, "name")];
  }
  for (const key of Object.keys(fields).filter((key) => !SKILL_KEYS.includes(key))) {
    const guess = nearest(key, SKILL_KEYS);
    const remedy = guess ? `Did you mean ${guess}?` : "Remove it, or move it under `metadata:`";
    yield ["unknown-key", `"${key}" is not a key of skills`, remedy, lineOfKey(text, key)];
  }
  const lines = body.trimEnd().split("\n").length;
  if (lines > MOST_BODY_LINES) {
    const remedy = `Keep ${MOST_BODY_LINES} at most, and move detail to references/`;
    yield ["body-length", `The body has ${lines} lines`, remedy];
  }
}

function lineOfKey(text: string, key: string): number | undefined {
  return text.split("\n").findIndex((line) => line.startsWith(`${key}:`)) + 1 || undefined;
}
