/** What a lesson is. */

import { TRIGGERS } from "../triggers/table.ts";
import type { Forms, Trigger } from "../triggers/trigger.ts";

/** A note is always loaded, a reminder arrives with a call's result, and a guard stops the call. */
export const TIERS = ["note", "reminder", "guard"] as const;
export type Tier = typeof TIERS[number];

/** `memory` is a project's note in the host's own memory folder, outside the repository. */
export const SCOPES = ["project", "global", "memory"] as const;
export type Scope = typeof SCOPES[number];

export type TriggerList = keyof typeof TRIGGERS;

/** When a lesson is delivered. Any one trigger is enough, except that keywords count together. */
export type Triggers =
  & Forms
  & { [List in TriggerList]?: Parameters<typeof TRIGGERS[List]["needles"]>[0] };

export const TRIGGER_LISTS = Object.keys(TRIGGERS) as TriggerList[];

/** The lists of `Triggers` that hold plain text. */
export const TEXT_LISTS = [
  ...TRIGGER_LISTS.filter((list) => list !== "signatures"),
  "fixes" as const,
];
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

/** Each kind of trigger that a lesson has, with its values. */
export function listsOf(triggers: Triggers): [Trigger<unknown>, unknown[]][] {
  return TRIGGER_LISTS.flatMap((list) =>
    triggers[list]?.length ? [[TRIGGERS[list], triggers[list]]] : []
  );
}

/** Whether anything can make a lesson fire. */
export function hasTrigger(triggers: Triggers): boolean {
  return listsOf(triggers).length > 0;
}
