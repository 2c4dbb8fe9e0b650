/** Where candidates come from. Other code reads this table, and never tests a source's name. */

import { CONFIRMING_SESSIONS } from "../../base/limits.ts";
import type { SettingName } from "../../store/settings/settings.ts";
import type { PlacedCall } from "../history/calls.ts";
import type { Evidence, Finding } from "../mining/evidence.ts";
import { findRecoveries } from "../mining/recovery.ts";
import { findInsights, findMarked } from "./marked.ts";
import { findRefusals } from "./refusals.ts";

export interface Source {
  /** Raise it when the finder changes, and history that is indexed already is searched again. */
  version: number;
  /** Searches a session's calls, which has each agent's together and in order. */
  inCalls?(calls: readonly PlacedCall[]): Finding[];
  /** Searches a message of the agent's that has a ★ in it. */
  inMessage?(text: string): string[];
  /** Its evidence is keyed by the bare id of the call. No two such sources may cite one call. */
  ownsCall?: true;
  /** The number of sessions that confirms a candidate. */
  confirmAfter?: number;
  /** It is left out of the usual list until it has occurred this often. */
  listedFrom?: number;
  /** It is worded as a lesson: it ranks first, and a list does not name its source. */
  isLesson?: true;
  /** The agent asked to keep it: it never expires, ranks first and is announced to the person. */
  requested?: true;
  /** It may describe a procedure, which makes a better skill than a note. */
  mayBeProcedure?: true;
  /** It only points to a session, whose digest a review must be given. */
  pointsToSession?: true;
  /** It is always stored, and listed only while this setting is on. */
  setting?: SettingName;
}

const SOURCES: Record<string, Source> = {
  failure: {
    version: 3,
    inCalls: findRecoveries,
    ownsCall: true,
    confirmAfter: CONFIRMING_SESSIONS,
    isLesson: true,
  },
  refusal: { version: 1, inCalls: findRefusals, ownsCall: true, listedFrom: 2 },
  marker: { version: 1, inMessage: findMarked, requested: true, mayBeProcedure: true },
  insight: { version: 1, inMessage: findInsights, setting: "capture.insights" },
  audit: { version: 1, mayBeProcedure: true, pointsToSession: true },
};

export const ALL_SOURCES = Object.entries(SOURCES);

/** A source's row. One that only a later version of compound knows has no policy. */
export function sourceNamed(name: string): Source {
  return SOURCES[name] ?? { version: 0 };
}

/** A text that changes whenever a source with this kind of finder is added or changed. */
export function versionOf(finder: "inCalls" | "inMessage"): string {
  return ALL_SOURCES.flatMap(([name, source]) => source[finder] ? name + source.version : [])
    .join();
}

/** The evidence that all sources find in a session's calls. */
export function findEvidence(calls: readonly PlacedCall[]): Evidence[] {
  return ALL_SOURCES.flatMap(([source, { inCalls, ownsCall }]) =>
    (inCalls?.(calls) ?? []).map(({ call: { id, session, project, at }, proposal, ...rest }) => {
      const origin = { call: ownsCall ? id : `${source}:${id}`, session, project, at };
      return { ...origin, recovery: null, cost: 1, ...rest, proposal: { ...proposal, source } };
    })
  );
}
