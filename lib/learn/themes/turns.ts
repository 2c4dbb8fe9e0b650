/** Tying each prompt to the calls before it and after it. */

import type { Call, TypedEvent } from "../../base/event.ts";
import { maskPrompt } from "../../base/secrets.ts";
import { printable } from "../../base/text.ts";
import { MAX_CALLS_BEFORE, MAX_TURN_CALLS, type Prompt } from "./method/prompt.ts";
import { stepsOfCall } from "./method/steps.ts";
import type { PlacedPrompt } from "./prompts.ts";

/** The main conversation's calls around a prompt. */
export interface Turn<Made> {
  /** The last few since the turn before began. */
  before: Made[];
  /** All up to the next turn. A message in the middle of a turn, or a refusal, does not end it. */
  after: Made[];
}

const REMEMBERED_COMMANDS = 5000;
let stepsByCommand = new Map<string, string[]>();

/** A typed text as it may be stored, with no steps yet. */
export function toPrompt(event: TypedEvent, project: string): PlacedPrompt {
  const { id, session, at, source, skill, interrupted } = event;
  // A skill's arguments join no theme, so there is no reason to keep them.
  const text = skill ? "" : maskPrompt(printable(event.text));
  return { id, session, project, at, source, skill, interrupted, text, steps: [], before: [] };
}

/** The turn of each of one session's prompts, which must be oldest first. */
export function turnsOf<Made extends Call>(
  prompts: readonly Prompt[],
  calls: readonly Made[],
): Turn<Made>[] {
  const main = calls.filter(({ agent }) => agent === "").sort((a, b) => a.at - b.at);
  let next = 0;
  const starts = prompts.map(({ at }) => {
    while (next < main.length && main[next]!.at < at) next++;
    return next;
  });
  let turnStart = 0;
  let nextTurn = 0;
  return prompts.map(({ source }, index) => {
    while (nextTurn <= index || (prompts[nextTurn]?.source ?? "turn") !== "turn") nextTurn++;
    const start = starts[index]!;
    const before = main.slice(Math.max(turnStart, start - MAX_CALLS_BEFORE), start);
    if (source === "turn") turnStart = start;
    return { before, after: main.slice(start, starts[nextTurn]) };
  });
}

/** Gives each of one session's prompts, which must be oldest first, the steps around it. */
export function addSteps(prompts: readonly Prompt[], calls: readonly Call[]): void {
  turnsOf(prompts, calls).forEach(({ before, after }, index) => {
    const prompt = prompts[index]!;
    // A call of a skill joins no theme, so its calls need no parsing.
    if (prompt.skill) return;
    prompt.before = distinctSteps(before);
    prompt.steps = distinctSteps(after.slice(0, MAX_TURN_CALLS));
  });
}

function distinctSteps(calls: readonly Call[]): string[] {
  if (stepsByCommand.size > REMEMBERED_COMMANDS) stepsByCommand = new Map();
  const steps = new Set<string>();
  for (const call of calls) {
    const own = call.kind === "shell"
      ? stepsByCommand.getOrInsertComputed(call.input, () => stepsOfCall(call))
      : stepsOfCall(call);
    for (const step of own) steps.add(step);
  }
  return [...steps];
}
