import assert from "node:assert/strict";
import type { OpenReview } from "../../../lib/learn/review/records.ts";
import { readVerdicts } from "../../../lib/learn/review/verdicts.ts";
import { block } from "./support.ts";

const REVIEW: OpenReview = {
  started: 1,
  status: "asked",
  problem: null,
  dollars: null,
  question: {
    session: null,
    candidates: { aa11: "Use pnpm", bb22: "Use python3" },
    material: "failed: npm test => Missing script\nok: pnpm test",
  },
};
const KEEP = { id: "aa11", verdict: "keep", reason: "It recurs.", quote: "ok: pnpm test" };

Deno.test("a verdict that does not hold is rejected with its reason", () => {
  const cases: [Record<string, string>, RegExp][] = [
    [{ quote: "ok: yarn test" }, /not in what was sent/],
    [{ quote: "npm" }, /too little/],
    [{ quote: "" }, /too little/],
    [{ verdict: "accept" }, /not keep, reword or drop/],
    [{ verdict: "reword" }, /wording is missing/],
    [{ verdict: "reword", text: "word ".repeat(500) }, /too long/],
    [{ id: "cc33" }, /leaves it out/],
  ];
  for (const [change, problem] of cases) {
    const { advice, rejected } = readVerdicts(block({ ...KEEP, ...change }), REVIEW);
    assert.equal(advice.size, 0);
    assert.match(rejected[0]!.problem, problem);
  }
});

Deno.test("chatter, Markdown and CRLF around a verdict do no harm", () => {
  const answer =
    'Sure!\r\n```\r\n- **ID:** `aa11`\r\n**Verdict**: Drop\r\nquote: "ok: pnpm test"\r\n```';

  const { verdict, quote } = readVerdicts(answer, REVIEW).advice.get("aa11")!;

  assert.deepEqual([verdict, quote], ["drop", "ok: pnpm test"]);
});

Deno.test("an answer that is cut off keeps its finished verdicts, and no half wording", () => {
  const answer = `${block(KEEP)}\nid: bb22\nverdict: reword\ntext: Never use pyth`;

  assert.deepEqual([...readVerdicts(answer, REVIEW).advice.keys()], ["aa11"]);
});

Deno.test("a model's words are masked, stripped of escapes and limited", () => {
  const text = "Run \x1b[2Jdeploy \u202e--password=made-up-value";
  const answer = block({ ...KEEP, verdict: "reword", text, reason: "long ".repeat(200) });

  const advice = readVerdicts(answer, REVIEW).advice.get("aa11")!;

  assert.equal(advice.text, "Run deploy --password=[secret]");
  assert.equal(advice.reason.length, 300);
});
