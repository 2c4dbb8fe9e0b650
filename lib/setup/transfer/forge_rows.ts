/** What the ledger's rows on forges must hold, since commands and reports rely on them. */

import { z } from "zod";
import {
  APPLY_OUTCOMES,
  type Details,
  type Kind,
  START_REASONS,
  VERDICTS,
} from "../../skills/forge/ledger.ts";
import { SKILL_NAME, SKILL_SCOPES } from "../../skills/skill/install.ts";

const text = z.string();
const textOrNull = text.nullable();
const count = z.int().min(0);
// Both become the names of folders.
const id = text.regex(/^[\w-]{1,64}$/, "Invalid id");
const skill = text.regex(SKILL_NAME, "Invalid name of a skill");

const row = z.object({ forge: id, name: text, project: text });
const outcome = row.extend({
  message: text,
  step: count,
  steps: count,
  rounds: count,
  budget: count,
  durationMs: count,
});
const placement = {
  skill,
  scope: z.enum(SKILL_SCOPES),
  path: text,
  digest: text,
  fingerprint: text,
  adopted: z.boolean(),
};

const SHAPES: { [Each in Kind]: z.ZodType<Details[Each]> } = {
  start: row.extend({
    summary: text,
    trigger: textOrNull,
    triggerKind: z.enum([...START_REASONS, "unrecorded"]),
    from: textOrNull,
    theme: text.optional(),
    session: textOrNull,
    steps: count,
    budget: count,
  }),
  round: row.extend({
    round: count,
    blocking: count,
    total: count,
    subsystems: textOrNull,
    shapes: textOrNull,
  }),
  escalate: row.extend({
    ground: z.enum(["converging", "narrowed"]),
    cut: textOrNull,
    counts: z.array(count),
    budgetBefore: count,
    budgetAfter: count,
  }),
  done: outcome.extend({
    ...placement,
    description: text,
    routing: z.enum(["verified", "partial", "unmeasured"]),
    evaluation: text,
    report: textOrNull,
    forced: z.boolean(),
  }),
  fail: outcome.extend({ reaped: z.boolean() }),
  clear: outcome,
  install: row.extend(placement),
  apply: row.extend({
    skill,
    outcome: z.enum(APPLY_OUTCOMES),
    evidence: text,
    session: textOrNull,
  }),
  verdict: row.extend({
    skill,
    verdict: z.enum(VERDICTS),
    evidence: textOrNull,
    forced: z.boolean(),
    useSeen: z.boolean().optional(),
    session: textOrNull,
  }),
  retire: row.extend({ forge: id.nullable(), skill: text, path: text, archive: text, why: text }),
};

/** What is wrong with a row's details. Rows of other kinds may hold anything. */
export function forgeRowIssues(kind: string, detail: unknown): z.core.$ZodIssue[] {
  if (!Object.hasOwn(SHAPES, kind)) return [];
  return SHAPES[kind as Kind].safeParse(detail).error?.issues ?? [];
}
