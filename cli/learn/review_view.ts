/** How a finished review is shown. */

import { answerPath } from "../../lib/learn/review/records.ts";
import type { Reviewed } from "../../lib/learn/review/review.ts";
import type { Store } from "../../lib/store/store.ts";
import { paragraph } from "../base/layout.ts";
import { styled } from "../base/terminal.ts";
import { adviceJson, adviceText } from "./candidate_view.ts";

/** A review for a person: each candidate with its advice, and the cost. */
export function reviewText({ advice, rejected, dollars }: Reviewed): string {
  const cost = dollars === null ? "" : `Claude Code puts the cost at $${dollars.toFixed(3)}. `;
  const without = rejected.map(({ id, problem }) => `${styled("bold", id)}  no advice: ${problem}`);
  return [
    ...[...advice].map(([id, each]) =>
      [styled("bold", id), paragraph(each.about, 2), adviceText(each)].join("\n")
    ),
    ...without.length > 0 ? [without.join("\n")] : [],
    `${cost}Nothing is decided until you run \`compound queue accept\` or \`decline\`.`,
  ].join("\n\n");
}

/** A review for a program. */
export function reviewJson(store: Store, reviewed: Reviewed): object {
  const { started, question, status, problem, dollars, advice, rejected } = reviewed;
  return {
    at: new Date(started).toISOString(),
    session: question.session,
    status,
    problem,
    dollars,
    answer: status === "failed" ? null : answerPath(store, started),
    advice: [...advice].map(([id, each]) => ({ id, ...adviceJson(each) })),
    rejected,
  };
}
