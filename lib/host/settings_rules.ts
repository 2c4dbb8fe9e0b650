/** Putting our allow rules into the text of the host's settings, and taking them out again. */

import { appendItem, removeValue } from "../base/files/json_text.ts";
import { asObject } from "../base/json.ts";
import { parseSettings } from "./settings_parse.ts";

/**
 * What the agent may run unasked. With `:*` a command takes any arguments, so inside a session it
 * must itself keep to the session's project, take no file's name, and keep no words but its own.
 */
const AGENT_COMMANDS = [
  "queue list:*",
  "queue accept:*",
  "lesson list:*",
  "lesson show:*",
  "lesson why:*",
  "report",
  "report --json",
  "forge step:*",
  "forge round:*",
  "forge apply:*",
  "forge verdict:*",
];

/** What earlier versions allowed besides. An update takes these out. */
const FORMER_COMMANDS = String
  .raw`(?:forge (?:start|escalate|list|show|pending|fail)|skill check):\*`;

const ALLOW = ["permissions", "allow"];
const COMMANDS = [...AGENT_COMMANDS.map((each) => RegExp.escape(each)), FORMER_COMMANDS].join("|");
const OUR_FORM = new RegExp(String.raw`^Bash\((?:.*[/\\])?compound'? (?:${COMMANDS})\)$`, "s");

/** The rules that allow the agent's commands, for a launcher that is spelled as `word`. */
export function allowRules(word: string): string[] {
  // Before `:*` stands a literal prefix. In any other rule, a `*` in the path would be a wildcard.
  return AGENT_COMMANDS.filter((command) => command.endsWith(":*") || !word.includes("*"))
    .map((command) => `Bash(${word.replace(/[\\()]/g, "\\$&")} ${command})`);
}

/**
 * `text` with the `wanted` rules, and no other rule of ours. A rule has no room for a marker, so
 * `original`, the file without anything of ours, tells which ones the person wrote.
 */
export function withRules(
  text: string,
  wanted: readonly string[],
  original: string,
  file: string,
): string {
  for (const rule of wanted) {
    if (!rulesIn(text, file).includes(rule)) text = appendItem(text, ALLOW, rule);
  }
  const kept = [...wanted, ...rulesIn(original, file)];
  const isSpare = (rule: unknown): boolean =>
    typeof rule === "string" && OUR_FORM.test(rule) && !kept.includes(rule);
  for (;;) {
    const index = rulesIn(text, file).findLastIndex(isSpare);
    if (index < 0) return text;
    text = removeValue(text, [...ALLOW, index], original);
  }
}

/** `text` with only those of our rules that are for the `groups` of commands, such as `queue`. */
export function withRulesOnlyFor(
  groups: readonly string[],
  text: string,
  original: string,
  file: string,
): string {
  const isKept = (rule: unknown): rule is string =>
    groups.includes(/ (\w+) \w+:\*\)$/.exec(String(rule))?.[1] ?? "");
  return withRules(text, rulesIn(text, file).filter(isKept), original, file);
}

function rulesIn(text: string, file: string): unknown[] {
  const { allow } = asObject(asObject(parseSettings(text, file)).permissions);
  return Array.isArray(allow) ? allow : [];
}
