import assert from "node:assert/strict";
import * as fc from "fast-check";
import { takeTurns, type TurnCost } from "../../../lib/skills/eval/run/turns.ts";

const REQUEST = 0.25;
const interrupted = new AbortController().signal;

/** Attempts that need so many requests, on a host that looks at its share after each. */
async function spend(requests: number[], jobs: number, ceiling: number) {
  const seen = { spent: 0, completed: [] as number[], cuts: 0 };
  const turns = { jobs, budget: { ceiling, spent: 0 }, interrupted };
  await takeTurns(
    [...requests.entries()],
    turns,
    async ([id, needed], share): Promise<TurnCost> => {
      let dollars = 0;
      for (let made = 0; made < needed && dollars < share!; made++) dollars += await REQUEST;
      seen.spent += dollars;
      if (dollars < share!) seen.completed.push(id);
      else seen.cuts++;
      return { dollars, ending: dollars < share! ? "completed" : "cut" };
    },
  );
  return seen;
}

Deno.test("an attempt that outgrows its share is made again with all that is left", async () => {
  const { completed, cuts, spent } = await spend([8, 1, 1, 1, 1], 4, 5);
  assert.deepEqual([completed.sort(), cuts, spent], [[0, 1, 2, 3, 4], 1, 4.25]);
});

Deno.test("no attempt starts with less than the cheapest one took", async () => {
  for (const jobs of [1, 2]) {
    const { completed, cuts, spent } = await spend(Array(9).fill(2), jobs, 2.4);
    assert.deepEqual([completed.length, cuts, spent], [4, 0, 2]);
  }
});

Deno.test("the ceiling is passed by one request a job at most, and nothing completes twice", async () => {
  const requests = fc.array(fc.integer({ min: 1, max: 8 }), { maxLength: 10 });
  const [jobs, ceiling] = [fc.integer({ min: 1, max: 5 }), fc.integer({ min: 1, max: 12 })];
  await fc.assert(
    fc.asyncProperty(requests, jobs, ceiling, async (requests, jobs, ceiling) => {
      const { spent, completed, cuts } = await spend(requests, jobs, ceiling);
      assert(spent <= ceiling + jobs * REQUEST);
      assert(cuts <= jobs + 1);
      assert.equal(new Set(completed).size, completed.length);
      // It stops early only if what is left might not pay for an attempt.
      assert(completed.length === requests.length || ceiling - spent <= 8 * REQUEST);
    }),
    { seed: 7, numRuns: 200 },
  );
});

Deno.test("an attempt that throws stops the others, and starts no more", async () => {
  const started: string[] = [];
  const all = takeTurns(["slow", "bad", "next"], { jobs: 2, interrupted }, (name, share, stop) => {
    started.push(name);
    assert.equal(share, undefined);
    if (name === "bad") throw new Error("The disk is full");
    return new Promise((end) => stop.onabort = () => end({ dollars: 0, ending: "failed" }));
  });
  await assert.rejects(all, /disk is full/);
  assert.deepEqual(started, ["slow", "bad"]);
});
