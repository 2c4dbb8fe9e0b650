import assert from "node:assert/strict";
import { brief, dollars, rate } from "../../cli/base/figures.ts";
import { changeInMean, changeInRate, type Interval } from "../../lib/base/statistics.ts";

const toPlaces = (interval: Interval | null, places: number): string[] | undefined =>
  interval?.map((end) => end.toFixed(places));

Deno.test("the change in a share is Newcombe's interval", () => {
  // Wilson gives 48 of 80 as 0.4905 to 0.7004, and 56 of 70 as 0.6918 to 0.8770. The change is 0.2,
  // less √(0.1082² + 0.1004²) and plus √(0.0770² + 0.1095²).
  assert.deepEqual(toPlaces(changeInRate({ count: 48, of: 80 }, { count: 56, of: 70 }), 4), [
    "0.0524",
    "0.3339",
  ]);
  assert.deepEqual(toPlaces(changeInRate({ count: 0, of: 10 }, { count: 0, of: 10 }), 2), [
    "-0.28",
    "0.28",
  ]);
});

Deno.test("the change in a mean is Welch's interval", () => {
  // Both variances are 2.5, so the standard error is 1, with 8 degrees of freedom: t is 2.306.
  assert.deepEqual(toPlaces(changeInMean([4, 5, 6, 7, 8], [1, 2, 3, 4, 5]), 3), [
    "-5.306",
    "-0.694",
  ]);
});

Deno.test("values that are all alike still leave some doubt", () => {
  assert.deepEqual(toPlaces(changeInMean([2, 2, 2, 2, 2], [1, 1, 1, 1, 1]), 2), ["-1.65", "-0.35"]);
});

Deno.test("four observations on a side are too few", () => {
  assert.equal(changeInMean([9, 9, 9, 9], [1, 1, 1, 1, 1]), null);
  assert.equal(changeInRate({ count: 50, of: 50 }, { count: 0, of: 4 }), null);
});

Deno.test("figures round without passing for zero, and a rate of nothing is not recorded", () => {
  assert.deepEqual([0, 999, 1000, 999_600, 190_767_708].map(brief), [
    "0",
    "999",
    "1.00K",
    "1.00M",
    "191M",
  ]);
  assert.deepEqual([0.001, 1234.5, null].map(dollars), ["<$0.01", "$1,234.50", "no price"]);
  assert.deepEqual([{ count: 1, of: 400 }, { count: 0, of: 0 }].map(rate), [
    "1 of 400 (<1%)",
    "not recorded",
  ]);
});
