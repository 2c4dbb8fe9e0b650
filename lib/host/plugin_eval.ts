/** The cases that `claude plugin eval` reads: a folder with a prompt and graders for each. */

import { stringify } from "yaml";

/** What its free graders can tell. */
export type Grader =
  /** Whether the run made this file. One that was there from the start does not count. */
  | { created: string; wanted: boolean }
  /** That this file can be read at the end. */
  | { readable: string }
  | { says: string; wanted: boolean }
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
      path: `graders/${index + 1}-${fields.type}.md`,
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

/** The arguments that run `cases` from a skill's or plugin's folder, and publish nothing. */
export function pluginEvalArguments(cases: readonly PluginCase[]): string[] {
  return [
    ...["plugin", "eval", ".", "--no-publish"],
    ...cases.some(({ hasInput }) => hasInput) ? ["--scaffold"] : [],
    ...cases.some(({ works }) => works) ? ["--allow-tools", ...GATED_TOOLS] : [],
  ];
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
    return { type: "regex", pattern: "^", target: { source: "file", path: grader.readable } };
  }
  if ("says" in grader) {
    const match = grader.wanted ? "contains" : "not_contains";
    return { type: "regex", pattern: literally(grader.says), match };
  }
  // In a plugin, a skill is called by the plugin's name and its own.
  const input_match = `"skill"\\s*:\\s*"(?:[^"]*:)?${literally(grader.fires)}"`;
  const count = grader.wanted ? { min: 1 } : { min: 0, max: 0, arm: "both" };
  return { type: "tool_used", tool: "Skill", input_match, ...count };
}

/** Three hyphens in a row would end the frontmatter, even inside a value. */
function literally(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]|(?<=-)-/g, "\\$&").replaceAll("\n", "\\n");
}

function frontmatter(fields: object): string {
  return `---\n${stringify(fields, { lineWidth: 0 })}---\n`;
}
