/** Every attempt to build a skill, from the ledger alone. */

import type { SuggestedStep } from "../base/suggested_step.ts";
import { dayOf } from "../base/text.ts";
import { shellWord } from "../host/wiring.ts";
import type { Filter } from "../learn/mining/overview.ts";
import { applyCommand, isStale } from "../skills/forge/forge.ts";
import { forgeHistories, type ForgeHistory, STATUS_AFTER } from "../skills/forge/history.ts";
import type { Row } from "../skills/forge/ledger.ts";
import { activeForges } from "../skills/forge/records.ts";
import type { Store } from "../store/store.ts";

export interface ForgeLine {
  name: string;
  lineage: string;
  project: string;
  started: string;
  rounds: number;
  budget: number;
  durationSeconds: number | null;
  outcome: "done" | "failed" | "cleared" | null;
  message: string | null;
  skill: string | null;
  routing: string | null;
  evaluation: string | null;
  /** How its skill's first try went. It is `lapsed` if the skill was replaced or retired untried. */
  apply: "owed" | "lapsed" | Row<"apply">["outcome"] | null;
}

export interface ForgesReport {
  since: string | null;
  forges: ForgeLine[];
  decisions: SuggestedStep[];
}

export function forgesReport(store: Store, filter: Filter, now: number): ForgesReport {
  const forges = forgeHistories(store).filter(({ start }) =>
    start.at >= (filter.since ?? 0) && (!filter.project || start.project === filter.project)
  ).map(lineOf);
  const stale = activeForges(store).filter((forge) =>
    isStale(forge, now) && (!filter.project || forge.project === filter.project)
  );
  return {
    since: filter.since === undefined ? null : dayOf(filter.since),
    forges,
    decisions: [
      ...stale.map(({ name, updated }) => ({
        reason: `The forge "${name}" has not moved since ${dayOf(updated)}`,
        command: `compound forge reap --name ${shellWord(name)}`,
      })),
      ...forges.filter(({ apply }) => apply === "owed").map(({ skill }) => ({
        reason: `The skill "${skill}" has not been tried on the problem that it was forged for`,
        command: applyCommand(skill!),
      })),
    ],
  };
}

function lineOf({ start, close, done, rounds, budget, applies, settled }: ForgeHistory): ForgeLine {
  const untried = settled === undefined ? "owed" : "lapsed";
  return {
    name: start.name,
    lineage: start.lineage,
    project: start.project,
    started: new Date(start.at).toISOString(),
    rounds: rounds.length,
    budget,
    durationSeconds: close ? Math.round(close.durationMs / 1000) : null,
    outcome: close ? STATUS_AFTER[close.kind] : null,
    message: close?.message ?? null,
    skill: done?.skill ?? null,
    routing: done?.routing ?? null,
    evaluation: done?.evaluation ?? null,
    apply: applies.at(-1)?.outcome ?? (done && !start.theme ? untried : null),
  };
}
