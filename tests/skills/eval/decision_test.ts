import assert from "node:assert/strict";
import * as fc from "fast-check";
import { CONFIGURATIONS } from "../../../lib/skills/eval/run/record.ts";
import { hasRivalComparators } from "../../../lib/skills/eval/score/admit.ts";
import type { Decision } from "../../../lib/skills/eval/score/decision.ts";
import type { Mode } from "../../../lib/skills/eval/suite.ts";
import { type Outcome, scored, type Story } from "./score_support.ts";

const ADOPT = "adopt_candidate_for_selected_cases";
const SUPPORTED = "no_skill_supported_for_selected_cases";
const NOT_SUPPORTED = "no_skill_not_supported_for_selected_cases";
const GAPS: Outcome[] = ["outage", "timeout", "tampered", "skipped", "unobservable", "missing"];

const minor = (story: Story): Story => ({ ...story, critical: false });
const against = (baseline: Outcome, candidate: Outcome): Story => ({ baseline, candidate });
const FIXED = against("fail", "pass");
const BROKEN = against("pass", "fail");
const KEPT = against("pass", "pass");

function decides(mode: Mode, stories: Story[], decision: Decision): void {
  assert.equal(scored(mode, ...stories).decision, decision, JSON.stringify([mode, stories]));
}

function decidesBoth(stories: Story[], create: Decision, optimize = create): void {
  decides("create", stories, create);
  decides("optimize", stories, optimize);
}

Deno.test("the need for a skill is decided by the critical cases alone", () => {
  decides("no_skill", [{ no_skill: "pass" }, minor({ no_skill: "fail" })], SUPPORTED);
  decides("no_skill", [{ no_skill: "pass" }, minor({ no_skill: "outage" })], SUPPORTED);
  decides("no_skill", [{ no_skill: "pass" }, { no_skill: "fail" }], NOT_SUPPORTED);
});

Deno.test("the need is undecided without a whole run, a critical case, or a result for each", () => {
  decides("no_skill", [{}], "inconclusive");
  decides("no_skill", [{ no_skill: "fail" }, minor({ no_skill: "missing" })], "inconclusive");
  decides("no_skill", [minor({ no_skill: "pass" })], "inconclusive");
  for (const gap of GAPS) {
    decides("no_skill", [{ no_skill: "fail" }, { no_skill: gap }], "inconclusive");
  }
});

Deno.test("a gap in the candidate's run comes before everything, even a critical failure", () => {
  decidesBoth([{ baseline: "fail" }], "inconclusive");
  decidesBoth([{ candidate: "fail" }, minor({ candidate: "missing" })], "inconclusive");
  for (const gap of GAPS) {
    decidesBoth([{ candidate: "fail" }, { candidate: gap }], "inconclusive");
    decidesBoth([BROKEN, against("pass", gap)], "inconclusive");
  }
});

Deno.test("with no comparator a new skill is rejected or handed off, and a change is undecided", () => {
  const alone = (second: Story): Story[] => [{ candidate: "pass" }, second];
  decidesBoth(alone({ candidate: "fail" }), "reject_candidate", "inconclusive");
  decidesBoth(alone(minor({ candidate: "fail" })), "handoff_candidate", "inconclusive");
  decidesBoth(alone(minor({ candidate: "outage" })), "handoff_candidate", "inconclusive");
  decidesBoth([minor({ candidate: "outage" })], "inconclusive");
});

Deno.test("a comparison needs every case on both sides, critical or not", () => {
  for (const gap of GAPS) {
    for (const first of [FIXED, BROKEN]) {
      decidesBoth([first, minor(against(gap, "pass"))], "inconclusive");
      decidesBoth([first, minor(against("pass", gap))], "inconclusive");
    }
  }
});

Deno.test("a critical failure outweighs any number of gains, even if the baseline shares it", () => {
  decidesBoth([BROKEN, FIXED, FIXED, FIXED], "reject_candidate", "keep_baseline");
  decidesBoth([against("fail", "fail"), FIXED], "reject_candidate", "keep_baseline");
});

Deno.test("one gain is adopted, and regressions that are not critical are only listed", () => {
  const stories = [KEPT, minor(FIXED), minor(BROKEN), minor(BROKEN)];
  decidesBoth(stories, ADOPT);
  assert.deepEqual(scored("optimize", ...stories).regressions, ["case3", "case4"]);
});

Deno.test("without a gain, or without a critical case, nothing is adopted", () => {
  decidesBoth([KEPT, minor(BROKEN)], "handoff_candidate", "keep_baseline");
  decidesBoth([minor(FIXED)], "handoff_candidate", "keep_baseline");
});

Deno.test("a routing case is a gain against a baseline, and none against no skill", () => {
  const fixed: Story = { no_skill: "fail", candidate: "pass" };
  decidesBoth([{ ...FIXED, plane: "routing" }], ADOPT);
  decides("create", [{ ...fixed, plane: "routing" }], "handoff_candidate");
  decides("create", [fixed], ADOPT);
});

