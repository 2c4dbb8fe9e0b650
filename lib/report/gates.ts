/** What the gates refused, would have refused, and let through on an override. */

import { asText, parseObject } from "../base/json.ts";
import type { SuggestedStep } from "../base/suggested_step.ts";
import { counted, dayOf } from "../base/text.ts";
import { type GateName, type GateRow, MAX_REFUSALS } from "../gates/gate.ts";
import { shellWord } from "../host/wiring.ts";
import type { Filter } from "../learn/mining/overview.ts";
import {
  configuredProjects,
  type GateMode,
  SETTING_NAMES,
  settingsReader,
} from "../store/settings/settings.ts";
import type { Store } from "../store/store.ts";

export interface GateEvent extends Omit<GateRow, "gate"> {
  at: string;
  gate: string;
}

export interface GateTally {
  gate: GateName;
  /** As it is set now. */
  mode: GateMode;
  /** Null for a gate that the host runs, which tells compound nothing. */
  counts: { refused: number; wouldRefuse: number; overridden: number; unexplained: number } | null;
}

export interface GatesReport {
  since: string | null;
  gates: GateTally[];
  /** Where a project's own mode is another than the one in `gates`. */
  exceptions: { project: string; gate: GateName; mode: GateMode }[];
  /** Sessions that used up their refusals. */
  cappedSessions: number;
  /** The newest first. */
  events: GateEvent[];
  decisions: SuggestedStep[];
}

const ACTIONS: readonly GateRow["action"][] = ["refused", "would_refuse", "overridden"];
const GATES = SETTING_NAMES.flatMap((name) => /^gates\.(.+)/.exec(name)?.[1] ?? []) as GateName[];

/** A gate is in the way once this many refusals, and more than half, were simply tried again. */
const IGNORED_REFUSALS = 3;

/** The modes are those of the filter's project, if it has one. */
export function gatesReport(store: Store, filter: Filter, state: string): GatesReport {
  const settingsOf = settingsReader(state);
  const settings = settingsOf(filter.project);
  const events = eventsOf(store, filter);
  const gates = GATES.map((gate) => ({
    gate,
    mode: settings[`gates.${gate}`],
    counts: gate === "claim_model" ? null : countsOf(events.filter((event) => event.gate === gate)),
  }));
  const refusals = events.filter(({ action }) => action === "refused");
  const sessions = [...Map.groupBy(refusals, ({ session }) => session).values()];
  return {
    since: filter.since === undefined ? null : dayOf(filter.since),
    gates,
    exceptions: (filter.project === undefined ? configuredProjects(state) : []).flatMap((project) =>
      gates.flatMap(({ gate, mode: usual }) => {
        const mode = settingsOf(project)[`gates.${gate}`];
        return mode === usual ? [] : { project, gate, mode };
      })
    ),
    cappedSessions: sessions.filter(({ length }) => length >= MAX_REFUSALS).length,
    events,
    decisions: gates.flatMap((gate) => decisionOn(gate, filter.project)),
  };
}

function eventsOf(store: Store, { since = 0, project }: Filter): GateEvent[] {
  const sql =
    "SELECT at, detail FROM ledger WHERE kind = 'gate' AND at >= ? ORDER BY at DESC, id DESC";
  // An imported row may hold anything.
  return store.all<{ at: number; detail: string }>(sql, since).flatMap(({ at, detail }) => {
    const row = parseObject(detail) ?? {};
    const [gate, action] = [asText(row.gate), ACTIONS.find((action) => action === row.action)];
    if (!gate || !action || project !== undefined && row.project !== project) return [];
    return {
      at: new Date(at).toISOString(),
      gate,
      action,
      reason: asText(row.reason) ?? null,
      session: asText(row.session) ?? "",
      project: asText(row.project) ?? null,
    };
  });
}

function countsOf(events: readonly GateEvent[]): GateTally["counts"] {
  const { refused = [], would_refuse = [], overridden = [] } = Object.groupBy(
    events,
    ({ action }) => action,
  );
  return {
    refused: refused.length,
    wouldRefuse: would_refuse.length,
    overridden: overridden.length,
    unexplained: overridden.filter(({ reason }) => reason === null).length,
  };
}

function decisionOn(
  { gate, mode, counts }: GateTally,
  project: string | undefined,
): SuggestedStep[] {
  if (mode !== "block" || !counts) return [];
  const { refused, unexplained } = counts;
  if (unexplained < IGNORED_REFUSALS || unexplained <= refused / 2) return [];
  const where = project === undefined ? "" : ` --project ${shellWord(project)}`;
  return [{
    reason: `The ${gate} gate made ${counted(refused, "refusal")}, and was passed with no reason ` +
      `${counted(unexplained, "time")}. To have it only record`,
    command: `compound config set gates.${gate} log${where}`,
  }];
}
