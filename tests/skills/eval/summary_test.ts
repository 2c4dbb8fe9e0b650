import assert from "node:assert/strict";
import { summaryOf } from "../../../lib/skills/eval/score/summary.ts";
import { scored, type Story } from "./score_support.ts";

Deno.test("the summary says when the cases are too few to tell the arms apart", () => {
  const gains = (count: number) =>
    summaryOf(
      scored("optimize", ...Array<Story>(count).fill({ baseline: "fail", candidate: "pass" })),
    );

  assert.equal(
    gains(5),
    "Adopt the candidate, though 5 cases are too few to tell it from the baseline.",
  );
  assert.equal(gains(6), "Adopt the candidate.");
  assert.equal(summaryOf(scored("no_skill", { no_skill: "pass" })), "These cases need no skill.");
});
