/** When a review starts by itself, and how the person hears of it. Hooks load this. */

import { counted } from "../../base/text.ts";
import type { Store } from "../../store/store.ts";
import { waitingCandidates } from "../queue/candidates.ts";
import { TERMS } from "./terms.ts";

const COOLDOWN_MS = TERMS.cooldownHours * 3_600_000;

/** Notes that a session ended while the review was on. No other is ever sent unasked. */
export function markReviewable(store: Store, session: string): void {
  store.run("UPDATE sessions SET reviewable = 1 WHERE key = ?", session);
}

/** The sessions whose audit waits and for which no answer was paid yet, newest first. */
export function unreviewedSessions(store: Store, now = Date.now()): string[] {
  const answered = "SELECT 1 FROM reviews WHERE session = ? AND status IN ('applied', 'unusable')";
  return waitingCandidates(store, now).filter(({ policy }) => policy.pointsToSession)
    .flatMap(({ evidence }) => evidence).sort((a, b) => b.at - a.at)
    .map(({ session }) => session).filter((session) => !store.get(answered, session));
}

/** The session to review unasked. Any review starts the cooldown, even one that fails. */
export function dueSession(store: Store, now = Date.now()): string | undefined {
  const recent = "SELECT 1 FROM reviews WHERE abs(started - ?) < ?";
  if (store.get(recent, now, COOLDOWN_MS)) return undefined;
  const reviewable = "SELECT 1 FROM sessions WHERE key = ? AND reviewable";
  return unreviewedSessions(store, now).find((session) => store.get(reviewable, session));
}

/** A line about new advice that still waits, once. It has none of the model's words. */
export function announceAdvice(store: Store, command: string, now: number): string | undefined {
  const isNews = "status = 'applied' AND announced IS NULL";
  if (!store.get(`SELECT 1 FROM reviews WHERE ${isNews}`)) return undefined;
  const news = store.all<{ started: number }>(
    `UPDATE reviews SET announced = 1 WHERE ${isNews} RETURNING started`,
  ).map(({ started }) => started);
  const verdicts = waitingCandidates(store, now)
    .flatMap(({ advice }) => advice && news.includes(advice.at) ? advice.verdict : []);
  if (verdicts.length === 0) return undefined;
  const tally = [...Map.groupBy(verdicts, (verdict) => verdict)]
    .map(([verdict, { length }]) => `${verdict} ${length}`).join(", ");
  return `compound: a review has advice on ${counted(verdicts.length, "candidate")} (${tally}). ` +
    `See \`${command} queue list\`.`;
}
