/** The apply gate: a skill that was just forged is tried on the problem that caused it. */

import { applyCommand, type UntriedSkill } from "../skills/forge/forge.ts";
import { untriedInSession } from "../skills/forge/records.ts";
import type { Store } from "../store/store.ts";
import type { Objection } from "./gate.ts";

/** One objection for each skill that this session forged in the last day and has not applied. */
export function applyObjections(store: Store, session: string, now: number): Objection[] {
  return untriedInSession(store, session, now)
    .map((untried) => ({ gate: "apply", subject: untried.skill, reason: reasonFor(untried) }));
}

function reasonFor({ skill }: UntriedSkill): string {
  return `The skill "${skill}" was forged in this session, and has not been tried on the problem ` +
    "that caused it. Invoke it on that problem, then record what happened: " +
    `\`${applyCommand(skill)}\`. ` +
    "If it did not help the outcome is failed; if it should not be tried now, declined.";
}
