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

export function unpackRule(packed: PackedRule): Rule {
  return "rule" in packed ? packed.rule : { triggers: packed };
}
