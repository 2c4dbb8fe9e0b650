import type { Matcher } from "./matcher.ts";

/** Typed prompts that ask for or say the same thing. */
export interface Theme {
  /** The ids of its prompts, oldest first. */
  prompts: string[];
  /** The id of the prompt that words it best. */
  representative: string;
  /** That prompt's text. */
  text: string;
  sessions: number;
  /** What the agent typically did next, in the usual order. */
  steps: string[];
  kind: "chore" | "correction" | "unknown";
  /** It is worth showing unasked. */
  proposed: boolean;
  matcher: Matcher;
}

/** Prompts are a theme once they come from this many sessions. */
export const MIN_THEME_SESSIONS = 3;
