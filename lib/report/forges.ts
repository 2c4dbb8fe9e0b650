/** Every attempt to build a skill, from the ledger alone. */

import { isStale } from "../forge/forge.ts";
import type { Row } from "../forge/ledger.ts";
import { applyCommand } from "../forge/next_steps.ts";
import { activeForges } from "../forge/records.ts";
import { STATUS_AFTER, storiesIn, type Story } from "../forge/story.ts";
import { shellWord } from "../host/wiring.ts";
import type { Filter } from "../mining/overview.ts";
import type { Store } from "../store/store.ts";
import { dayOf } from "../text.ts";
import type { Decision } from "./decision.ts";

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
  /** What became of the debt to try its skill. It is `lapsed` if the skill was replaced or retired. */
  apply: "owed" | "lapsed" | Row<"apply">["outcome"] | null;
}

export interface ForgesReport {
  since: string | null;
  forges: ForgeLine[];
  decisions: Decision[];
}

export function forgesReport(store: Store, filter: Filter, now: number): ForgesReport {
  const forges = storiesIn(store).filter(({ start }) =>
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

function lineOf({ start, close, done, rounds, budget, applies, settled }: Story): ForgeLine {
  const debt = settled === undefined ? "owed" : "lapsed";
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
    apply: applies.at(-1)?.outcome ?? (done ? debt : null),
  };
}
