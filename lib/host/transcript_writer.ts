/** Writing a made-up session in the host's format, so that the sample goes through the real reader. */

import type { Origin } from "../event.ts";

/** One call: an edit, or a command that printed something, exited with a code or was refused. */
export type Step =
  | { edit: string }
  | { command: string; output?: string; code?: number; refusal?: string };

const STEP_MS = 20_000;

/** The text of a transcript in which `steps` happen. */
export function writeTranscript({ session, cwd, at }: Origin, steps: readonly Step[]): string {
  return steps.flatMap((step, index) => {
    const id = `toolu_${session}_${index}`;
    const common = {
      sessionId: session,
      cwd,
      timestamp: new Date(at + index * STEP_MS).toISOString(),
    };
    const use = "edit" in step
      ? { name: "Edit", input: { file_path: `${cwd}/${step.edit}` } }
      : { name: "Bash", input: { command: step.command } };
    const result = { type: "tool_result", tool_use_id: id, ...resultOf(step) };
    return [
      {
        ...common,
        type: "assistant",
        message: { role: "assistant", content: [{ type: "tool_use", id, ...use }] },
      },
      { ...common, type: "user", message: { role: "user", content: [result] } },
    ];
  }).map((record) => `${JSON.stringify(record)}\n`).join("");
}

function resultOf(step: Step): { content: string; is_error: boolean } {
  if ("edit" in step) return { content: "The file has been updated.", is_error: false };
  const { output = "", code, refusal } = step;
  if (refusal) {
    const content =
      `The user doesn't want to proceed. To tell you how to proceed, the user said:\n${refusal}`;
    return { content, is_error: true };
  }
  return { content: code ? `Exit code ${code}\n${output}` : output, is_error: code !== undefined };
}
