import { TranscriptReader } from "../host/transcript.ts";

/** One use of a tool, with its result. */
export interface Call {
  /** The host's id for it. The copy in a forked session has the same one. */
  id: string;
  /** The id of the session. */
  session: string;
  /** A subagent's id, or "" for the main conversation. */
  agent: string;
  /** The working directory. */
  cwd: string;
  /** When it was made, in milliseconds since 1970. */
  at: number;
  /** The kind of tool. */
  kind: "shell" | "skill" | "mcp" | "edit" | "other";
  /** The tool's name, or the skill's for a skill call. */
  tool: string;
  /** The command of a shell call, the path of an edit, or the arguments of an MCP call as JSON. */
  input: string;
  /** `unfinished` covers interrupts, timeouts, cancellations and background work. */
  ending: "ok" | "failed" | "refused" | "unfinished";
  /** What it printed. For a refusal, only the reason that a person typed, if any. */
  output: string;
}

/**
 * The calls in the text of a transcript, in the order of their results. A line that cannot be read
 * is skipped, as is a call with no result yet. Secrets are not masked.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { readTranscript } from "@skill-compounder/compound";
 *
 * const calls = readTranscript(await Deno.readTextFile("monday.jsonl"));
 * const failed = calls.filter((call) => call.ending === "failed");
 *
 * assert.deepEqual(failed.map((call) => call.input), ["npm test"]);
 * ```
 */
export function readTranscript(text: string): Call[] {
  const calls: Call[] = [];
  const reader = new TranscriptReader({ session: "", agent: "", cwd: "", at: 0 }, (event) => {
    if (event.type !== "result") return;
    const { id = "", session, agent, cwd, at, kind, tool, input, ending, output } = event;
    calls.push({ id, session, agent, cwd, at, kind, tool, input, ending, output });
  });
  for (const line of text.replace(/^\uFEFF/, "").split("\n")) {
    reader.read({ raw: "", decode: () => line });
  }
  return calls;
}
