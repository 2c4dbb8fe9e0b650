/**
 * How a rule is written in the store's `triggers` column and in an export. Version 0.2 drops keys
 * that it does not know, and would apply a lesson without its conditions. So the triggers of such a
 * lesson go one level down, and that version sees a lesson that never fires.
 */

import type { Rule, Triggers } from "./lesson.ts";

export type PackedRule = Triggers | { rule: Rule };

export function packRule({ triggers, conditions, mode }: Rule): PackedRule {
  return conditions || mode ? { rule: { triggers, conditions, mode } } : triggers;
}

/** A key that a newer version put anywhere is kept, as a trigger or a condition that is unknown. */
export function unpackRule(packed: PackedRule): Rule {
  if (!("rule" in packed)) return { triggers: packed };
  const { rule, ...beside } = packed;
  const { triggers, conditions, mode, ...within } = { ...rule };
  const all = { ...conditions, ...within };
  return {
    triggers: { ...triggers, ...beside },
    ...Object.keys(all).length > 0 && { conditions: all },
    ...mode && { mode },
  };
}
