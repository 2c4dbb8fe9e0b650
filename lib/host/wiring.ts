/** Which hook the host runs for which event, and with what rights. */

import { CLAIM_MODEL, CLAIM_PROMPT } from "./claim_prompt.ts";

/** A hook, by the name of its entry point in `hooks/` and of its bundle. */
export type HookName = "call" | "session" | "review" | "gates";

/** One entry of the host's settings. */
export interface Wire {
  hook: HookName;
  event: string;
  /** The tools that it is for, on an event that has tools. */
  matcher?: string;
  /** A permission rule that the call must match too. The host then starts no process for others. */
  if?: string;
  /** In seconds. A hook needs well under one, so this only frees the host from a stuck one. */
  timeout: number;
}

/** An entry that the host answers by asking a model, with no program of ours. */
export interface PromptWire extends Omit<Wire, "hook"> {
  hook: "claim-model";
  prompt: string;
  model: string;
}

export const SWITCH_NAMES = ["review", "gates", "claimModel"] as const;

/** Names an entry that is wired only while a setting asks for it. */
export type Switch = (typeof SWITCH_NAMES)[number];

/** For each hook, the files beside its bundle that it cannot start without. */
export type HookChunks = Record<HookName, readonly string[]>;

/** What the hooks' script needs to know about the install. */
export interface HookSetup {
  /** The name of the folder in `app` with the bundles and Deno. */
  release: string;
  chunks?: HookChunks;
  /** The shell word that runs the CLI, for the commands that a hook offers to the agent. */
  command?: string;
  /** Keeps every hook's reading to the state directory. */
  stateOnly?: boolean;
  /** Runs the compiled hooks in place of the bundles. */
  compile?: boolean;
  /** The optional entries that are on. */
  switches?: readonly Switch[];
}

/** The person's own settings, inside the host's directory. No other settings are ever wired. */
export const SETTINGS_FILE = "settings.json";

export const SHELLS = ["Bash", "PowerShell"];
export const EDITS = ["Edit", "MultiEdit", "Write", "NotebookEdit"];
const CALLS = exactly([...SHELLS, "Skill", "mcp__.*", ...EDITS]);

// `git commit *` would miss `git -C . commit`, `/usr/bin/git commit` and `bash -c 'git commit'`.
// Whatever the rule, the host also runs the hook for a command whose words it cannot foresee.
const COMMITS = "Bash(*git *commit*)";

/**
 * Only events that every host since 2.0.56 knows, whichever is installed: an older one drops all of
 * a settings file over an event that it does not know, and the file may be synced to such a host.
 */
export const WIRING: readonly Wire[] = [
  { hook: "session", event: "SessionStart", timeout: 10 },
  { hook: "call", event: "UserPromptSubmit", timeout: 5 },
  { hook: "call", event: "PreToolUse", matcher: CALLS, timeout: 5 },
  { hook: "session", event: "PreToolUse", matcher: exactly(["Bash"]), if: COMMITS, timeout: 10 },
  { hook: "call", event: "PostToolUse", matcher: CALLS, timeout: 5 },
  { hook: "call", event: "PostToolUseFailure", matcher: CALLS, timeout: 5 },
  { hook: "session", event: "Stop", timeout: 10 },
  { hook: "session", event: "PreCompact", timeout: 10 },
  { hook: "session", event: "SessionEnd", timeout: 10 },
];

export const SWITCHED_WIRING: Record<Switch, Wire | PromptWire> = {
  review: { hook: "review", event: "SessionEnd", timeout: 10 },
  // No `if`: it takes one rule, and these gates look at pushes, clones, `gh` and three edit tools.
  gates: {
    hook: "gates",
    event: "PreToolUse",
    matcher: exactly(["Bash", "Edit", "MultiEdit", "Write"]),
    timeout: 15,
  },
  claimModel: {
    hook: "claim-model",
    event: "Stop",
    prompt: CLAIM_PROMPT,
    model: CLAIM_MODEL,
    timeout: 30,
  },
};

/** The entries of an install: those that are always there, and any that was switched on. */
export function wiringOf({ switches = [] }: Pick<HookSetup, "switches">): (Wire | PromptWire)[] {
  return [...WIRING, ...switches.map((name) => SWITCHED_WIRING[name])];
}

const ENVIRONMENT = ["--allow-env=COMPOUND_*,CLAUDE_*", "--ignore-env"];

/** Deno's permissions for each hook. `.` is the state directory, whose path may hold a comma. */
const PERMISSIONS: Record<HookName, readonly string[]> = {
  call: ["-R=.", "-W=.", ...ENVIRONMENT],
  session: ["-R", "-W=.", ...ENVIRONMENT],
  // It starts a program, and the right to do that is every right.
  review: ["-A"],
  // Naming `git` and `gh` would limit nothing, and Deno refuses such a list under LD_LIBRARY_PATH.
  gates: ["-R", "-W=.", "--allow-run", "--allow-env"],
};

/** The hooks that every install wires. Only these are ever compiled. */
export const HOOK_NAMES: readonly HookName[] = ["call", "session"];

export function permissionsOf(hook: HookName, { stateOnly = false } = {}): string[] {
  return PERMISSIONS[hook].map((flag) => stateOnly && flag === "-R" ? "-R=." : flag);
}

/**
 * The session hook's bundle with its imports on demand spelled out. Deno then reads all their files
 * at each start, but needs no permission for that, and can compile them in.
 */
export const WHOLE_SESSION = "session_whole.js";

export function bundleOf(hook: HookName, { stateOnly = false, compile = false } = {}): string {
  return hook === "session" && (stateOnly || compile) ? WHOLE_SESSION : `${hook}.js`;
}

/** The file name of a compiled hook. Its permissions are built in, so the name tells them. */
export function compiledName(hook: HookName, { stateOnly = false } = {}): string {
  return `${hook}-hook${stateOnly ? "-state-only" : ""}`;
}

/** Starts the comment that ends each of our commands. The host drops keys that it does not know. */
export const MARKER = "#compound:";

/** A payload that a hook answers with its version, and does not record. */
export const PROBE = '{"hook_event_name":"CompoundProbe"}';

export function probeAnswer(version: string): string {
  return JSON.stringify({ compound: version });
}

/** What the host's settings hold for a wire. `commandFor` gives the line that starts its hook. */
export function handlerOf(wire: Wire | PromptWire, commandFor: (wire: Wire) => string): object {
  const { hook, timeout } = wire;
  if ("prompt" in wire) {
    const prompt = `${wire.prompt} ${MARKER}${hook}`;
    return { type: "prompt", prompt, model: wire.model, timeout };
  }
  return {
    type: "command",
    ...wire.if && { if: wire.if },
    command: commandFor(wire),
    timeout,
  };
}

/** The hook that a command or prompt is marked with, perhaps by another version. Undefined if not ours. */
export function markedHook(command: string): string | undefined {
  return new RegExp(` ${MARKER}([a-z-]+)$`).exec(command)?.[1];
}

/** `text` as one word of a POSIX shell, which expands nothing in it. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

function exactly(tools: readonly string[]): string {
  return `^(${tools.join("|")})$`;
}
