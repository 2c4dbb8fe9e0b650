/** What forges write in the ledger. Reports need nothing else, so they outlast an export. */

import { appendToLedger } from "../../store/ledger.ts";
import type { Store } from "../../store/store.ts";
import type { SkillScope } from "../skill/install.ts";
import type { Forge } from "./forge.ts";

export const START_REASONS = [
  "user-prompt",
  "hook-checkpoint",
  "review-dispatch",
  "agent-decision",
] as const;
export const APPLY_OUTCOMES = ["used", "declined", "failed"] as const;
export const VERDICTS = ["WORKED", "NO-OP", "MISFIRED", "UNKNOWN"] as const;

/** How far a forge had got when it closed. `rounds` are those recorded; `budget`, those allowed. */
export interface ForgeEnding {
  message: string;
  step: number;
  steps: number;
  rounds: number;
  budget: number;
  durationMs: number;
}

/** A skill in its place. */
export interface Placement {
  skill: string;
  scope: SkillScope;
  path: string;
  /** As evaluations name it. */
  digest: string;
  /** Of all that a person might edit, its suites included. */
  fingerprint: string;
  /** It was there already, and was not put there by compound. */
  adopted: boolean;
}

/** The details of each kind of row. */
export interface Details {
  start: {
    summary: string;
    /** Verbatim, but for secrets. */
    trigger: string | null;
    triggerKind: (typeof START_REASONS)[number] | "unrecorded";
    /** The lesson, candidate or theme that it grew from. */
    from: string | null;
    /** The trigger of that theme, to which its skill will be tied. */
    theme?: string;
    session: string | null;
    steps: number;
    budget: number;
  };
  round: {
    round: number;
    blocking: number;
    total: number;
    subsystems: string | null;
    shapes: string | null;
  };
  escalate: {
    ground: "converging" | "narrowed";
    cut: string | null;
    /** The blocking findings of each round so far. */
    counts: number[];
    budgetBefore: number;
    budgetAfter: number;
  };
  done: ForgeEnding & Placement & {
    description: string;
    routing: "verified" | "partial" | "unmeasured";
    /** The report's decision, or `unevaluated`. */
    evaluation: string;
    report: string | null;
    /** Rows before version 0.3 say so only by their `rounds`. */
    review?: "reviewed" | "unreviewed";
    /** `--force` lifted a refusal. */
    forced: boolean;
  };
  fail: ForgeEnding & { reaped: boolean };
  clear: ForgeEnding;
  install: Placement;
  apply: {
    skill: string;
    outcome: (typeof APPLY_OUTCOMES)[number];
    evidence: string;
    session: string | null;
  };
  verdict: {
    skill: string;
    verdict: (typeof VERDICTS)[number];
    evidence: string | null;
    /** It was given with no apply before it. */
    forced: boolean;
    /** Whether a use of the skill was on record by then. Rows before version 0.3 do not say. */
    useSeen?: boolean;
    session: string | null;
  };
  retire: { skill: string; path: string; archive: string; why: string };
}

export type Kind = keyof Details;

/** A row. `forge` is the forge's id; it is null only for the retirement of a skill never forged. */
export type Row<K extends Kind = Kind> = {
  [Each in K]: Details[Each] & {
    kind: Each;
    at: number;
    lineage: string;
    forge: Each extends "retire" ? string | null : string;
    name: string;
    project: string;
  };
}[K];

type Subject = Pick<Forge, "name" | "lineage" | "project"> & { id: string | null };

export function record<K extends Kind>(
  store: Store,
  { id, name, lineage, project }: Subject,
  kind: K,
  detail: Details[K],
): void {
  appendToLedger(store, kind, lineage, { forge: id, name, project, ...detail });
}

/** The rows of some kinds, oldest first: of all forges, or of the one with this id. */
export function rowsOf<K extends Kind>(
  store: Store,
  kinds: readonly K[],
  forge?: string,
): Row<K>[] {
  return store.all<{ at: number; kind: K; lineage: string; detail: string }>(
    `SELECT at, kind, lineage, detail FROM ledger
     WHERE kind IN (SELECT value FROM json_each(?1)) AND (?2 IS NULL OR detail ->> 'forge' = ?2)
     ORDER BY at, id`,
    JSON.stringify(kinds),
    forge ?? null,
  ).map(({ detail, ...row }) => ({ ...JSON.parse(detail), ...row }));
}

/** The trigger of the theme that a forge grew from. */
export function themeOf(store: Store, { id }: Pick<Forge, "id">): string | undefined {
  return rowsOf(store, ["start"], id)[0]?.theme;
}
