import { CONTAINS, UNLESS_ARG } from "./about_call.ts";
import { EDITED, UNLESS_EDITED, UNLESS_RAN } from "./about_edits.ts";
import { BRANCH, IN } from "./about_place.ts";
import type { Condition } from "./condition.ts";

/** Each kind of condition, by its flag, which is also its key in files and exports. */
export const CONDITIONS = {
  "edited": EDITED,
  "unless-ran": UNLESS_RAN,
  "unless-edited": UNLESS_EDITED,
  "contains": CONTAINS,
  "unless-arg": UNLESS_ARG,
  "branch": BRANCH,
  "in": IN,
};

export type ConditionName = keyof typeof CONDITIONS;
export const CONDITION_NAMES = Object.keys(CONDITIONS) as ConditionName[];

/** What must all hold for a lesson to apply. */
export type Conditions = Partial<Record<ConditionName, string[]>>;

/** Each kind of condition that a lesson has, with its values and its name. */
export function conditionsOf(conditions: Conditions = {}): [Condition, string[], ConditionName][] {
  return CONDITION_NAMES.flatMap((name) =>
    conditions[name]?.length ? [[CONDITIONS[name], conditions[name], name]] : []
  );
}
