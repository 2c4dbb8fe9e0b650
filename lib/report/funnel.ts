/** How far each lineage got, from candidate to a lesson that was followed. */

import type { DeliveryOutcome } from "../learn/lessons/outcome.ts";
import type { Filter } from "../learn/mining/overview.ts";
import { type Candidate, type State, stateOf, type Stores } from "../learn/queue/candidates.ts";
import type { LoggedDelivery } from "./record.ts";

/** The furthest that a lineage got. Each is at exactly one stage, so the stages add up. */
export const STAGES = ["waiting", "lapsed", "declined", "kept", "delivered", "followed"] as const;
export type Stage = typeof STAGES[number];

export type Outcomes = Record<DeliveryOutcome, number>;

export interface Lineage {
  id: string;
  /** `written` is a lesson that came from no candidate. */
  source: string;
  stage: Stage;
  deliveries: number;
  outcomes: Outcomes;
}

export interface Stages extends Record<Stage, number> {
  total: number;
}

export interface Funnel extends Stages {
  sources: (Stages & { source: string })[];
  lineages: Lineage[];
}

const STAGE_OF: Record<State, Stage> = {
  waiting: "waiting",
  expired: "lapsed",
  archived: "lapsed",
  declined: "declined",
  accepted: "kept",
  removed: "kept",
};

export function outcomesOf(deliveries: readonly LoggedDelivery[]): Outcomes {
  const outcomes = { followed: 0, overridden: 0, repeated: 0, contradicted: 0, unknown: 0 };
  for (const { outcome } of deliveries) outcomes[outcome]++;
  return outcomes;
}

/** The lineages that were met, kept or delivered inside `filter`. `sent` holds nothing withheld. */
export function funnelOf(
  stores: Stores,
  filter: Filter,
  candidates: readonly Candidate[],
  sent: readonly LoggedDelivery[],
): Funnel {
  const byLineage = Map.groupBy(sent, ({ lineage }) => lineage);
  const stages = new Map(candidates.map((each) => [each.id, STAGE_OF[stateOf(each)]]));
  for (const id of lessonLineages(stores, filter)) stages.set(id, "kept");
  for (const [id, own] of byLineage) {
    stages.set(id, own.some(({ outcome }) => outcome === "followed") ? "followed" : "delivered");
  }
  const lineages = Array.from(stages, ([id, stage]): Lineage => {
    const own = byLineage.get(id) ?? [];
    return {
      id,
      source: sourceOf(stores, id),
      stage,
      deliveries: own.length,
      outcomes: outcomesOf(own),
    };
  });
  const sources = Array.from(
    Map.groupBy(lineages, ({ source }) => source),
    ([source, own]) => ({ source, ...stagesOf(own) }),
  );
  return { ...stagesOf(lineages), sources: sources.sort((a, b) => b.total - a.total), lineages };
}

function lessonLineages({ own, index }: Stores, { since = 0, project }: Filter): string[] {
  if (own !== index) return [];
  return own.all<{ lineage: string }>(
    "SELECT lineage FROM lessons WHERE created >= ?1 AND (?2 IS NULL OR coalesce(project, ?2) = ?2)",
    since,
    project ?? null,
  ).map(({ lineage }) => lineage);
}

function sourceOf({ index, own }: Stores, id: string): string {
  const sql = "SELECT source FROM candidates WHERE id = ?";
  return (index.get<{ source: string }>(sql, id) ?? own.get<{ source: string }>(sql, id))
    ?.source ??
    "written";
}

function stagesOf(lineages: readonly Lineage[]): Stages {
  const stages = { waiting: 0, lapsed: 0, declined: 0, kept: 0, delivered: 0, followed: 0 };
  for (const { stage } of lineages) stages[stage]++;
  return { total: lineages.length, ...stages };
}
