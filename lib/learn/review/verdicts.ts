/**
 * Reading a model's answer, none of which is trusted. It comes as lines and not as JSON, so that
 * masking a secret cannot break it, and an answer that is cut off keeps its finished verdicts.
 */

import { MAX_LESSON_LENGTH } from "../../base/limits.ts";
import { oneLine } from "../../base/text.ts";
import type { Advice } from "../queue/advice.ts";
import { excerpt } from "./excerpt.ts";
import type { OpenReview } from "./records.ts";

/** The advice that holds, by candidate, and why the rest does not. */
export interface Verdicts {
  advice: Map<string, Advice>;
  rejected: { id: string; problem: string }[];
}

type Block = Partial<Record<string, string>>;

const VERDICTS = ["keep", "reword", "drop"] as const;
const FIELD = /^[-*# ]*(id|verdict|text|reason|quote)\**:(?:\*\*)? ?(.*)$/i;
const SHORTEST_QUOTE = 8;
const LONGEST_REMARK = 300;

/** Checks an answer against its question. Whatever it says of anything else is passed over. */
export function readVerdicts(answer: string, review: OpenReview): Verdicts {
  const blocks = blocksOf(answer);
  const verdicts: Verdicts = { advice: new Map(), rejected: [] };
  for (const [id, about] of Object.entries(review.question.candidates)) {
    const block = blocks.findLast((each) => unwrap(each.id ?? "") === id);
    const found = block ? adviceIn(block, about, review) : "the answer leaves it out";
    if (typeof found === "string") verdicts.rejected.push({ id, problem: found });
    else verdicts.advice.set(id, found);
  }
  return verdicts;
}

function blocksOf(answer: string): Block[] {
  const blocks: Block[] = [];
  for (const line of answer.split("\n")) {
    const [, label, value] = FIELD.exec(oneLine(line)) ?? [];
    const field = label?.toLowerCase();
    if (field === "id") blocks.push({});
    const block = blocks.at(-1);
    if (field && block) block[field] ??= value;
  }
  return blocks;
}

/** The advice in a block, or what is wrong with it. */
function adviceIn(block: Block, about: string, { question, started }: OpenReview): Advice | string {
  const verdict = VERDICTS.find((each) => each === unwrap(block.verdict ?? "").toLowerCase());
  if (!verdict) return "its verdict is not keep, reword or drop";
  const quote = [block.quote ?? "", unwrap(block.quote ?? "")]
    .find((each) => question.material.includes(each));
  if (quote === undefined) return "its quote is not in what was sent";
  if (quote.length < SHORTEST_QUOTE) return "it quotes too little";
  const advice: Advice = {
    verdict,
    reason: excerpt(block.reason ?? "", LONGEST_REMARK),
    quote: excerpt(quote, LONGEST_REMARK),
    about,
    at: started,
  };
  if (verdict !== "reword") return advice;
  const text = excerpt(block.text ?? "", Infinity);
  if (text === "") return "its new wording is missing";
  return text.length > MAX_LESSON_LENGTH ? "its new wording is too long" : { ...advice, text };
}

function unwrap(value: string): string {
  return value.replace(/^["'`“*](.*)["'`”*]$/, "$1");
}
