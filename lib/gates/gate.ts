/** What all gates share: their modes, the cap on refusals, and their rows in the ledger. */

import { maskSecrets } from "../base/secrets.ts";
import { printable } from "../base/text.ts";
import type { Answer } from "../host/payload.ts";
import { appendToLedger } from "../store/ledger.ts";
import { takeOnce } from "../store/once.ts";
import type { SettingName, Settings } from "../store/settings/settings.ts";
import type { Store } from "../store/store.ts";

type GateOf<Name> = Name extends `gates.${infer Gate}` ? Gate : never;
export type GateName = GateOf<SettingName>;

/** From all gates together. Past it they only log, so that no fault of theirs can trap a session. */
export const MAX_REFUSALS = 10;

/** An action that is before the gates. */
export interface GateRequest {
  session: string;
  project: string | undefined;
  /** The same for an event that arrives twice. With none, the event is always acted on. */
  event: string | undefined;
}

/** What a gate holds against an action. */
export interface Objection {
  gate: GateName;
  /** The facts, and the remedy. */
  reason: string;
  /** What is objected to only once in a session. With none, every attempt is. */
  subject?: string;
  /** A second try at the subject is recorded, as an override that gave no reason. */
  insistingOverrides?: boolean;
}

/** The detail of a ledger row of the kind `gate`. */
export interface GateRow {
  gate: GateName;
  action: "refused" | "would_refuse" | "overridden";
  reason: string | null;
  session: string;
  project: string | null;
}

/** Records the objections, and returns the reason to refuse with, if any of them may refuse. */
export function enforce(
  store: Store,
  attempt: GateRequest,
  settings: Settings,
  objections: readonly Objection[],
): string | undefined {
  const enabled = objections.filter(({ gate }) => settings[`gates.${gate}`] !== "off");
  if (enabled.length === 0) return undefined;
  return store.transaction(() => {
    const reasons = enabled.flatMap((each) => {
      const blocks = settings[`gates.${each.gate}`] === "block";
      if (!isNew(store, attempt, each, blocks)) return [];
      const refuses = blocks && takeRefusal(store, attempt);
      record(store, attempt, each.gate, refuses ? "refused" : "would_refuse", each.reason);
      return refuses ? cleanReason(each.reason) : [];
    });
    return reasons.join("\n\n") || undefined;
  });
}

/** The answer that refuses with a reason, if there is one. */
export function refusal(reason: string | undefined): Answer | undefined {
  return reason === undefined ? undefined : { text: reason, deny: true };
}

/** Records that an action was let through for a reason that came with it. */
export function override(store: Store, attempt: GateRequest, gate: GateName, reason: string): void {
  store.transaction(() => {
    if (isFirstArrival(store, attempt, gate)) record(store, attempt, gate, "overridden", reason);
  });
}

function isNew(store: Store, attempt: GateRequest, objection: Objection, blocks: boolean): boolean {
  const { gate, subject, insistingOverrides } = objection;
  if (!isFirstArrival(store, attempt, gate, subject)) return false;
  if (subject === undefined || take(store, attempt, `${gate}:subject:${subject}`)) return true;
  // A gate that only logs has refused nothing, so there is nothing to override.
  if (insistingOverrides && blocks) record(store, attempt, gate, "overridden", null);
  return false;
}

function isFirstArrival(store: Store, attempt: GateRequest, gate: GateName, subject = ""): boolean {
  return !attempt.event || take(store, attempt, `${gate}:event:${attempt.event}:${subject}`);
}

/** Uses up one of the session's refusals. False if none is left. */
export function takeRefusal(store: Store, attempt: { session: string }): boolean {
  for (let count = 1; count <= MAX_REFUSALS; count++) {
    if (take(store, attempt, `refusal:${count}`)) return true;
  }
  return false;
}

/** A gate's once-only keys belong to the session as a whole, whichever of its agents meets the gate. */
function take(store: Store, { session }: { session: string }, key: string): boolean {
  return takeOnce(store, { session, agent: "" }, `gate:${key}`);
}

function record(
  store: Store,
  { session, project }: GateRequest,
  gate: GateName,
  action: GateRow["action"],
  reason: string | null,
): void {
  const row = {
    gate,
    action,
    reason: reason && cleanReason(reason),
    session,
    project: project ?? null,
  };
  appendToLedger(store, "gate", gate, row satisfies GateRow);
}

/** A reason as it may be kept or shown. */
export function cleanReason(text: string): string {
  return maskSecrets(printable(text));
}
