/** Every attempt to build a skill, from the ledger alone. */

import { isStale } from "../forge/forge.ts";
import { type Row, rowsOf } from "../forge/ledger.ts";
import { activeForges } from "../forge/records.ts";
import { shellWord } from "../host/wiring.ts";
import type { Filter } from "../mining/overview.ts";
import type { Store } from "../store/store.ts";
import { dayOf } from "../text.ts";
import type { Decision } from "./decision.ts";

/** All that the ledger has on one forge. */
export interface Story {
  start: Row<"start">;
  rounds: Row<"round">[];
  /** How many rounds it was allowed, with what it was granted. */
  budget: number;
  close?: Row<"done" | "fail" | "clear">;
  applies: Row<"apply">[];
  verdict?: Row<"verdict">;
  retired?: Row<"retire">;
}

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

const KINDS = [
  "start",
  "round",
  "escalate",
  "done",
  "fail",
  "clear",
  "apply",
  "verdict",
  "retire",
] as const;
const OUTCOMES = { done: "done", fail: "failed", clear: "cleared" } as const;

/** The forges of one project or of all, oldest first. */
export function storiesIn(store: Store, project?: string): Story[] {
  const stories = new Map<string | null, Story>();
  for (const row of rowsOf(store, KINDS)) {
    if (row.kind === "start") {
      stories.set(row.forge, { start: row, rounds: [], budget: row.budget, applies: [] });
    }
    const story = stories.get(row.forge);
    if (!story || row.kind === "start") continue;
    if (row.kind === "round") story.rounds.push(row);
    else if (row.kind === "escalate") story.budget = row.budgetAfter;
    else if (row.kind === "apply") story.applies.push(row);
    else if (row.kind === "verdict") story.verdict = row;
    else if (row.kind === "retire") story.retired = row;
    else story.close ??= row;
  }
  return [...stories.values()].filter(({ start }) => !project || start.project === project);
}

/** The row with which a forge installed its skill, if it did. */
export function doneOf({ close }: Story): Row<"done"> | undefined {
  return close?.kind === "done" ? close : undefined;
}

/** Whether a later forge has put its skill in the place of this one's. */
export function isReplaced(story: Story, all: readonly Story[]): boolean {
  const done = doneOf(story);
  return done !== undefined &&
    all.map(doneOf).some((other) => other?.path === done.path && other.at > done.at);
}

export function forgesReport(store: Store, filter: Filter, now: number): ForgesReport {
  const all = storiesIn(store);
  const forges = storiesIn(store, filter.project)
    .filter(({ start }) => start.at >= (filter.since ?? 0)).map((story) => lineOf(story, all));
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
      ...forges.filter(({ apply }) => apply === "owed").map(({ name, skill }) => ({
        reason: `The skill "${skill}" has not been tried on the problem that it was forged for`,
        command: `compound forge apply --name ${shellWord(name)} --outcome used --evidence QUOTE`,
      })),
    ],
  };
}

function lineOf(story: Story, all: readonly Story[]): ForgeLine {
  const { start, close, rounds, budget, applies, retired } = story;
  const done = doneOf(story);
  const debt = retired || isReplaced(story, all) ? "lapsed" : "owed";
  return {
    name: start.name,
    lineage: start.lineage,
    project: start.project,
    started: new Date(start.at).toISOString(),
    rounds: rounds.length,
    budget,
    durationSeconds: close ? Math.round(close.durationMs / 1000) : null,
    outcome: close ? OUTCOMES[close.kind] : null,
    message: close?.message ?? null,
    skill: done?.skill ?? null,
    routing: done?.routing ?? null,
    evaluation: done?.evaluation ?? null,
    apply: applies.at(-1)?.outcome ?? (done ? debt : null),
  };
}
