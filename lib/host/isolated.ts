/** A headless session with tools, which sees one skill at most and nothing of the person's setup. */

import { rmdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { entryAt, unlessSystemError } from "../base/files/entries.ts";
import { asText, type JsonObject } from "../base/json.ts";
import { STREAM, type StreamedCall } from "./event_stream.ts";
import { findProgram } from "./program.ts";

export interface Isolation {
  /** Whether it may change its working directory, and run commands. */
  mayWrite: boolean;
  settingsFile: string;
  /** A folder beyond the working directory that it may use. */
  extraFolder?: string;
  plugin?: string;
  model?: string;
  dollars?: number;
}

/** What every session that compound starts is given. Not `--bare`, which loses a subscription. */
export const HEADLESS = [
  "--print",
  ...STREAM,
  "--setting-sources=",
  "--strict-mcp-config",
  "--no-session-persistence",
];

const READING_TOOLS = ["Read", "Glob", "Grep", "Skill"];
const WRITING_TOOLS = ["Write", "Edit", "Bash"];

export function isolationFlags(isolation: Isolation): string[] {
  const { mayWrite, settingsFile, extraFolder, plugin, model, dollars } = isolation;
  const chosen = Object.entries({
    "--settings": settingsFile,
    "--tools": [...READING_TOOLS, ...mayWrite ? WRITING_TOOLS : []].join(","),
    // To allow a file tool by name would allow it everywhere. The mode keeps it to the folders.
    "--allowedTools": mayWrite ? "Skill,Bash" : "Skill",
    "--permission-mode": mayWrite ? "acceptEdits" : "dontAsk",
    "--add-dir": extraFolder,
    "--plugin-dir": plugin,
    "--model": model,
    "--max-budget-usd": dollars?.toFixed(6),
  });
  return [
    // Not `--safe-mode`, which loses the skill.
    ...HEADLESS,
    ...chosen.flatMap(([flag, value]) => value === undefined ? [] : `${flag}=${value}`),
  ];
}

/** Every flag that a session may be given. */
export function neededFlags(): string[] {
  const all = { settingsFile: "", extraFolder: "", plugin: "", model: "", dollars: 1 };
  return isolationFlags({ ...all, mayWrite: true }).map((flag) => flag.replace(/=.*/, ""));
}

export function isolationSettings(mayWrite: boolean): JsonObject {
  return {
    disableAllHooks: true,
    disableBundledSkills: true,
    // The one bundled skill that the setting above leaves.
    skillOverrides: { "plugin-authoring": "off" },
    autoMemoryEnabled: false,
    ...mayWrite
      ? { sandbox: { enabled: true, allowUnsandboxedCommands: false } }
      : { disableSkillShellExecution: true },
  };
}

export function isolationVariables(
  workspace: string,
  { listsSkills }: { listsSkills: boolean },
): Record<string, string> {
  return {
    // Either keeps the host from sending along a file that the prompt names as `@path`. The second
    // takes the listing of skills away too.
    CLAUDE_CODE_DISABLE_FILE_MENTIONS: "1",
    ...listsSkills ? {} : { CLAUDE_CODE_DISABLE_ATTACHMENTS: "1" },
    CLAUDE_CODE_DISABLE_CLAUDE_MDS: "1",
    // It would describe any repository above the workspace, whatever git's own ceiling says.
    CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS: "1",
    // The host would wait for them for ever.
    CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1",
    DISABLE_AUTOUPDATER: "1",
    GIT_CEILING_DIRECTORIES: dirname(workspace),
  };
}

/** Whether the host has what it needs to confine commands. Without it, it runs them as they are. */
export function hasSandbox(): boolean {
  if (Deno.build.os !== "linux") return Deno.build.os === "darwin";
  return ["bwrap", "socat"].every(findProgram);
}

/** What the host said if its sandbox, and not the command, failed. */
export function sandboxFailure(calls: readonly StreamedCall[]): string | undefined {
  const pattern = /^(?:Exit code \d+\n)?((?:Sandbox is enabled but|bwrap:|sandbox-exec:) .*)/;
  return calls.map(({ tool, error = "" }) => tool === "Bash" && pattern.exec(error)?.[1])
    .find(asText) || undefined;
}

/** Until it is disposed, the sandbox may keep its empty folders in `workspace`. */
export function sandboxFolders(workspace: string): Disposable {
  const folders = [".claude/.cc-writes", ".claude"].map((name) => join(workspace, name))
    .filter((folder) => !unlessSystemError(() => entryAt(folder)));
  return {
    [Symbol.dispose](): void {
      // The model may have put a link in their way, or files of its own inside.
      for (const folder of folders) {
        unlessSystemError(() => Deno.realPathSync(folder) === folder && rmdirSync(folder));
      }
    },
  };
}

/** Makes a plugin in `root` of a skill's folder, which is moved. Returns where it is now. */
export function intoPlugin(root: string, name: string, folder: string): string {
  const moved = join(root, "skills", name);
  Deno.mkdirSync(dirname(moved), { recursive: true });
  Deno.renameSync(folder, moved);
  Deno.mkdirSync(join(root, ".claude-plugin"));
  Deno.writeTextFileSync(join(root, ".claude-plugin", "plugin.json"), JSON.stringify({ name }));
  return moved;
}

/** The skills that the model chose, in order and without a namespace. `own` is in `intoPlugin`. */
export function skillsFired(calls: readonly StreamedCall[], own?: string): string[] {
  const fired = calls.filter(({ tool }) => tool === "Skill").flatMap(({ input, error }) => {
    const name = String(input.skill).trim().replace(/^\//, "");
    // The namespace is of our making: installed, the skill would have answered to its bare name.
    if (error) return name === own && error.includes(`Did you mean ${own}:`) ? name : [];
    // The plugin holds one skill, which may also be called by the name in its frontmatter.
    return own && name.startsWith(`${own}:`) ? own : name.replace(/^.*:/, "");
  });
  return [...new Set(fired)];
}

/** A skill's text as the host would hand it to the model. */
export function withSkillFolder(text: string, folder: string): string {
  return text.replaceAll("${CLAUDE_SKILL_DIR}", () => folder);
}
