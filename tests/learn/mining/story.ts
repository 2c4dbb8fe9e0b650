/** Short runs of calls, mined by way of a transcript as a real history is. */

import type { Event } from "../../../lib/base/event.ts";
import { TranscriptReader } from "../../../lib/host/transcript.ts";
import type { PlacedCall } from "../../../lib/learn/history/calls.ts";
import { indexCall } from "../../../lib/learn/history/index_call.ts";
import type { Evidence } from "../../../lib/learn/mining/evidence.ts";
import { findEvidence } from "../../../lib/learn/sources/sources.ts";
import { type Transcript, transcript } from "../../support/transcripts.ts";

export const ROOT = "/work/app";

export type Step = (told: Transcript) => Transcript;

export interface Story {
  name: string;
  calls: Step[];
  /** The text of the one candidate that it makes, if it makes one. */
  lesson?: string;
}

type Output = string | string[];

function textOf(output: Output): string {
  return [output].flat().join("\n");
}

export function works(command: string, output: Output = ""): Step {
  return (told) => told.bash(command, textOf(output));
}

export function fails(command: string, error: Output, code = 1): Step {
  return (told) => told.fails(command, textOf(error), code);
}

/** A command that the host ended with a message of its own. */
export function stopped(command: string, content: string): Step {
  return (told) => told.tool("Bash", { command }, { content, isError: true });
}

export function edit(path: string): Step {
  return (told) => told.edit(path);
}

/** A call of an MCP tool, which fails if there is an `error`. */
export function mcp(tool: string, input: Record<string, unknown>, error?: string): Step {
  return (told) => told.tool(tool, input, { content: error ?? "", isError: error !== undefined });
}

export function skill(name: string, error?: string): Step {
  return mcp("Skill", { skill: name }, error);
}

/** What the index keeps of some steps. */
export function indexed(...steps: Step[]): PlacedCall[] {
  const events: Event[] = [];
  const origin = { session: "", agent: "", cwd: ROOT, at: 0 };
  const reader = new TranscriptReader(origin, (event) => events.push(event));
  const told = steps.reduce((sofar, step) => step(sofar), transcript({ cwd: ROOT }));
  for (const line of String(told).split("\n")) reader.read({ raw: "", decode: () => line });
  return events
    .flatMap((event) => event.type === "result" ? indexCall(event) ?? [] : [])
    .map((call) => ({ ...call, id: call.id!, root: ROOT, project: ROOT }));
}

export function evidenceIn(...steps: Step[]): Evidence[] {
  return findEvidence(indexed(...steps));
}

export function lessonsIn(...steps: Step[]): string[] {
  return evidenceIn(...steps).map(({ proposal }) => proposal.text);
}