Deno.test("a change is measured against its baseline, and no skill never stands in for that", () => {
  decides("optimize", [{ ...KEPT, no_skill: "fail" }], "keep_baseline");
  decides("optimize", [{ ...FIXED, no_skill: "outage" }], ADOPT);
  decides("optimize", [{ ...against("outage", "pass"), no_skill: "fail" }], "inconclusive");
  decides("optimize", [{ candidate: "pass", no_skill: "fail" }], "inconclusive");
});

Deno.test("a case is as bad as its worst repetition, and counts once", () => {
  const statusOf = (...candidate: Outcome[]) =>
    scored("create", { candidate }).cases[0]!.results.candidate!.status;
  assert.equal(statusOf("pass", "skipped", "outage", "fail"), "failed");
  assert.equal(statusOf("pass", "skipped", "outage"), "inconclusive");
  assert.equal(statusOf("pass", "missing"), "inconclusive");
  assert.equal(statusOf("pass", "skipped"), "not_run");
  assert.equal(statusOf("pass", "pass"), "passed");

  const { arms, difference } = scored("optimize", {
    baseline: Array(20).fill("fail"),
    candidate: Array(20).fill("pass"),
  });
  assert.deepEqual(arms.candidate!.pass_rate, { count: 1, of: 1 });
  assert.deepEqual([difference!.cases, difference!.too_few_cases], [1, true]);
});

/** What really happened in some experiments, and what was left of it once things went wrong. */
const mishaps = fc.record({
  mode: fc.constantFrom("create", "optimize", "no_skill"),
  given: fc.subarray([...CONFIGURATIONS], { minLength: 2 }),
  reps: fc.integer({ min: 1, max: 3 }),
}).filter(({ mode, given }) => !hasRivalComparators(mode, given)).chain(({ mode, given, reps }) => {
  const rarely = <T>(usual: T, ...rare: T[]) =>
    fc.oneof(
      { arbitrary: fc.constant(usual), weight: 6 },
      { arbitrary: fc.constantFrom(...rare), weight: 1 },
    );
  const repetition = fc.tuple(rarely<Outcome>("pass", "fail"), rarely(undefined, ...GAPS));
  const arm = fc.array(repetition, { minLength: reps, maxLength: reps });
  const plane = rarely<Story["plane"]>("execution", "routing");
  const one = fc.record({ critical: fc.boolean(), plane, arms: fc.tuple(arm, arm, arm) });
  const names = mode === "no_skill" ? [mode] : given;
  const lost = fc.oneof(fc.constant<string[]>([]), fc.subarray(names));
  return fc.tuple(fc.array(one, { minLength: 1, maxLength: 4 }), lost)
    .map(([cases, lostRuns]) => {
      const told = (spoiled: boolean): Story[] =>
        cases.map(({ arms, ...story }) => ({
          ...story,
          ...Object.fromEntries(names.map((name, index) => [
            name,
            spoiled && lostRuns.includes(name)
              ? undefined
              : arms[index]!.map(([real, gap]) => spoiled && gap || real),
          ])),
        }));
      return { mode, real: told(false), seen: told(true) };
    });
});

const VERDICTS = [ADOPT, "reject_candidate", "keep_baseline", SUPPORTED, NOT_SUPPORTED];
const SEEDED = { seed: 20260101, numRuns: 5_000 };

Deno.test("no infra error, missing run or unobservable check produces an adoption or a rejection", () => {
  const survived = new Set<Decision>();
  fc.assert(
    fc.property(mishaps, ({ mode, real, seen }) => {
      const { decision } = scored(mode, ...seen);
      if (JSON.stringify(real) !== JSON.stringify(seen)) survived.add(decision);
      // A verdict may outlive a mishap only if it is the one that the whole truth gives.
      if (VERDICTS.includes(decision)) assert.equal(decision, scored(mode, ...real).decision);
    }),
    SEEDED,
  );
  assert.equal(survived.size, 7, "the mishaps must reach every decision");
});

Deno.test("where no check was seen to fail, nothing is adopted and nothing is rejected", () => {
  fc.assert(
    fc.property(mishaps, fc.constantFrom(...GAPS), ({ mode, seen }, gap) => {
      const unseen = JSON.parse(JSON.stringify(seen).replaceAll('"fail"', `"${gap}"`));
      const { decision, cases } = scored(mode, ...unseen);
      assert(![ADOPT, "reject_candidate", NOT_SUPPORTED].includes(decision), decision);
      if (decision !== "keep_baseline") return;
      const results = cases.flatMap(({ results }) => [results.baseline, results.candidate]);
      assert(results.every((result) => result?.status === "passed"));
    }),
    SEEDED,
  );
});
