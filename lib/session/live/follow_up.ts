/** Watching the calls that follow a failure or a delivery, for a recovery and for an outcome. */

import { isAboutCode } from "../../base/failures/failure.ts";
import { RECOVERY_WINDOW } from "../../base/limits.ts";
import { onDemand } from "../../base/on_demand.ts";
import { recentCalls } from "../../learn/history/calls.ts";
import type { IndexedCall } from "../../learn/history/indexed_call.ts";
import { settleOutcomes } from "../../learn/lessons/settle_outcomes.ts";
import type { HookContext } from "../../store/hook_context.ts";
import type { Store } from "../../store/store.ts";
import { stopWatching } from "./watch.ts";

export const recoveries = onDemand(() => import("./recoveries.ts"));

/** Acts on an agent's latest call. Returns the offer to keep a lesson, if that call was a recovery. */
export async function followUp(
  store: Store,
  latest: IndexedCall,
  context: HookContext,
  seeksRecovery: boolean,
): Promise<string | undefined> {
  const calls = recentCalls(store, latest, RECOVERY_WINDOW + 1);
  const mining = calls.some(({ failure }) => failure) ? await recoveries() : undefined;
  const outcomesOpen = settleOutcomes(store, latest, { calls, findRecovery: mining?.findRecovery });
  // A failure keeps the watch going, and is a recovery only if it got as far as the code.
  if (latest.failure && !isAboutCode(latest.failure)) return undefined;
  const seeking = seeksRecovery ? mining : undefined;
  const evidence = seeking?.findEvidence(calls) ?? [];
  const last = calls.at(-1)?.id;
  if (!outcomesOpen && !seeking?.awaitsRecovery(calls, evidence)) stopWatching(store, latest, last);
  const recovered = evidence.filter(({ recovery }) => recovery === (latest.id ?? last));
  return seeking?.keepRecoveries(store, latest, recovered, context);
}
