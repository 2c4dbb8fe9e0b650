/** Putting our allow rules into the text of the host's settings, and taking them out again. */

import { appendItem, removeValue } from "../base/files/json_text.ts";
import { asObject } from "../base/json.ts";
import { parseSettings } from "./settings_parse.ts";

/**
 * The commands that the agent runs by itself. The host would otherwise ask about each. None of them
 * installs a skill or spends money.
 */
const AGENT_COMMANDS = [
  "queue list",
  "queue accept",
  ...["start", "step", "round", "escalate", "list", "show", "pending", "apply", "verdict", "fail"]
    .map((verb) => `forge ${verb}`),
  "skill check",
];

const ALLOW = ["permissions", "allow"];
const OUR_FORM = new RegExp(
  String.raw`^Bash\((?:.*[/\\])?compound'? (?:${AGENT_COMMANDS.join("|")}):\*\)$`,
  "s",
);

/** The rules that allow the agent's commands, for a launcher that is spelled as `word`. */
export function allowRules(word: string): string[] {
  // Before `:*` stands a literal prefix, so a `*` in a path is no wildcard.
  return AGENT_COMMANDS.map((command) => `Bash(${word.replace(/[\\()]/g, "\\$&")} ${command}:*)`);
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

/** `text` with only those of our rules that are for the queue. */
export function withQueueRulesOnly(text: string, original: string, file: string): string {
  const isForQueue = (rule: unknown): rule is string => / queue \w+:\*\)$/.test(String(rule));
  return withRules(text, rulesIn(text, file).filter(isForQueue), original, file);
}

function rulesIn(text: string, file: string): unknown[] {
  const { allow } = asObject(asObject(parseSettings(text, file)).permissions);
  return Array.isArray(allow) ? allow : [];
}
