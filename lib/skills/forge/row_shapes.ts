/**
 * What each kind of a forge's rows in the ledger holds. An import is checked against these
 * shapes. All other code takes only their types, as zod is slow to load.
 */

import { z } from "zod";
import { SKILL_NAME, SKILL_SCOPES } from "../skill/install.ts";
import { APPLY_OUTCOMES, START_REASONS, VERDICTS } from "./forge.ts";

const text = z.string();
const textOrNull = text.nullable();
const count = z.int().min(0);
// It becomes the name of a folder.
const skill = text.regex(SKILL_NAME, "Invalid name of a skill");

/** How far a forge had got when it closed. `rounds` are those recorded; `budget`, those allowed. */
const ending = z.object({
  message: text,
  step: count,
  steps: count,
  rounds: count,
  budget: count,
  durationMs: count,
});

/** A skill in its place. */
const placement = z.object({
  skill,
  scope: z.enum(SKILL_SCOPES),
  path: text,
  /** As evaluations name it. */
  digest: text,
  /** Of all that a person might edit, its suites included. */
  fingerprint: text,
  /** It was there already, and was not put there by compound. */
  adopted: z.boolean(),
});

export const DETAILS = {
  start: z.object({
    summary: text,
    /** Verbatim, but for secrets. */
    trigger: textOrNull,
    triggerKind: z.enum([...START_REASONS, "unrecorded"]),
    /** The lesson, candidate or theme that it grew from. */
    from: textOrNull,
    /** The trigger of that theme, to which its skill will be tied. */
    theme: text.optional(),
    session: textOrNull,
    steps: count,
    budget: count,
  }),
  round: z.object({
    round: count,
    blocking: count,
    total: count,
    subsystems: textOrNull,
    shapes: textOrNull,
  }),
  escalate: z.object({
    ground: z.enum(["converging", "narrowed"]),
    cut: textOrNull,
    /** The blocking findings of each round so far. */
    counts: z.array(count),
    budgetBefore: count,
    budgetAfter: count,
  }),
  done: ending.extend({
    ...placement.shape,
    description: text,
    routing: z.enum(["verified", "partial", "unmeasured"]),
    /** The report's decision, or `unevaluated`. */
    evaluation: text,
    report: textOrNull,
    /** Rows before version 0.3 say so only by their `rounds`. */
    review: z.enum(["reviewed", "unreviewed"]).optional(),
    /** `--force` lifted a refusal. */
    forced: z.boolean(),
  }),
  fail: ending.extend({ reaped: z.boolean() }),
  clear: ending,
  install: placement,
  apply: z.object({ skill, outcome: z.enum(APPLY_OUTCOMES), evidence: text, session: textOrNull }),
  verdict: z.object({
    skill,
    verdict: z.enum(VERDICTS),
    evidence: textOrNull,
    /** It was given with no apply before it. */
    forced: z.boolean(),
    /** Whether a use of the skill was on record by then. Rows before version 0.3 do not say. */
    useSeen: z.boolean().optional(),
    session: textOrNull,
  }),
  retire: z.object({ skill: text, path: text, archive: text, why: text }),
};
