/** The prompts of a replay that a theme from earlier sessions would have matched. */

import type { Event } from "../../base/event.ts";
import type { Prompt } from "../../learn/themes/method/prompt.ts";
import type { PlacedPrompt } from "../../learn/themes/prompts.ts";
import { addSteps, toPrompt } from "../../learn/themes/turns.ts";
import { findCheckout, findRepository } from "../../store/project/records.ts";
import type { Store } from "../../store/store.ts";

/** A prompt as the index would have it, but for its project, which takes the store to find. */
export interface TypedPrompt {
  prompt: PlacedPrompt;
  cwd: string;
}

/** The prompts among one transcript's events. */
export function promptsAmong(events: readonly Event[]): TypedPrompt[] {
  const typed = events.filter((event) => event.type === "typed").sort((a, b) => a.at - b.at)
    .map((event) => ({ prompt: toPrompt(event, ""), cwd: event.cwd }));
  addSteps(typed.map(({ prompt }) => prompt), events.filter((event) => event.type === "result"));
  return typed;
}

/** Gives a transcript's prompts their projects. `firstCwd` is where the transcript begins. */
export function placePrompts(
  store: Store,
  typed: readonly TypedPrompt[],
  firstCwd: string,
): PlacedPrompt[] {
  const projects = new Map<string, string>();
  const projectAt = (cwd: string): string =>
    (findRepository(store, cwd) ?? findCheckout(store, firstCwd)).project;
  return typed.map(({ prompt, cwd }) => ({
    ...prompt,
    project: projects.getOrInsertComputed(cwd, projectAt),
  }));
}

/** Each project's own prompts. They come oldest transcript first, so a fork's copies are left out. */
export function promptsByProject(prompts: readonly PlacedPrompt[]): Prompt[][] {
  const distinct = Array.from(Map.groupBy(prompts, ({ id }) => id).values(), ([first]) => first!)
    .filter(({ skill }) => !skill);
  return [...Map.groupBy(distinct, ({ project }) => project).values()];
}
