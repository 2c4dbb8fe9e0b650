/** What a session has to show for its claims. Facts may be added in any order, from any agent. */

import { addFigure, type FigureOrigin, figureSet } from "./figure_set.ts";
import type { RunResult } from "./test_runs.ts";

export type Fact =
  | { type: "figures"; at: number; source: FigureOrigin; figures: number[] }
  | { type: "edit"; at: number; file: string }
  | { type: "run"; at: number; result: RunResult; runner?: string }
  /** The person began a turn. */
  | { type: "turn"; at: number }
  /** The model was shown something that the gate cannot read. */
  | { type: "unseen"; at: number };

export interface SessionFacts {
  figures: Uint8Array;
  last: { [Each in Exclude<Fact, { type: "figures" }> as Each["type"]]?: Each };
}

export function noFacts(): SessionFacts {
  return { figures: figureSet(), last: {} };
}

export function addFact({ figures, last }: SessionFacts, fact: Fact): void {
  if (fact.type === "figures") {
    for (const figure of fact.figures) addFigure(figures, fact.source, figure);
  } else if (fact.at >= (last[fact.type]?.at ?? 0)) Object.assign(last, { [fact.type]: fact });
}
