/** How the host shows that a skill was used, and who was driving it. */

import type { Driver, Origin, PromptEvent, ResultEvent, UseEvent } from "../base/event.ts";

// A built-in command, such as /clear, has the same two tags in the other order.
const TYPED =
  /^\s*<command-message>[^<]*<\/command-message>\s*<command-name>\/?([^<\s]+)<\/command-name>/;

/** Who drives a session that the host was started for in this way. */
export function driverOf(entrypoint: string | undefined): Driver {
  if (!entrypoint) return null;
  return /^sdk-|^mcp$|-action$/.test(entrypoint) ? "script" : "person";
}

/** The skill that a prompt in a transcript stands for, if the person typed one. */
export function typedSkill(text: string): string | undefined {
  return TYPED.exec(text)?.[1];
}

/** A typed skill makes no call, so it is known by the turn that it began. */
export function typedUse(
  origin: Origin,
  skill: string,
  turn: string | undefined,
  driver: Driver,
): UseEvent {
  const id = turn && `${turn}/${skill}`;
  return { ...origin, type: "use", id, skill, typed: true, ran: true, driver };
}

/** The use that a prompt is, if it starts with `/name` and that is the name of a skill. */
export function useInPrompt({ id, text, ...origin }: PromptEvent): UseEvent | undefined {
  const skill = /^\/([\w:-]+)(?:\s|$)/.exec(text)?.[1];
  // With no id for the turn, the transcript's record of it would count again.
  return skill && id ? typedUse(origin, skill, id.slice(0, id.lastIndexOf(":")), null) : undefined;
}

export function calledUse(result: ResultEvent, driver: Driver): UseEvent {
  const { session, agent, cwd, at, id, tool, ending } = result;
  const use = { id, skill: tool.replace(/^\//, ""), typed: false, ran: ending === "ok", driver };
  return { type: "use", session, agent, cwd, at, ...use };
}
