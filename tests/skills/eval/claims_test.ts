import assert from "node:assert/strict";
import { agreementOf, claimsOf } from "../../../lib/skills/eval/score/claims.ts";
import { pairedDifference } from "../../../lib/skills/eval/score/difference.ts";
import { scored, type Story } from "./score_support.ts";

const TRACKS = {
  adopt: scored("optimize", { baseline: "fail", candidate: "pass" }),
  handoff: scored("create", { candidate: "pass" }),
  supported: scored("no_skill", { no_skill: "pass" }),
  keep: scored("optimize", { baseline: "pass", candidate: "fail" }),
  reject: scored("create", { candidate: "fail" }),
  unsupported: scored("no_skill", { no_skill: "fail" }),
  inconclusive: scored("create", { candidate: "outage" }),
};
const { adopt, handoff, supported, keep, reject, unsupported, inconclusive } = TRACKS;

const NEVER = [
  "generalization_beyond_selected_cases",
  "long_term_stability",
  "runtime_safety",
  "host_activation",
];
const REPRODUCED = "visible_decision_reproduced_on_held_out_cases";

Deno.test("each decision earns one claim at most, and a replay proves nothing of the skill", () => {
  const earned = [
    [adopt, ["candidate_passes_selected_cases"], []],
    [handoff, ["candidate_passes_selected_cases"], []],
    [supported, ["no_skill_baseline_passes_selected_cases"], []],
    [keep, [], ["candidate_gain_on_selected_cases"]],
    [reject, [], ["candidate_gain_on_selected_cases"]],
    [unsupported, [], ["no_skill_sufficiency_on_selected_cases"]],
    [inconclusive, [], []],
  ] as const;
  assert.equal(new Set(earned.map(([{ decision }]) => decision)).size, 7);

  for (const [track, proven, disproven] of earned) {
    const unverified = [...NEVER, "behavior_on_held_out_cases"];
    const rest = { disproven, unverified, not_run: ["automatic_routing"] };
    assert.deepEqual(claimsOf(track, null, true), { proven, ...rest });
    assert.deepEqual(claimsOf(track, null, false), {
      proven: ["fixture_pipeline_completed_on_selected_cases"],
      ...rest,
    });
  }
});

Deno.test("a handoff in which every case failed does not prove that the candidate passes", () => {
  const track = scored("create", { critical: false, candidate: "fail" });

  assert.equal(track.decision, "handoff_candidate");
  assert.deepEqual(claimsOf(track, null, true).proven, []);
});

Deno.test("routing counts as run only if every routing case was judged on a live host", () => {
  const notRun = (live: boolean, ...outcomes: Story["candidate"][]) => {
    const stories = outcomes.map((candidate): Story => ({ plane: "routing", candidate }));
    return claimsOf(scored("create", ...stories), null, live).not_run;
  };

  assert.deepEqual(notRun(true, "pass", "fail"), []);
  assert.deepEqual(notRun(false, "pass", "fail"), ["automatic_routing"]);
  for (const gap of ["unobservable", "skipped", "outage"] as const) {
    assert.deepEqual(notRun(true, "pass", gap), ["automatic_routing"]);
  }
});

Deno.test("the tracks agree if both are positive or neither is", () => {
  const sides = [[adopt, handoff, supported], [keep, reject, unsupported]];
  for (const side of sides) {
    for (const { decision } of side) {
      for (const other of sides.flat()) {
        const expected = side.includes(other) ? "agrees" : "contradicts";
        assert.equal(agreementOf(decision, other.decision), expected);
      }
      assert.equal(agreementOf(decision, "inconclusive"), "inconclusive");
      assert.equal(agreementOf("inconclusive", decision), "inconclusive");
    }
  }
});

Deno.test("held-out cases prove, disprove or leave open that the decision carries over", () => {
  const base = {
    proven: ["candidate_passes_selected_cases"],
    disproven: [],
    unverified: NEVER,
    not_run: ["automatic_routing"],
  };

  assert.deepEqual(claimsOf(adopt, handoff, true), {
    ...base,
    proven: [...base.proven, REPRODUCED],
  });
  assert.deepEqual(claimsOf(adopt, keep, true), { ...base, disproven: [REPRODUCED] });
  assert.deepEqual(claimsOf(adopt, inconclusive, true), {
    ...base,
    not_run: [...base.not_run, "held_out_case_confirmation"],
  });
});

Deno.test("the interval is Bonett and Price's, and holds zero until six cases differ", () => {
  // With one added to each side: 31/102 - 11/102 = 0.1961, and a standard error of 0.0605.
  const { estimate, interval } = pairedDifference({ cases: 100, wins: 30, losses: 10 })!;
  assert.deepEqual([estimate, ...interval.map((end) => end.toFixed(3))], [0.2, "0.078", "0.315"]);

  const tooFew = (wins: number, losses: number) =>
    pairedDifference({ cases: wins + losses, wins, losses })!.too_few_cases;
  assert.deepEqual([tooFew(5, 0), tooFew(6, 0), tooFew(0, 6)], [true, false, false]);
  assert.deepEqual([tooFew(1_500, 1_500), tooFew(1_700, 1_300)], [true, false]);
  assert.equal(pairedDifference({ cases: 0, wins: 0, losses: 0 }), null);
});

Deno.test("the interval covers the true difference 95 times in 100, even with few cases", () => {
  const factorial = (n: number): number => n < 2 ? 1 : n * factorial(n - 1);
  for (const cases of [3, 8, 20, 50]) {
    for (const [win, loss] of [[0.1, 0.1], [0.3, 0.1], [0.5, 0.2], [0.05, 0.4]] as const) {
      let covered = 0;
      for (let wins = 0; wins <= cases; wins++) {
        for (let losses = 0; wins + losses <= cases; losses++) {
          const ties = cases - wins - losses;
          const [low, high] = pairedDifference({ cases, wins, losses })!.interval;
          if (win - loss < low || win - loss > high) continue;
          covered += factorial(cases) / factorial(wins) / factorial(losses) / factorial(ties) *
            win ** wins * loss ** losses * (1 - win - loss) ** ties;
        }
      }
      // Counts are discrete, so no interval of this kind is exact.
      assert(covered > 0.94, `${covered} with ${cases} cases, at ${win} and ${loss}`);
    }
  }
});
