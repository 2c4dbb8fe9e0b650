/** What a lesson is. */

import { CONDITION_NAMES, type Conditions } from "../conditions/table.ts";
import { TRIGGERS } from "../triggers/table.ts";
import type { Forms, Moment, Trigger } from "../triggers/trigger.ts";

/** A note is always loaded, a reminder arrives with a call's result, and a guard stops the call. */
export const TIERS = ["note", "reminder", "guard"] as const;
export type Tier = typeof TIERS[number];

/** `memory` is a project's note in the host's own memory folder, outside the repository. */
export const SCOPES = ["project", "global", "memory"] as const;
export type Scope = typeof SCOPES[number];

/** A guard stops a call `once`, or `always`, or leaves it to the person. */
export const MODES = ["once", "always", "ask"] as const;
export type Mode = typeof MODES[number];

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
  conditions?: Conditions;
  /** Left out for `once`. */
  mode?: Mode;
  /** The file that holds a note or a shared lesson. */
  file: string | null;
  /** It comes from a file in a checkout, and holds only where that file is. */
  shared?: true;
}

/** When a lesson applies, and how firmly. */
export type Rule = Pick<Lesson, "triggers" | "conditions" | "mode">;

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

/** What kinds of event the triggers are about. */
export function momentsOf(triggers: Triggers): Moment[] {
  return listsOf(triggers).flatMap(([kind, values]) => values.map(kind.moment));
}

/** Whether a guard can act at this moment. */
export function isStoppable(moment: Moment): boolean {
  return moment !== "failure" && moment !== "prompt";
}

/** The parts of a rule that a newer version wrote and this one does not know. It must not apply. */
export function unknownParts({ triggers, conditions = {}, mode = "once" }: Rule): string[] {
  const unknown = (what: string, names: string[], known: readonly string[]): string[] =>
    names.filter((name) => !known.includes(name)).map((name) => `the ${what} "${name}"`);
  return [
    ...unknown("trigger", Object.keys(triggers), [...TRIGGER_LISTS, "fixes", "exact"]),
    ...unknown("condition", Object.keys(conditions), CONDITION_NAMES),
    ...unknown("mode", [mode], MODES),
  ];
}
