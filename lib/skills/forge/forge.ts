/** One attempt to build a skill. Hooks and the status line load this, so it is lean. */

import { DAY_MS } from "../../base/limits.ts";

/** How long a closed forge is still shown. */
export const LINGER_MS = 60_000;
/** How long an untried skill is mentioned, at Stop and in the status line. */
export const UNTRIED_MS = DAY_MS;
/** A forge that has been idle for longer may be reaped. */
export const STALE_MS = 21_600_000;

export const START_REASONS = [
  "user-prompt",
  "hook-checkpoint",
  "review-dispatch",
  "agent-decision",
] as const;
export const APPLY_OUTCOMES = ["used", "declined", "failed"] as const;
export const VERDICTS = ["WORKED", "NO-OP", "MISFIRED", "UNKNOWN"] as const;

/** A forge as it stands. Its texts are single lines, with secrets masked. Times are in ms. */
export interface Forge {
  /** Tells apart the attempts that have had one name. */
  id: string;
  name: string;
  lineage: string;
  project: string;
  /** The checkout that it was started in. */
  root: string;
  session: string | null;
  summary: string;
  /** Where its brief, rounds and draft are written. */
  directory: string;
  status: "active" | "done" | "failed" | "cleared";
  /** May be past `steps`. */
  step: number;
  steps: number;
  phase: string;
  /** How many rounds it may record. */
  budget: number;
  started: number;
  /** When it last made progress. */
  updated: number;
  closed: number | null;
  /** What it was closed with. */
  message: string | null;
  /** The name that its skill was installed under. */
  skill: string | null;
  /** When its skill was applied, replaced or retired. */
  settled: number | null;
}

/** A forged skill that has yet to be tried on the problem that caused it. */
export interface UntriedSkill extends Pick<Forge, "id" | "name" | "project" | "session"> {
  skill: string;
  closed: number;
}

/** The time since a forge last made progress. */
export function idleMs({ updated }: Pick<Forge, "updated">, now: number): number {
  return Math.max(now - updated, 0);
}

export function isStale(forge: Forge, now: number): boolean {
  return forge.closed === null && idleMs(forge, now) > STALE_MS;
}

/** A length of time in one whole unit, such as `45m`. */
export function ageText(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return `${Math.floor(Math.max(ms, 0) / 1000)}s`;
  if (minutes < 120) return `${minutes}m`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)}h` : `${Math.floor(minutes / 60 / 24)}d`;
}

/** The command that records a try. A skill's name needs no quotes. */
export function applyCommand(skill: string): string {
  return `compound forge apply --name ${skill} --outcome used --evidence "QUOTE"`;
}

export function verdictCommand(skill: string): string {
  return `compound forge verdict --name ${skill} --verdict WORKED --evidence "QUOTE"`;
}
