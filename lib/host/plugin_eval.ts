/** The cases that `claude plugin eval` reads: a folder with a prompt and graders for each. */

import { dirname, join, relative, resolve } from "node:path";
import { stringify } from "yaml";
import { entryAt } from "../base/files/entries.ts";
import { PLUGIN_PATHS } from "./plugin.ts";

/** What its free graders can tell. */
export type Grader =
  /** Whether the run made this file. One that was there from the start does not count. */
  | { created: string; wanted: boolean }
  /** That this file can be read at the end, and perhaps that it matches a pattern. */
  | { readable: string; pattern?: string }
  | { says: string; wanted: boolean }
  /** Whether the text of some Bash call has these words in it. */
  | { runs: string; wanted: boolean }
  | { fires: string; wanted: boolean };

export interface PluginCase {
  name: string;
  prompt: string;
  tags: string[];
  runs: number;
  /** Whether the task may change files and run commands. */
  works: boolean;
  /** Whether `input/` in the case's folder is to be copied into the workspace. */
  hasInput: boolean;
  graders: Grader[];
}

/** How to run some cases, and publish nothing. */
export interface Invocation {
  /** The skill or plugin under test, where `claude` is to be started. Null if there is none. */
  plugin: string | null;
  arguments: string[];
  /** The tasks would be allowed commands, but the host grants those only inside a sandbox. */
  lacks_shell: boolean;
}

const FREE_TOOLS = ["Read", "Glob", "Grep", "Skill"];
/** The host grants these only if its own command line does too. */
const GATED_TOOLS = ["Write", "Edit", "Bash"];
/** Its default of 10 would cut real tasks short. */
const MAX_TURNS = 50;

const SCAFFOLD = '#!/usr/bin/env bash\nset -eu\ncp -R "$(dirname "$0")/input/." .\n';

/** The files of one case, by their paths in its folder. */
export function pluginCaseFiles(one: PluginCase): { path: string; text: string }[] {
  const { name, prompt, tags, runs, works, hasInput, graders } = one;
  const allowed_tools = [...FREE_TOOLS, ...works ? GATED_TOOLS : []];
  const header = frontmatter({ name, tags, runs, max_turns: MAX_TURNS, allowed_tools });
  const context = { scaffold_script: "scaffold.sh" };
  return [
    { path: "prompt.md", text: `${header}\n${prompt}\n` },
    ...graders.map(fieldsOf).map((fields, index) => ({
      path: `graders/${ordinal(index, graders)}-${fields.type}.md`,
      text: frontmatter(fields),
    })),
    ...hasInput
      ? [
        { path: "case.yaml", text: stringify({ schema_version: "1.1", name, context }) },
        { path: context.scaffold_script, text: SCAFFOLD },
      ]
      : [],
  ];
}

export function pluginEvalInvocation(
  cases: readonly PluginCase[],
  folder: string,
  sandboxed: boolean,
): Invocation {
  const place = resolve(folder);
  const plugin = pluginAround(place);
  const works = cases.some(({ works }) => works);
  return {
    plugin,
    arguments: [
      ...["plugin", "eval", ".", "--no-publish"],
      ...["--eval-dir", relative(plugin ?? dirname(place), place).replaceAll("\\", "/")],
      ...cases.some(({ hasInput }) => hasInput) ? ["--scaffold"] : [],
      ...works ? ["--allow-tools", ...GATED_TOOLS.filter((it) => sandboxed || it !== "Bash")] : [],
    ],
    lacks_shell: works && !sandboxed,
  };
}

/** The host takes a bare skill for a plugin too. */
function pluginAround(path: string): string | null {
  const parent = dirname(path);
  if (parent === path) return null;
  const isPlugin = ["SKILL.md", PLUGIN_PATHS.manifest].some((name) => entryAt(join(parent, name)));
  return isPlugin ? parent : pluginAround(parent);
}

/** The host goes through cases and graders in the order of their names. */
export function ordinal(index: number, among: readonly unknown[]): string {
  return String(index + 1).padStart(String(among.length).length, "0");
}

/** A grader of created files takes a glob. */
export function isLiteralPath(path: string): boolean {
  return !/[*?[\]{}]/.test(path);
}

function fieldsOf(grader: Grader): { type: string; [field: string]: unknown } {
  if ("created" in grader) {
    return { type: "file_exists", path: grader.created, exists: grader.wanted };
  }
  if ("readable" in grader) {
    const { readable: path, pattern = "^" } = grader;
    return { type: "regex", pattern, target: { source: "file", path } };
  }
  if ("says" in grader) {
    const match = grader.wanted ? "contains" : "not_contains";
    return { type: "regex", pattern: escapePattern(grader.says), match };
  }
  const count = grader.wanted ? { min: 1 } : { min: 0, max: 0, arm: "both" };
  if ("runs" in grader) {
    // The pattern is matched against the call's input as JSON.
    const input_match = escapePattern(JSON.stringify(grader.runs).slice(1, -1));
    return { type: "tool_used", tool: "Bash", input_match, ...count };
  }
  // In a plugin, a skill is called by the plugin's name and its own.
  const input_match = `"skill"\\s*:\\s*"(?:[^"]*:)?${escapePattern(grader.fires)}"`;
  return { type: "tool_used", tool: "Skill", input_match, ...count };
}

/** Three hyphens in a row would end the frontmatter, even inside a value. */
export function escapePattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]|(?<=-)-/g, "\\$&").replaceAll("\n", "\\n");
}

function frontmatter(fields: object): string {
  return `---\n${stringify(fields, { lineWidth: 0 })}---\n`;
}
