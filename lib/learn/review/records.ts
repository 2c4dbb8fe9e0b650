/** The store's record of each review. Hooks load this, so it is lean. */

import { parentOf } from "../../base/paths.ts";
import type { Store } from "../../store/store.ts";
import { TERMS } from "./terms.ts";

/** What a model was asked about. Its answer is checked against this. */
export interface Question {
  session: string | null;
  /** The text of each candidate, by its id. */
  candidates: Record<string, string>;
  /** The candidates with their evidence, and the session's digest. */
  material: string;
}

/** `failed` has no answer. `unusable` has a saved one in which no verdict holds. */
export type Status = "asked" | "applied" | "unusable" | "failed";

export interface Review {
  /** When it began, which is its id too. */
  started: number;
  status: Status;
  problem: string | null;
  dollars: number | null;
}

/** A review whose answer may yet be applied. */
export interface OpenReview extends Review {
  question: Question;
}

export interface ReviewFailure {
  at: number;
  reason: string;
  nextStep: string;
}

export const CUT_OFF = "The review was stopped before it had finished";

/** The folder with the lock and the saved answers. It exists only once a review was asked for. */
export function reviewsFolder(store: Store): string {
  return `${parentOf(store.path)}/reviews`;
}

export function answerPath(store: Store, started: number): string {
  return `${reviewsFolder(store)}/${new Date(started).toISOString().replaceAll(":", "-")}.txt`;
}

/** Notes a review before anything is spent, so that even one that is killed counts. */
export function beginReview(store: Store, question: Question, started = Date.now()): OpenReview {
  store.run(
    "INSERT INTO reviews (started, session, question, status) VALUES (?, ?, ?, 'asked')",
    started,
    question.session,
    JSON.stringify(question),
  );
  return { started, question, status: "asked", problem: null, dollars: null };
}

/** Records how a review stands. Its question is kept only while an answer may need it. */
export function updateReview(store: Store, { started, status, problem, dollars }: Review): void {
  store.run(
    `UPDATE reviews SET status = ?1, problem = ?2, dollars = ?3,
       question = iif(?1 IN ('asked', 'unusable'), question, NULL)
     WHERE started = ?4`,
    status,
    problem,
    dollars,
    started,
  );
}

export function openReviews(store: Store): OpenReview[] {
  return store.all<Review & { question: string }>(
    `SELECT started, status, problem, dollars, question FROM reviews
     WHERE question IS NOT NULL ORDER BY started`,
  ).map((row) => ({ ...row, question: JSON.parse(row.question) }));
}

/** What went wrong with a review that gave no advice, and what to do about it. */
export function failureOf(store: Store, { started, status, problem }: Review): ReviewFailure {
  const nextStep = status === "unusable"
    ? `The answer is saved in ${answerPath(store, started)}. Correct it, or delete it to pay ` +
      "for a new one, and run `compound queue review`"
    : "Run `compound queue review` to try again";
  return { at: started, reason: problem ?? CUT_OFF, nextStep };
}

/** Why the latest review failed. Undefined if it went well, is still running, or there was none. */
export function lastReviewFailure(store: Store, now = Date.now()): ReviewFailure | undefined {
  const last = store.get<Review>(
    "SELECT started, status, problem, dollars FROM reviews ORDER BY started DESC LIMIT 1",
  );
  if (!last || last.status === "applied") return undefined;
  const mayBeRunning = last.status === "asked" && now - last.started < 2 * TERMS.timeoutMs;
  return mayBeRunning ? undefined : failureOf(store, last);
}
