/** Writing a made-up session in the host's format, so that a sample goes through the real reader. */

import type { Origin, UsageEvent } from "../base/event.ts";
import { folderNameFor, subagentsFolder, transcriptsFolder } from "./folders.ts";

/** One call: an edit, a skill, or a command that printed something, exited with a code or was refused. */
export type ScriptedCall =
  | { edit: string }
  | { skill: string }
  | { command: string; output?: string; code?: number; refusal?: string };

export type Tokens = Pick<UsageEvent, "model" | "input" | "output" | "cacheRead" | "cacheWrite">;

const STEP_MS = 20_000;

/** The text of a transcript in which `steps` happen. A text among them is a prompt. */
export function writeTranscript(start: Origin, steps: readonly (ScriptedCall | string)[]): string {
  return steps.map((step, index) => {
    const origin = { ...start, at: start.at + index * STEP_MS };
    const id = `toolu_${start.session}_${index}`;
    if (typeof step === "string") return line(origin, "user", { content: step }, id);
    return callLine(origin, id, step) + resultLine(origin, id, step);
  }).join("");
}

/** Puts a transcript where the host would. `agentType` is for that of a subagent. */
export function saveTranscript(
  host: string,
  origin: Origin,
  text: string,
  agentType?: string,
): void {
  const main = `${transcriptsFolder(host)}/${folderNameFor(origin.cwd)}/${origin.session}.jsonl`;
  const path = origin.agent ? `${subagentsFolder(main)}/agent-${origin.agent}.jsonl` : main;
  Deno.mkdirSync(path.slice(0, path.lastIndexOf("/")), { recursive: true });
  Deno.writeTextFileSync(path, text);
  if (agentType) {
    Deno.writeTextFileSync(path.replace(/jsonl$/, "meta.json"), JSON.stringify({ agentType }));
  }
}

export function promptLine(origin: Origin, text: string): string {
  return line(origin, "user", { content: text });
}

export function callLine(origin: Origin, id: string, step: ScriptedCall, tokens?: Tokens): string {
  const use = "edit" in step
    ? { name: "Edit", input: { file_path: `${origin.cwd}/${step.edit}` } }
    : "skill" in step
    ? { name: "Skill", input: step }
    : { name: "Bash", input: { command: step.command } };
  const paidFor = tokens && {
    id: `msg_${id}`,
    model: tokens.model,
    usage: {
      input_tokens: tokens.input,
      cache_creation_input_tokens: tokens.cacheWrite,
      cache_read_input_tokens: tokens.cacheRead,
      output_tokens: tokens.output,
    },
  };
  return line(origin, "assistant", { content: [{ type: "tool_use", id, ...use }], ...paidFor });
}

export function resultLine(origin: Origin, id: string, step: ScriptedCall): string {
  return line(origin, "user", {
    content: [{ type: "tool_result", tool_use_id: id, ...resultOf(step) }],
  });
}

/** The result of a call that a hook stopped. */
export function deniedLine(origin: Origin, id: string, reason: string): string {
  const content = `PreToolUse:Bash hook error: ${reason}`;
  return line(origin, "user", {
    content: [{ type: "tool_result", tool_use_id: id, content, is_error: true }],
  });
}

function line(
  { session, agent, cwd, at }: Origin,
  role: string,
  message: object,
  uuid?: string,
): string {
  const record = {
    uuid,
    sessionId: session,
    agentId: agent || undefined,
    cwd,
    timestamp: new Date(at).toISOString(),
    type: role,
    message: { role, ...message },
  };
  return `${JSON.stringify(record)}\n`;
}

function resultOf(step: ScriptedCall): { content: string; is_error: boolean } {
  if ("edit" in step) return { content: "The file has been updated.", is_error: false };
  if ("skill" in step) return { content: `Launching skill: ${step.skill}`, is_error: false };
  const { output = "", code, refusal } = step;
  if (refusal) {
    const content =
      `The user doesn't want to proceed. To tell you how to proceed, the user said:\n${refusal}`;
    return { content, is_error: true };
  }
  return { content: code ? `Exit code ${code}\n${output}` : output, is_error: code !== undefined };
}
