/** Carrying out a review: asking, saving the answer, and only then reading it. */

import { messageOf, UserError } from "../../base/errors.ts";
import { writeAtomically } from "../../base/files/atomic_write.ts";
import { unlessMissing } from "../../base/files/entries.ts";
import { tryLock } from "../../base/files/lock.ts";
import { maskSecrets } from "../../base/secrets.ts";
import { printable } from "../../base/text.ts";
import { askModel } from "../../host/headless.ts";
import type { Store } from "../../store/store.ts";
import { saveAdvice } from "../queue/advice.ts";
import { excerpt } from "./excerpt.ts";
import { INSTRUCTIONS } from "./instructions.ts";
import {
  answerPath,
  beginReview,
  CUT_OFF,
  type OpenReview,
  openReviews,
  type Question,
  reviewsFolder,
  updateReview,
} from "./records.ts";
import { TERMS } from "./terms.ts";
import { readVerdicts, type Verdicts } from "./verdicts.ts";

/** How a review ended. */
export interface Reviewed extends OpenReview, Verdicts {}

const LONGEST_PROBLEM = 400;

/** The right to review, until it is disposed or the process dies. Undefined if another has it. */
export function takeTurn(store: Store): Disposable | undefined {
  const folder = reviewsFolder(store);
  Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
  return tryLock(`${folder}/lock`);
}

/** Pays for an answer, and applies it. The caller has the turn. */
export async function review(store: Store, question: Question): Promise<Reviewed> {
  const begun = beginReview(store, question);
  const reply = await askModel({ instructions: INSTRUCTIONS, material: question.material }, TERMS)
    .catch((error) => {
      const problem = excerpt(messageOf(error), LONGEST_PROBLEM);
      updateReview(store, { ...begun, status: "failed", problem });
      throw error instanceof UserError ? error : new UserError(problem, "See that `claude` runs");
    });
  // A file, because the store may be busy, and this must not be lost.
  if (reply.text.trim() !== "") {
    const answer = `${maskSecrets(printable(reply.text))}\n`;
    writeAtomically(answerPath(store, begun.started), answer, { mode: 0o600 });
  }
  const problem = excerpt(reply.problem ?? "The model gave no answer", LONGEST_PROBLEM);
  return settle(store, { ...begun, dollars: reply.dollars, problem });
}

/** Tries again, at no cost, each answer that was saved and not applied. The caller has the turn. */
export function settleEarlier(store: Store): Reviewed[] {
  return openReviews(store).map((each) => settle(store, each));
}

function settle(store: Store, open: OpenReview): Reviewed {
  const answer = unlessMissing(() => Deno.readTextFileSync(answerPath(store, open.started)));
  const verdicts = answer === undefined ? undefined : readVerdicts(answer, open);
  const reviewed: Reviewed = {
    ...open,
    ...verdicts ?? { advice: new Map(), rejected: [] },
    ...standingOf(open, verdicts),
  };
  store.transaction(() => {
    for (const [id, advice] of reviewed.advice) saveAdvice(store, id, advice);
    updateReview(store, reviewed);
  });
  return reviewed;
}

function standingOf(
  { problem }: OpenReview,
  verdicts: Verdicts | undefined,
): Pick<Reviewed, "status" | "problem"> {
  if (!verdicts) return { status: "failed", problem: problem ?? CUT_OFF };
  if (verdicts.advice.size > 0) return { status: "applied", problem: null };
  return { status: "unusable", problem: "The model's answer has no verdict that holds" };
}
