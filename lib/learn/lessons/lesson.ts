/** What a lesson is. */

import type { Signature } from "../../base/failures/failure.ts";

/** A note is always loaded, a reminder arrives with a call's result, and a guard stops the call. */
export const TIERS = ["note", "reminder", "guard"] as const;
export type Tier = typeof TIERS[number];

/** `memory` is a project's note in the host's own memory folder, outside the repository. */
export const SCOPES = ["project", "global", "memory"] as const;
export type Scope = typeof SCOPES[number];

/** When a lesson is delivered. Any one trigger is enough, except that keywords count together. */
export interface Triggers {
  /** A program with some of its arguments. */
  commands?: string[];
  /** Text in an error, in any letter case. */
  errors?: string[];
  signatures?: Signature[];
  tools?: string[];
  keywords?: string[];
  /** Globs for edited files. */
  paths?: string[];
  /** Working forms. A call that has one of them does not match. */
  fixes?: string[];
  /** A command matches only when launched as it is written here, with no other wrapper or path. */
  exact?: boolean;
}

/** The lists of `Triggers` that hold plain text. */
export const TEXT_LISTS = ["commands", "errors", "tools", "keywords", "paths", "fixes"] as const;
export type TextList = typeof TEXT_LISTS[number];

export interface Lesson {
  id: string;
  /** The id of the candidate that it came from, or its own. */
  lineage: string;
  created: number;
  tier: Tier;
  scope: Scope;
  /** The project that it belongs to. A global lesson has none. */
  project: string | null;
  text: string;
  why: string | null;
  triggers: Triggers;
  /** The file that holds a note or a shared lesson. */
  file: string | null;
  /** It comes from a file in a checkout, and holds only where that file is. */
  shared?: true;
}

/** The form of a lesson's id. */
export const LESSON_ID = /^[0-9a-f]{10}$/;

/** Whether anything can make a lesson fire. */
export function hasTrigger(triggers: Triggers): boolean {
  const { commands, errors, signatures, tools, keywords, paths } = triggers;
  return [commands, errors, signatures, tools, keywords, paths].some((list) => list?.length);
}
