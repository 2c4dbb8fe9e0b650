/** The prompts of a replay that a theme from earlier sessions would have matched. */

import type { Event } from "../../base/event.ts";
import { findRepeats, type Repeat } from "../../learn/themes/method/find_repeats.ts";
import type { PlacedPrompt } from "../../learn/themes/prompts.ts";
import { addSteps, toPrompt } from "../../learn/themes/turns.ts";
import { findCheckout, findRepository } from "../../store/project/records.ts";
import type { Store } from "../../store/store.ts";

/** The prompts among one transcript's events, as the index would have them. */
export function promptsAmong(store: Store, events: readonly Event[]): PlacedPrompt[] {
  const projects = new Map<string, string>();
  const projectAt = (cwd: string): string =>
    (findRepository(store, cwd) ?? findCheckout(store, events[0]!.cwd)).project;
  const prompts = events.filter((event) => event.type === "typed")
    .map((event) => toPrompt(event, projects.getOrInsertComputed(event.cwd, projectAt)))
    .sort((a, b) => a.at - b.at);
  addSteps(prompts, events.filter((event) => event.type === "result"));
  return prompts;
}

/** `prompts` come oldest transcript first, so that a fork's copies can be left out. */
export function repeatsIn(prompts: readonly PlacedPrompt[]): { prompts: number; found: Repeat[] } {
  const distinct = Array.from(Map.groupBy(prompts, ({ id }) => id).values(), ([first]) => first!)
    .filter(({ skill }) => !skill);
  const byProject = Map.groupBy(distinct, ({ project }) => project);
  return { prompts: distinct.length, found: [...byProject.values()].flatMap(findRepeats) };
}
