/** Watching the calls that follow a failure or a delivery, for a recovery and for an outcome. */

import type { Origin } from "../../base/event.ts";
import { isAboutCode } from "../../base/failures/failure.ts";
import { type PlacedCall, recentCalls } from "../../learn/history/calls.ts";
import type { IndexedCall } from "../../learn/history/indexed_call.ts";
import { verdictOn } from "../../learn/lessons/decisions.ts";
import { nudge, wasOffered } from "../../learn/lessons/nudges.ts";
import { settleOutcomes } from "../../learn/lessons/settle_outcomes.ts";
import { type Evidence, saveEvidence } from "../../learn/mining/evidence.ts";
import { RECOVERY_WINDOW } from "../../learn/mining/recovery.ts";
import { reviseCandidates } from "../../learn/queue/mine.ts";
import { isPlainRecovery, plainText } from "../../learn/queue/unasked.ts";
import { findEvidence } from "../../learn/sources/sources.ts";
import type { HookContext } from "../../store/hook_context.ts";
import type { Store } from "../../store/store.ts";
import { stopWatching } from "./watch.ts";

/** Acts on an agent's latest call. Returns the offer to keep a lesson, if that call was a recovery. */
export function followUp(
  store: Store,
  latest: IndexedCall,
  context: HookContext,
): string | undefined {
  const calls = recentCalls(store, latest, RECOVERY_WINDOW + 1);
  const outcomesOpen = settleOutcomes(store, latest, calls);
  // A failure keeps the watch going, and is a recovery only if it got as far as the code.
  if (latest.failure && !isAboutCode(latest.failure)) return undefined;
  const evidence = findEvidence(calls);
  const last = calls.at(-1)?.id;
  if (!outcomesOpen && !awaitsRecovery(calls, evidence)) stopWatching(store, latest, last);
  const recovered = evidence.filter(({ recovery }) => recovery === (latest.id ?? last));
  if (recovered.length === 0) return undefined;
  return store.transaction(() => {
    for (const each of recovered) saveEvidence(store, each);
    reviseCandidates(store);
    return offer(store, latest, recovered.at(-1)!, context);
  });
}

/** Whether a later call could still turn out to be a recovery. */
function awaitsRecovery(calls: readonly PlacedCall[], evidence: readonly Evidence[]): boolean {
  const lastEdit = calls.findLastIndex(({ kind }) => kind === "edit");
  return calls.some(({ id, failure }, index) => {
    if (
      !failure || index < calls.length - RECOVERY_WINDOW || evidence.some(({ call }) => call === id)
    ) {
      return false;
    }
    return !isAboutCode(failure) || index > lastEdit;
  });
}

function offer(
  store: Store,
  origin: Origin,
  evidence: Evidence,
  context: HookContext,
): string | undefined {
  const { candidate, call, proposal, session } = evidence;
  const project = evidence.project || undefined;
  const known = store.get(
    `SELECT 1 FROM deliveries WHERE session = ? AND event = ?
     UNION ALL SELECT 1 FROM shared_lessons WHERE id = ? AND project = ?`,
    ...[session, call, candidate, evidence.project],
  );
  if (known || verdictOn(store, candidate) || wasOffered(store, candidate)) return undefined;
  if (!context.settingsOf(project)["nudge.offers"] || !isPlainRecovery(proposal)) return undefined;
  const text = `compound saw a recovery: ${plainText(proposal)} If later sessions should know, ` +
    `run \`${context.command} queue accept ${candidate}\``;
  return nudge(store, origin, project, { kind: "offer", subject: candidate, text });
}
