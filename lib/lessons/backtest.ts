/** What a trigger would have done to the calls in the index. It runs the hooks' own matching. */

import type { ToolKind } from "../event.ts";
import type { Outcome } from "../history/indexed_call.ts";
import { BACKTEST_CALLS, MAX_INTERRUPTED_SHARE } from "../limits.ts";
import type { Store } from "../store/store.ts";
import type { Triggers } from "./lesson.ts";
import { match } from "./match.ts";
import { requiredWords } from "./occasion.ts";

export interface Backtest {
  /** Past failures that the trigger would have met. */
  caught: number;
  /** Successful calls that it would have interrupted. */
  interrupted: number;
}

/** Command and tool triggers to try. */
export interface Trial {
  triggers: Triggers;
  /** Only this project's calls count. */
  project?: string;
  /** What counts as caught. By default, any failure. */
  target?: { signature: string } | "refusals";
  /** It is a guard, which leaves alone the calls that only inspect. */
  stopping?: boolean;
  /** Only calls indexed after this one count. */
  after?: number;
}

interface Row {
  kind: ToolKind;
  tool: string;
  input: string;
  outcome: Outcome;
  signature: string | null;
  project: string;
}

// SQLite limits the depth of an expression.
const TRIALS_PER_PASS = 100;

/** Whether at most one in ten of the calls that a trigger met was a good one. */
export function passes({ caught, interrupted }: Backtest): boolean {
  return interrupted <= (caught + interrupted) * MAX_INTERRUPTED_SHARE;
}

/** The result of each trial, over the calls indexed up to `upTo`. */
export function backtest(store: Store, trials: readonly Trial[], upTo = Infinity): Backtest[] {
  const runs = trials.map((trial) => ({
    ...trial,
    words: (trial.triggers.commands ?? []).map(requiredWords),
    result: { caught: 0, interrupted: 0 },
  }));
  for (const [after, group] of Map.groupBy(runs, (run) => run.after ?? 0)) {
    for (let start = 0; start < group.length; start += TRIALS_PER_PASS) {
      const pass = group.slice(start, start + TRIALS_PER_PASS);
      const needles = [
        ...new Set(pass.flatMap(({ words }) => words.map((all) => all.at(-1) ?? ""))),
      ];
      const anyTool = pass.some(({ triggers }) => triggers.tools?.length);
      const rows = store.all<Row>(
        `SELECT kind, tool, input, outcome, signature, project
         FROM calls JOIN places ON places.id = place
         WHERE seq > max(?, (SELECT max(seq) FROM calls) - ${BACKTEST_CALLS}) AND seq <= ? AND outcome != 'unfinished'
           AND (? OR kind = 'shell' AND (false ${" OR instr(input, ?)".repeat(needles.length)}))`,
        ...[after, upTo, Number(anyTool), ...needles],
      );
      for (const row of rows) {
        for (const run of pass) {
          const tally = tallyOf(row, run);
          const near = anyTool ||
            run.words.some((all) => all.every((word) => row.input.includes(word)));
          const occasion = { call: row, stopping: run.stopping };
          if (tally && near && match(run.triggers, occasion)) run.result[tally]++;
        }
      }
    }
  }
  return runs.map(({ result }) => result);
}

/** What a match on this call would count as, if anything. */
function tallyOf(row: Row, { project, target }: Trial): keyof Backtest | undefined {
  if (project !== undefined && project !== row.project) return undefined;
  if (row.outcome === "ok" || row.outcome === "unclear") return "interrupted";
  const isTarget = target === "refusals"
    ? row.outcome === "refused"
    : target
    ? row.signature === target.signature
    : row.outcome === "failed";
  return isTarget ? "caught" : undefined;
}
