/** Steps, rounds of review, and the cap on rounds. */

import { UserError } from "../../base/errors.ts";
import { counted } from "../../base/text.ts";
import type { Store } from "../../store/store.ts";
import type { Forge } from "./forge.ts";
import { type Details, record, type Row, rowsOf } from "./ledger.ts";
import { findOpenForge } from "./target.ts";

const AT_THE_CAP = 3;
const ESCALATION_REFUSED = 4;

const STEPS_BEFORE_ROUNDS = 2;
const STEPS_PER_ROUND = 2;
const MAX_GRANTS = 2;

const CLOSE_IT = "close it with `compound forge done` or `compound forge fail`";
const ESCALATIONS: readonly [Ground, string][] = [
  ["converging", "`compound forge escalate --converging`"],
  ["narrowed", '`compound forge escalate --narrowed "what was cut"` after cutting its scope'],
];

type RoundRows = readonly Row<"round" | "escalate">[];
type Ground = Details["escalate"]["ground"];

/** The rounds that a forge of so many steps may record. Even the shortest gets a review. */
export function budgetFor(steps: number): number {
  return Math.max(Math.floor((steps - STEPS_BEFORE_ROUNDS) / STEPS_PER_ROUND), 1);
}

/** Stores a step as it is given, even past the last one. */
export function stepForge(
  store: Store,
  name: string | undefined,
  step: number,
  phase: string,
): Forge {
  return store.transaction(() => advance(store, { ...findOpenForge(store, name), step, phase }));
}

/**
 * Records a round of review. Past the budget it refuses, and writes nothing. A review is paid for
 * before it is recorded, so the last round that leaves something blocking comes with the `options`.
 */
export function recordRound(
  store: Store,
  name: string | undefined,
  findings: Omit<Details["round"], "round">,
): { forge: Forge; round: number; options?: string } {
  if (findings.blocking > findings.total) {
    throw new UserError(
      `--blocking ${findings.blocking} is more than --total ${findings.total}`,
      "Give --total all of the round's findings, the blocking ones included",
    );
  }
  return store.transaction(() => {
    const forge = findOpenForge(store, name);
    const history = historyOf(store, forge);
    const round = countsIn(history).length + 1;
    if (round > forge.budget) {
      const used = `The forge "${forge.name}" has had its ${counted(forge.budget, "round")}`;
      throw new UserError(
        `${used}, so this one was not recorded`,
        optionsAfter(history, forge),
        AT_THE_CAP,
      );
    }
    record(store, forge, "round", { round, ...findings });
    const isStuck = round === forge.budget && findings.blocking > 0;
    const options = isStuck ? optionsAfter(historyOf(store, forge), forge) : undefined;
    return { forge: advance(store, forge), round, options };
  });
}

/** Grants one more round, if the history allows it on that ground. */
export function escalate(
  store: Store,
  name: string | undefined,
  { ground, cut }: Pick<Details["escalate"], "ground" | "cut">,
): Forge {
  return store.transaction(() => {
    const forge = findOpenForge(store, name);
    const history = historyOf(store, forge);
    const refusal = refusalOf(ground, history);
    if (refusal) throw new UserError(refusal, optionsAfter(history, forge), ESCALATION_REFUSED);
    const budget = forge.budget + 1;
    record(store, forge, "escalate", {
      ground,
      cut,
      counts: countsIn(history),
      budgetBefore: forge.budget,
      budgetAfter: budget,
    });
    return advance(store, { ...forge, budget, steps: forge.steps + STEPS_PER_ROUND });
  });
}

function refusalOf(ground: Ground, history: RoundRows): string | undefined {
  const grants = history.filter((row) => row.kind === "escalate");
  if (grants.length >= MAX_GRANTS) return `This forge has had its ${MAX_GRANTS} extra rounds`;
  if (ground === "narrowed") {
    const narrowed = grants.some((grant) => grant.ground === "narrowed");
    return narrowed ? "This forge has been narrowed once already" : undefined;
  }
  const counts = countsIn(history);
  const [before, last] = counts.slice(-2);
  if (before === undefined || last === undefined) return "It takes two rounds to show convergence";
  if (last >= before) return `The blocking findings did not fall: ${before}, then ${last}`;
  const spent = grants.some((grant) =>
    grant.ground === "converging" && grant.counts.length === counts.length
  );
  return spent ? `The fall from ${before} to ${last} has already earned a round` : undefined;
}

/** What can be done next. It names no escalation that would be refused. */
function optionsAfter(history: RoundRows, { budget }: Forge): string {
  const left = budget - countsIn(history).length;
  if (left > 0) return `It still has ${counted(left, "round")} for \`compound forge round\``;
  const ways = ESCALATIONS.flatMap(([ground, way]) => refusalOf(ground, history) ? [] : way);
  if (ways.length === 0) return `No more can be granted: ${CLOSE_IT}`;
  return `For another round, run ${ways.join(", or ")}. Otherwise ${CLOSE_IT}`;
}

function historyOf(store: Store, { id }: Forge): RoundRows {
  return rowsOf(store, ["round", "escalate"], id);
}

function countsIn(history: RoundRows): number[] {
  return history.flatMap((row) => row.kind === "round" ? row.blocking : []);
}

/** Saves a forge's progress, which ends its idleness. */
function advance(store: Store, forge: Forge): Forge {
  const { id, step, steps, phase, budget } = forge;
  const updated = Date.now();
  const sql =
    "UPDATE forges SET step = ?, steps = ?, phase = ?, budget = ?, updated = ? WHERE id = ?";
  store.run(sql, step, steps, phase, budget, updated, id);
  return { ...forge, updated };
}
