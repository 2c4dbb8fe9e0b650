/** The occasions on which a theme came up, with the calls around each. */

import type { Store } from "../../store/store.ts";
import { callsOfSession, type PlacedCall } from "../history/calls.ts";
import { promptsOfSession, promptsOfTheme, type StoredPrompt } from "./prompts.ts";
import { type Turn, turnsOf } from "./turns.ts";

export interface Occasion extends Turn<PlacedCall> {
  prompt: StoredPrompt;
}

/** Calls are read back for this many of a theme's latest sessions. */
const LATEST_SESSIONS = 60;

/** A theme's occasions, newest first. The oldest of a very common theme have no calls. */
export function occasionsOf(index: Store, theme: string): Occasion[] {
  const bySession = Map.groupBy(promptsOfTheme(index, theme).reverse(), ({ session }) => session);
  return [...bySession].flatMap(([session, own], place): Occasion[] => {
    if (place >= LATEST_SESSIONS) return own.map((prompt) => ({ prompt, before: [], after: [] }));
    const prompts = promptsOfSession(index, session);
    return turnsOf(prompts, callsOfSession(index, session))
      .map((turn, at) => ({ ...turn, prompt: prompts[at]! }))
      .filter(({ prompt }) => prompt.theme === theme);
  }).sort((a, b) => b.prompt.at - a.prompt.at);
}
