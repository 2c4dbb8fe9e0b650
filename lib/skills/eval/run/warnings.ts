/** What a person should know of a plan before it costs them time or money. */

import { posix } from "node:path";
import { itemsUnder } from "../../../base/files/tree.ts";
import { counted } from "../../../base/text.ts";
import { beyondLiveHosts } from "../score/judge.ts";
import { pathsOf } from "./frozen.ts";
import type { Attempt, Plan } from "./plan.ts";

const UNDECIDED = "One case that cannot be judged leaves a whole comparison inconclusive.";

export function warningsOf(plan: Plan): string[] {
  const { host, options, connection, attempts, barred } = plan;
  const reasons = Map.groupBy(attempts, ({ unavailable }) => unavailable);
  const possible = reasons.get(undefined) ?? [];
  const warnings = [...reasons].flatMap(([reason, { length }]) =>
    reason ? `${counted(length, "attempt")} will not be run. ${reason}.` : []
  );
  if (!host.live && (options.model ?? options.executable)) {
    warnings.push("No model is asked without --host, so --model and --executable do nothing.");
  }
  if (possible.length === 0) return warnings;
  return [
    ...warnings,
    ...barred.map((path) => `The validator ${path} runs only with --allow-validator ${path}`),
    ...new Set(host.live ? possible.flatMap(liveWarnings) : []),
    ...host.live && mayEndUndecided(plan) ? [UNDECIDED] : [],
    ..."caveat" in connection && connection.caveat ? [connection.caveat] : [],
  ];
}

function mayEndUndecided({ runs, attempts, barred }: Plan): boolean {
  const compares = new Set(runs.map(({ setup }) => setup.configuration)).size > 1;
  const hasGap = attempts.some(({ one, unavailable }) => unavailable ?? beyondLiveHosts(one));
  return compares && (hasGap || barred.length > 0);
}

function liveWarnings(attempt: Attempt): string[] {
  const { one } = attempt;
  const [fault, stray] = [beyondLiveHosts(one), strayFile(attempt)];
  return [
    ...fault ? [`The case ${one.id} cannot pass on a live host: ${fault}.`] : [],
    ...stray ? [`The model will not see ${stray}: only input/ becomes its workspace.`] : [],
  ];
}

/** A file that was probably meant for the workspace, of a case whose workspace is empty. */
function strayFile({ run: { frozen }, one }: Attempt): string | undefined {
  if (one.fixture === undefined) return undefined;
  const files = itemsUnder(frozen.items, one.fixture).filter(({ bytes }) => bytes);
  if (files.some(({ path }) => path.startsWith("input/"))) return undefined;
  return files.filter(({ path }) => !/^response\.\w+\.json$/.test(path))
    .map(({ path }) => posix.join(one.fixture!, path))
    .find((path) => !pathsOf(one).includes(path));
}
