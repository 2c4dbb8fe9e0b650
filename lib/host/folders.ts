/** Where the host keeps things. */

import { ancestors, lastSegment, parentOf, toForwardSlashes } from "../base/paths.ts";

/** Where a checkout keeps its lesson files, beside the host's own. */
export const LESSON_FOLDER = ".claude/lessons";

const LONGEST_NAME = 200;

/** The name of the folder under `projects/` for sessions launched in `directory`. */
export function folderNameFor(directory: string): string {
  const name = directory.replace(/[^A-Za-z0-9]/g, "-");
  if (name.length <= LONGEST_NAME) return name;
  // The host ends a name that it has cut with this hash of the path's UTF-16 units.
  const hash = directory.split("").reduce((sum, unit) => (sum * 31 + unit.charCodeAt(0)) | 0, 0);
  return `${name.slice(0, LONGEST_NAME)}-${Math.abs(hash).toString(36)}`;
}

export function transcriptsFolder(host: string): string {
  return `${host}/projects`;
}

/** A project's memory folder, unless the settings name another. */
export function memoryFolder(host: string, project: string): string {
  return `${transcriptsFolder(host)}/${folderNameFor(project)}/memory`;
}

/** The folder that holds the transcripts of a session's subagents. */
export function subagentsFolder(transcript: string): string {
  return transcript.replace(/\.jsonl$/, "/subagents");
}

/** The session that a transcript belongs to, judging by its path alone. */
export function sessionOfPath(transcript: string): string {
  return /([^/]+)\/subagents\//.exec(transcript)?.[1] ??
    lastSegment(transcript).replace(/\.jsonl$/, "");
}

/** Where a session was launched. A subagent or a resumed session may begin below that. */
export function launchDirectory(transcript: string, firstCwd: string): string {
  const folder = lastSegment(parentOf(transcript.replace(/\/subagents\/.*/, "")));
  return ancestors(firstCwd).find((directory) => folderNameFor(directory) === folder) ?? firstCwd;
}

/** The instruction files that the host loads for a project or for the user, the usual one first. */
export function instructionFiles(scope: "project" | "global", directory: string): string[] {
  const own = `${directory}/CLAUDE.md`;
  return scope === "global" ? [own] : [own, `${directory}/.claude/CLAUDE.md`];
}

/** Our own always-loaded file. A new `CLAUDE.md` would stop the host from loading `AGENTS.md`. */
export function ruleFile(scope: "project" | "global", directory: string): string {
  return `${directory}${scope === "global" ? "" : "/.claude"}/rules/compound.md`;
}

/** The session whose agent is running this process, if one is. */
export function callingSession(): string | undefined {
  return Deno.env.get("CLAUDE_CODE_SESSION_ID") || (Deno.env.get("CLAUDECODE") ? "" : undefined);
}

/** Where the session of this hook was launched. A hook's own directory follows the agent's `cd`. */
export function sessionDirectory(): string | undefined {
  return toForwardSlashes(Deno.env.get("CLAUDE_PROJECT_DIR") ?? "") || undefined;
}
