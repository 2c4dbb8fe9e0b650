/** Finding an agent's recoveries as they happen, and offering to keep them. */

import type { Origin } from "../../base/event.ts";
import { isAboutCode } from "../../base/failures/failure.ts";
import { RECOVERY_WINDOW } from "../../base/limits.ts";
import type { PlacedCall } from "../../learn/history/calls.ts";
import { verdictOn } from "../../learn/lessons/decisions.ts";
import { nudge, wasOffered } from "../../learn/lessons/nudges.ts";
import { type Evidence, saveEvidence } from "../../learn/mining/evidence.ts";
import { reviseCandidates } from "../../learn/queue/revise.ts";
import { isPlainRecovery, plainText } from "../../learn/queue/unasked.ts";
import type { HookContext } from "../../store/hook_context.ts";
import type { Store } from "../../store/store.ts";

export { findRecovery } from "../../learn/mining/recovery.ts";
export { findEvidence } from "../../learn/sources/sources.ts";

/** Saves the evidence of some recoveries, and returns the offer to keep the last, if one is due. */
export function keepRecoveries(
  store: Store,
  agent: Origin,
  recovered: readonly Evidence[],
  context: HookContext,
): string | undefined {
  if (recovered.length === 0) return undefined;
  return store.transaction(() => {
    for (const each of recovered) saveEvidence(store, each);
    reviseCandidates(store);
    return offer(store, agent, recovered.at(-1)!, context);
  });
}

/** Whether a later call could still turn out to be a recovery. */
export function awaitsRecovery(
  calls: readonly PlacedCall[],
  evidence: readonly Evidence[],
): boolean {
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
